import json
import re
from pathlib import Path

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.content.definitions import load_rows
from rules.engine.content.entries import Entry
from rules.files.character.reading import read_character
from rules.files.character.summary import summary_of
from tests.rules.helpers import HEADER, as_json, bonus, command, stock

MANUAL = (Path(__file__).parents[3] / "docs/files.md").read_text()
EXAMPLE = re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1].replace("Vesper", "Véspér")


@pytest.fixture
def read(tmp_path):
    def run(content, reader=as_json):
        path = tmp_path / "runner.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return reader("sheet", path)

    return run


def test_the_manuals_example(read):
    sheet = read(EXAMPLE.encode())
    assert (sheet["system"], sheet["name"], sheet["metatype"]) == ("sra", "Véspér", "human")
    assert sheet["attributes"]["AGI"] == {"natural": 5, "value": 7, "maximum": 6, "augmented_maximum": 8}
    assert sheet["skills"] == {"Handguns": 3, "Exotic Weapon (garrotte)": 1}
    assert (sheet["karma"], sheet["nuyen"], sheet["free_capacity"]) == (650 - 132 - 5 - 14 - 33, "1950", "0.6")
    assert sheet["derived"] == {
        "physical_boxes": 11,
        "stun_boxes": 9,
        "overflow_boxes": 3,
        "initiative": 2,
        "initiative_dice": 1,
        "armour": 0,
        "wound_modifier": 0,
        "karma_spent": 184,
    }
    assert [(finding["rule"], finding["severity"]) for finding in sheet["findings"]] == [("SRA-GEN-1", "note")]
    assert "AGI 5 (7)" in read(EXAMPLE.encode(), command)


def test_four_keys_are_enough(read):
    sheet = read(HEADER | {"metatype": "troll"})
    assert (sheet["attributes"]["CAR"]["value"], sheet["attributes"]["CHC"]["value"], sheet["karma"]) == (5, 0, 560)


def test_a_runner_in_play_has_the_balances_in_its_file(read):
    sheet = read(HEADER | {"stage": "play", "karma": 12, "nuyen": "4 250,50 ¥", "damage": {"stun": 6}})
    assert (sheet["karma"], sheet["nuyen"], sheet["derived"]["wound_modifier"]) == (12, "4250.5", 2)


@pytest.mark.parametrize(
    "saved",
    [
        EXAMPLE.encode("utf-8-sig"),
        EXAMPLE.encode("utf-16"),
        EXAMPLE.encode("utf-16-be"),
        EXAMPLE.encode("cp1252"),
        EXAMPLE.replace("\n", "\r\n").encode(),
        re.sub(r'"\w+":', lambda key: key[0].upper(), EXAMPLE).encode(),
        EXAMPLE.replace("Handguns", " HANDGUNS ")
        .replace("human", "Human")
        .replace('"AGI": 5', '"agilité": "5"')
        .encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "windows", "crlf", "keys", "names"],
)
def test_files_as_people_save_them(read, saved):
    assert read(saved) == read(EXAMPLE.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (EXAMPLE.encode()[:80], "cut short: see line"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (limits.FILE_BYTES + 1), "larger than 20 MB"),
        (b'{"format": 1, "format": 2}', "given twice"),
        ([1], "not a Safehouse character"),
        (HEADER | {"version": 2, "new": 1}, "version 2.*Upgrade"),
        (HEADER | {"metatype": None}, "metatype: This key is required"),
        (HEADER | {"metatype": "pixie"}, "Unknown metatype “pixie”"),
        (HEADER | {"atributes": {}}, "atributes: This key is not part"),
        (HEADER | {"Metatype": "elf"}, "given twice"),
        (HEADER | {"attributes": {"AGI": "high"}}, "attributes.AGI: “high” is not a number"),
        (HEADER | {"attributes": {"AGI": 1, "agility": 2}}, "given twice"),
        (HEADER | {"skills": [{"name": "Handgun"}]}, "Did you mean “Handguns”"),
        (HEADER | {"skills": [{"name": "Exotic Weapon"}]}, "Say which one"),
        (HEADER | {"possessions": [stock("gear", "Jetpack")]}, "Jetpack.*“entry” of its own"),
        (HEADER | {"possessions": [stock("implant", "Muscle toner", rating=9)]}, "Muscle toner 4 is the highest"),
        (HEADER | {"possessions": [stock("quality", "Aptitude")]}, "Say what Aptitude is taken for"),
        (HEADER | {"possessions": [bonus("attribute:STR", 1, "Belt")]}, "Belt: Unknown effect target"),
        (HEADER | {"possessions": [stock("gear", "Medkit")] * 2001}, "At most 2,000"),
        (HEADER | {"house_rules": {"wound-step": 0}}, "out of range"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_fault(read, content, cause):
    with pytest.raises(CommandError, match=cause):
        read(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        command("sheet", tmp_path / "nobody.json")


def test_bad_content_fails_on_load_by_name(tmp_path):
    path = tmp_path / "stock.toml"
    path.write_text('[[entry]]\nkind = "gear"\nname = "Rope"\nnuyen = "cheap"')
    with pytest.raises(RuleError, match=r"stock\.toml, Rope: nuyen.*not a number"):
        load_rows(path, "entry", Entry)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


@given(st.data(), JUNK)
def test_any_damaged_value_gives_a_sheet_or_a_named_error(data, junk):
    file = json.loads(EXAMPLE)
    places = list(_places(file))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = junk
    try:
        loaded = read_character(file)
    except RuleError as error:
        said = str(error)
    else:
        said = summary_of(loaded.system, loaded.system.sheet(loaded.build, loaded.rules))["system"]
    assert said
