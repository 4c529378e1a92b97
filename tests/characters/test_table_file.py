import json
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.catalogue import own_entries
from characters.versions import version_of
from tests.characters.helpers import edit, last_event, reloaded

BOUNDS = {key: [1, 5] for key in ("BOD", "AGI", "REA", "STR", "WIL", "LOG", "INT", "CHA", "EDG")}
EFFECTS = [{"target": "skill:parkour", "value": 1}]
SHOES = {"kind": "gear", "name": "Rennschuhe Größe 9", "nuyen": 12.5, "availability": 2, "legality": "R"}
SHOES |= {"effects": EFFECTS, "includes": [{"kind": "gear", "name": "Spikes", "effects": EFFECTS}]}
SWORD = {"kind": "weapon", "name": "Katana", "replaces": "weapon.katana", "stats": {"ap": "-1"}}
SWORD |= {"max_rating": 2, "nuyen": {"each": 100, "plus": 5}}
FILE = {
    "format": "safehouse-table",
    "version": 1,
    "system": "sr5",
    "house_rules": {"no-deckers": True},
    "skills": [{"name": "Parkour", "category": "physical", "attribute": "AGI"}],
    "metatypes": [{"name": "Gnome", "bounds": BOUNDS, "figures": {"A": 7, "B": 4}, "effects": EFFECTS}],
    "entries": [SHOES, SWORD],
}


def written(encoding="utf-8", **changes):
    return json.dumps(FILE | changes, ensure_ascii=False, indent=1).encode(encoding)


def upload(content):
    return {"file": SimpleUploadedFile("rules.json", content)}


def state(table):
    table = reloaded(table)
    return table.house_rules, table.customs, own_entries(table)


def recased(data, case):
    if isinstance(data, dict):
        return {case(key): recased(value, case) for key, value in data.items()}
    return [recased(value, case) for value in data] if isinstance(data, list) else data


@pytest.fixture
def table(blank):
    return blank.table


@pytest.mark.parametrize(("system", "rule"), [("sr5", "no-deckers"), ("sra", "uncanny-valley")])
def test_an_export_imports_as_the_same_table(solo, system, rule):
    ours, theirs = (solo.runner(system=system).table for _ in range(2))
    save = partial(edit, solo, ours)
    effect = {"effect_target": "skill:parkour", "effect_value": 1}
    solo.do("save_house_rules", ours, version=version_of({}), **{rule: "on"})
    save("skill", {"name": "Parkour"})
    save("metatype", {"name": "Gnôme", **effect})
    save("metatype", {"high-AGI": 9}, key="elf")
    save("entry", {"name": "Shoes", "nuyen": "12,50", **effect}, kind="gear")
    save("entry", {"replace": "on"}, entry="weapon.ares-alpha")
    save("skill", {"retired": "on"}, key="parkour")
    exported = solo.get("export_content", ours).content
    solo.do("import_content", theirs, **upload(exported))
    assert state(theirs) == state(ours)
    assert solo.get("export_content", theirs).content == exported
    assert "already has all" in solo.refused("import_content", theirs, **upload(exported))["file"]


def test_an_import_adds_to_the_tables_entries_and_can_be_undone(solo, table):
    solo.do("save_entry", table, kind="gear", name="Rope")
    before = own_entries(table)
    solo.do("import_content", table, **upload(written(house_rules={})))
    assert [entry.name for entry in own_entries(table).values()] == ["Rope", SHOES["name"], "Katana"]
    solo.do("undo", table, event=last_event(table))
    assert own_entries(table) == before


SAME = {
    "byte-order mark": written("utf-8-sig"),
    "UTF-16": written("utf-16"),
    "Windows": written("cp1252").replace(b"\n", b"\r\n"),
    "upper-case keys": json.dumps(recased(FILE, str.upper)).encode(),
    "lower-case keys": json.dumps(recased(FILE, str.lower)).encode(),
    "other case of values": written(
        system="SR5", entries=[SHOES | {"kind": "Gear", "legality": "r"}, SWORD | {"replaces": "Weapon.Katana"}]
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_reads_the_same_however_it_was_saved(solo, table, form):
    solo.do("import_content", table, **upload(written()))
    assert "already has all" in solo.refused("import_content", table, **upload(SAME[form]))["file"]


BAD = {
    "this table plays": written(system="sra"),
    "Upgrade Safehouse": written(version=2, novelty=1),
    "cut short": written()[:-40],
    "is empty": b"",
    "not a Safehouse table file": written(format="safehouse-character"),
    "no-dekkers": written(house_rules={"no-dekkers": True}),
    "skill:parkour": written(skills=[]),
    "needs a minimum": written(metatypes=[{"name": "Gnome", "bounds": BOUNDS | {"BOD": [4, 2]}}]),
    "entries.2: Give it a name": written(entries=[SHOES, SWORD | {"name": ""}]),
    "twice": written(entries=[SHOES, SHOES]),
    "weapon.katanna": written(entries=[SHOES, SWORD | {"replaces": "weapon.katanna"}]),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_stores_nothing(solo, table, cause):
    before = state(table), last_event(table)
    assert cause in solo.refused("import_content", table, **upload(BAD[cause]))["file"]
    assert (state(table), last_event(table)) == before
