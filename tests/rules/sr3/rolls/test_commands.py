import json

import pytest
from django.core.management import CommandError

from tests.rules.helpers import HEADER, as_json, command, priorities, skill


def test_roll():
    assert as_json("roll", "sr3", "--pool", 4, "--target", 9, "--dice", "6+4 6+2 5 1") == {
        "dice": [10, 8, 5, 1],
        "hits": 1,
        "passed": True,
        "mishap": None,
    }
    assert as_json("roll", "sr3", "--pool", 2, "--open", "--dice", "6+4 5")["result"] == 10
    assert as_json("roll", "sr3", "--pool", 2, "--target", 2, "--dice", "1 1")["mishap"] == "disaster"
    assert "1 success" in command("roll", "sr3", "--pool", 2, "--target", 4, "--dice", "4 1")


@pytest.mark.parametrize("flags", [("--pool", 0), ("--pool", 2, "--dice", "4"), ("--pool", 1, "--dice", "5+2")])
def test_a_roll_that_cannot_be_is_an_error(flags):
    with pytest.raises(CommandError):
        command("roll", "sr3", "--target", 4, *flags)


def test_odds():
    assert as_json("odds", "sr3", "--pool", 4, "--target", 9) == pytest.approx(
        {"pass": 1 - (8 / 9) ** 4, "mishap": 6**-4}
    )
    assert as_json("odds", "sr3", "--pool", 2, "--open") == pytest.approx({"pass": 35 / 36, "mishap": 1 / 36})


def test_sheet(tmp_path):
    file = tmp_path / "ork.json"
    written = {
        "system": "sr3",
        "metatype": "ork",
        "attributes": {"BOD": 8, "QUI": 6, "STR": 6, "CHA": 2, "INT": 4, "WIL": 4},
        "skills": [skill("Pistols", 4), skill("Knowledge (Gangs)", 2)],
        "possessions": [{"kind": "implant", "name": "Datajack"}],
        "choices": priorities(resources="C", attributes="B") | {"method": "priority"},
        "damage": {"stun": 3},
    }
    file.write_text(json.dumps(HEADER | written))
    shown = as_json("sheet", file)
    assert (shown["skills"], float(shown["essence"]), float(shown["nuyen"])) == ({"Pistols": 4}, 5.8, 89_000)
    derived = {
        "physical_boxes": 10,
        "initiative": 5,
        "initiative_dice": 1,
        "wound_modifier": 2,
        "reaction": 5,
        "combat_pool": 7,
    }
    assert {key: shown["derived"][key] for key in derived} == derived
    assert [each["rule"] for each in shown["findings"] if each["severity"] == "error"] == ["SR3-GEN-4"]
    assert "Pistols" in command("sheet", file)


def test_house_rules_lists_all_52_switched_off():
    switches = [
        row for row in as_json("house_rules", "sr3") if row["rule"].startswith("HR-") and row["default"] is False
    ]
    assert sorted(rule for row in switches for rule in row["rule"].split(",")) == [f"HR-{n:02}" for n in range(1, 53)]
    assert next(row["key"] for row in switches if "HR-23" in row["rule"]) == "no-layering-rule"
