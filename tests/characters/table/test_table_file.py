import json
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import TableEntry
from characters.storage.versions import version_of
from rules.engine.content.library import Pack
from rules.engine.system import ruleset_of
from rules.files.table.table_file import read_table, written_rows
from rules.systems import SYSTEMS
from tests.cast import text_of
from tests.characters.helpers import agree, edit, form_of, last_event, own_entries, reloaded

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
    return table.house_rules, table.library.own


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
    agree(solo, "undo", table, event=last_event(table))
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


LOOKALIKES = [
    ("Stim patch", "Stim patch+"),
    ("Stim patch++", "Stim patch+"),
    ("Stim patch", "Stim-patch"),
    ("Pêche", "Péché"),
    ("かき", "かぎ"),
    ("कला", "काल"),
    ("Мой", "Мои"),
    ("검", "검!"),
    ("+++", "???"),
    ("long " * 14 + "one", "long " * 14 + "two"),
]
SECTIONS = {
    "entries": ({"kind": "gear"}, {"page": 2}),
    "skills": ({"category": "physical", "attribute": "AGI"}, {"trained_only": True}),
    "metatypes": ({"bounds": BOUNDS}, {"note": "Later"}),
}


def bring(person, table, **sections):
    empty = {"house_rules": {}, "skills": [], "metatypes": [], "entries": []}
    person.do("import_content", table, **upload(written(**empty | sections)))


def rows(table, section):
    return list(getattr(reloaded(table).library.own, section).values())


def taken_in(held, section, *written):
    """A table's rows of one section, by key, once it has imported these."""
    system = SYSTEMS["sr5"]
    rules = ruleset_of(system).adding(Pack(**{section: held}))
    file = {"format": "safehouse-table", "version": 1, "system": "sr5", section: list(written)}
    return held | getattr(read_table(file, system, rules).pack, section)


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("road", ["one file", "two files", "an export"])
def test_names_that_look_alike_stay_apart_and_each_replaces_only_itself(section, road):
    usual, later = SECTIONS[section]

    def versions(held):
        return sorted((row.name, later.items() <= row.stored().items()) for row in held.values())

    for names in (*LOOKALIKES, *(pair[::-1] for pair in LOOKALIKES)):
        first, second = ({"name": name, **usual} for name in names)
        if road == "one file":
            held = taken_in({}, section, first, second)
        else:
            theirs = written_rows(taken_in({}, section, second).values()) if road == "an export" else [second]
            held = taken_in(taken_in({}, section, first), section, *theirs)
        assert versions(taken_in(held, section, second | later)) == sorted([(names[0], False), (names[1], True)])
        assert versions(taken_in(held, section, second, first | later)) == sorted([(names[0], True), (names[1], False)])
        exported = written_rows(held.values())
        assert taken_in(held, section, *exported) == taken_in({}, section, *exported) == held


def test_another_files_lookalike_is_added(solo, table):
    for name in ("Stim patch", "Stim patch+"):
        bring(solo, table, entries=[{"kind": "gear", "name": name}])
    assert [entry.name for entry in rows(table, "entries")] == ["Stim patch", "Stim patch+"]


@pytest.mark.parametrize(
    ("name", "key"), [("Stim patch+", "stim-patch"), ("Épée", "epee"), ("검", "\u1100\u1165\u11b7")]
)
def test_a_later_version_replaces_what_was_stored_under_a_short_key(solo, table, name, key):
    stored = {"id": f"table.gear-{key}", "kind": "gear", "name": name}
    TableEntry.objects.create(table=table, key=stored["id"], value=stored)
    table.note_new_entries()
    bring(solo, table, entries=[{"kind": "gear", "name": name.upper(), "page": 2}])
    assert [entry.page for entry in rows(table, "entries")] == [2]


def test_an_id_of_the_authors_own_follows_a_renaming_and_a_stock_name_replaces_only_itself(solo, table):
    bring(solo, table, entries=[{"id": "patch", "kind": "gear", "name": "Stim patch"}])
    bring(solo, table, entries=[{"id": "patch", "kind": "gear", "name": "Stim patch+"}])
    assert [entry.name for entry in rows(table, "entries")] == ["Stim patch+"]
    skill = {"category": "physical", "attribute": "INT"}
    bring(solo, table, skills=[{"name": "Sneaking+", **skill}, {"name": "running", **skill}])
    skills = reloaded(table).rules.skills
    assert (skills["sneaking"].attribute, skills["running"].attribute) == ("AGI", "INT")


def test_a_file_still_points_at_its_own_rows_when_their_short_keys_are_taken(solo, table):
    solo.do("import_content", table, **upload(written()))
    boots = {"kind": "gear", "name": "Boots", "effects": EFFECTS, "skill": "parkour"}
    boots["requires"] = ["metatype:gnome|table.weapon-katana"]
    bring(
        solo,
        table,
        skills=[FILE["skills"][0] | {"name": "Parkour+"}],
        metatypes=[FILE["metatypes"][0] | {"name": "Gnôme"}],
        entries=[boots, {"kind": "weapon", "name": "Katana+"}],
    )
    named = {row.name: row for section in SECTIONS for row in rows(table, section)}
    skill, boots = named["Parkour+"].key, named["Boots"]
    assert [boots.skill, boots.effects[0].target, named["Gnôme"].effects[0].target] == [skill, *[f"skill:{skill}"] * 2]
    assert boots.requires == (f"metatype:{named['Gnôme'].key}|{named['Katana+'].id}",)
    assert named["Gnome"].effects[0].target == "skill:parkour" != f"skill:{skill}"


def test_skills_that_look_alike_get_different_keys_at_different_tables(solo):
    tables = [solo.runner(system="sr5").table for _ in range(2)]
    for table, name in zip(tables, ("Parkour", "Parkour+"), strict=True):
        edit(solo, table, "skill", {"name": name})
    assert len({rows(table, "skills")[0].key for table in tables}) == 2


def test_the_preview_says_what_is_added_and_replaced_and_only_that_file_is_imported(solo, table):
    bring(solo, table, entries=[SHOES | {"effects": [], "includes": []}])
    before = state(table)
    preview = solo.do("import_content", table, preview="on", **upload(written()))
    for line in (f"Replaces {SHOES['name']}", "in place of the stock Katana", "Adds Parkour", "Adds Gnome", "off → on"):
        assert line in text_of(preview)
    other = written(entries=[SHOES | {"nuyen": 13}, SWORD])
    solo.refused("import_content", table, status=409, **form_of(preview), **upload(other))
    assert state(table) == before
    solo.do("import_content", table, **form_of(preview), **upload(written()))
    assert len(rows(table, "entries")) == 2


def test_the_preview_of_a_bad_file_names_its_cause(solo, table):
    assert "cut short" in text_of(solo.do("import_content", table, preview="on", **upload(BAD["cut short"])))
