import json

import pytest

from tests.rules.helpers import (
    HEADER,
    as_json,
    bonus,
    command,
    figure,
    own,
    prepared,
    pricing,
    priorities,
    sr5_sheet,
    summary,
)

ORK = {"BOD": 7, "AGI": 5, "REA": 4, "STR": 5, "WIL": 3, "LOG": 2, "INT": 4, "CHA": 3}
WARE = [own("implant", essence="2.6")]


def ork(*things, **keys):
    return sr5_sheet(ORK, possessions=[*WARE, *things], metatype="ork", **keys)


@pytest.mark.rule("SR5-DER-1", "SR5-DER-2", "SR5-DER-3", "SR5-DER-5", "SR5-DER-7")
def test_example_9_through_the_sheet_command(tmp_path):
    choices = priorities(metatype="C", attributes="B")
    written = {"system": "sr5", "metatype": "ork", "attributes": ORK, "possessions": WARE, "choices": choices}
    (path := tmp_path / "ork.json").write_text(json.dumps(HEADER | written))
    read = as_json("sheet", path)
    assert read["derived"] == {
        "physical_limit": 7,
        "mental_limit": 4,
        "social_limit": 5,
        "astral_limit": 5,
        "physical_boxes": 12,
        "stun_boxes": 10,
        "overflow_boxes": 7,
        "initiative": 8,
        "initiative_dice": 1,
        "composure": 6,
        "judge_intentions": 7,
        "memory": 5,
        "lift": 12,
        "walk": 10,
        "run": 20,
        "armour": 0,
        "wound_modifier": 0,
    }
    assert (read["essence"], read["karma"], read["nuyen"]) == ("3.4", 25, "450000")
    assert {finding["severity"] for finding in read["findings"]} == {"note"}
    assert "physical limit 7" in command("sheet", path)


@pytest.mark.rule("SR5-GEN-6", "SR5-GEN-12", "SR5-GEN-13")
def test_example_9_points():
    budgets = pricing(ork()).budgets
    assert (budgets["attributes"].spent.value, budgets["knowledge"].size, budgets["contacts"].size) == (20, 12, 9)


@pytest.mark.rule("SR5-DER-1", "SR5-DER-3")
def test_derived_values_use_augmented_attributes():
    built = ork(bonus("attribute:BOD", 2), bonus("attribute:LOG", 3))
    keys = ("physical_limit", "mental_limit", "astral_limit", "physical_boxes", "overflow_boxes")
    assert [figure(built, key) for key in keys] == [8, 6, 6, 13, 9]


@pytest.mark.rule("SR5-DER-2")
@pytest.mark.parametrize(
    ("key", "house_rules", "text"),
    [
        ("initiative_now", {}, "8 + 1d6"),
        ("cold_sim_initiative", {}, "9 + 3d6"),
        ("hot_sim_initiative", {}, "9 + 4d6"),
        ("astral_initiative", {}, "8 + 2d6"),
        ("astral_initiative", {"astral-initiative-dice": 3}, "8 + 3d6"),
    ],
)
def test_each_initiative(key, house_rules, text):
    built = ork(own("electronics", stats={"data_processing": "5"}), house_rules=house_rules)
    assert str(built.figures[key].text) == text


@pytest.mark.rule("SR5-DER-2")
def test_initiative_never_has_more_than_five_dice():
    built = ork(bonus("initiative_dice", 6), bonus("matrix_initiative_dice", 3))
    assert [figure(built, f"{key}_dice") for key in ("initiative", "cold_sim", "hot_sim")] == [5, 5, 5]


@pytest.mark.rule("SR5-DER-3")
@pytest.mark.parametrize(
    ("damage", "filled", "condition"),
    [
        ({"stun": 9}, [0, 9], ""),
        ({"stun": 14}, [2, 10], "Unconscious"),
        ({"physical": 12}, [12, 0], "Unconscious"),
        ({"physical": 19}, [19, 0], "Dying"),
        ({"physical": 20}, [20, 0], "Dead"),
    ],
)
def test_monitors_overflow(damage, filled, condition):
    built = ork(damage=damage)
    assert ([track.filled for track in built.tracks.values()], str(built.condition)) == (filled, condition)


@pytest.mark.rule("SR5-DER-4")
@pytest.mark.parametrize(("physical", "stun", "wounds"), [(5, 4, 2), (2, 2, 0), (3, 0, 1), (9, 6, 5)])
def test_example_10_wounds_lower_pools_and_initiative_but_not_resistance(physical, stun, wounds):
    built = ork(damage={"physical": physical, "stun": stun})
    assert (summary(built)["derived"]["wound_modifier"], summary(built)["derived"]["composure"]) == (wounds, 6)
    assert (prepared(built, "test:lift").dice, figure(built, "initiative_now")) == (12 - wounds, 8 - wounds)
    assert [prepared(built, f"test:resist-{what}").dice for what in ("damage", "drain")] == [7, 5]


@pytest.mark.rule("SR5-DER-6")
def test_lifting():
    figures = [ork().figures[key] for key in ("lift", "carry", "overhead")]
    assert [str(each.text) for each in figures] == ["75 kg", "50 kg", "25 kg"]
    assert all(f"adds {step} kg" in str(each.note) for each, step in zip(figures, (15, 10, 5), strict=True))


@pytest.mark.rule("SR5-DER-7")
@pytest.mark.parametrize(("metatype", "metres"), [("human", 2), ("elf", 2), ("ork", 2), ("dwarf", 1), ("troll", 1)])
def test_sprinting(metatype, metres):
    built = sr5_sheet({"STR": 5, "BOD": 5, "REA": 3}, {"Running": 2}, metatype=metatype)
    assert f"adds {metres} for each hit" in str(built.figures["run"].note)
    assert str(prepared(built, "skill:running").notation) == "7d [6]"
