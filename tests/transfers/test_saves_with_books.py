"""A save is read against a table's books, and a runner that came before them is matched up."""

import json
from decimal import Decimal

import pytest

from characters.building.review import review_of
from characters.models import Character, Event, EventKind, Proposal, StoredBook
from characters.operations.table.server_books import change_server_books
from rules.files.chummer import read_chummer
from rules.files.updating.rematch import is_custom
from tests.cast import Cast, fresh, text_of
from tests.rules.books.made_up import books_of, data_files, rules_with
from tests.rules.files.chummer.saves import improvement, named, save, sheet_of, xml
from tests.rules.files.chummer.test_drafts import unfinished_save
from tests.transfers.test_chummer_import import printed
from tests.transfers.test_updates import file, imported, keys, seen_in

pytestmark = pytest.mark.django_db


def record(tag, name, page=1, **fields):
    return xml(tag, **{"id": f"id of {name}", "name": name, "source": "TB", "page": page} | fields)


def raises(attribute):
    return xml("specificattribute", name=attribute, val=1)


LISTS = {
    "qualities": xml(
        "qualities",
        record("quality", "Eel Blood", karma=5, category="Positive", bonus=xml("addqualities", addquality="Slippery")),
        record("quality", "Slippery", karma=3, category="Positive", bonus=raises("REA")),
        record("quality", "Dishevelled Look", page=9, karma=-3, category="Negative"),
    ),
    "cyberware": xml(
        "cyberwares",
        record("cyberware", "Eel Muscle", category="Bodyware", ess="0.5", cost=900, avail=2, bonus=raises("AGI")),
    ),
    "armor": xml(
        "armors", record("armor", "Silk Coat", category="Armor", armor=9, cost=90, avail=1, mods=xml("name", "Lining"))
    )
    + xml("mods", record("mod", "Lining", category="General", armor=1, cost=10, avail=1)),
    "martialarts": xml("martialarts", record("martialart", "Eel Fu", techniques=xml("technique", name="Wriggle")))
    + xml("techniques", record("technique", "Wriggle")),
    "vehicles": xml(
        "mods",
        record(
            "mod",
            "Bot Arm",
            category="All",
            slots=1,
            capacity=15,
            cost=5,
            optionaldrone="",
            subsystems=xml("subsystem", "Cyber Implant Weapon"),
        ),
    ),
}
SAVE = save(
    {"AGI": 4, "REA": 4},
    totaless="5.5",
    qualities=[
        xml("quality", guid="s", name="Slippery", qualitysource="Improvement", source="TB"),
        xml("quality", guid="e", name="Eel Blood", bp=5, source="TB"),
        xml("quality", name="Disheveled Look", bp=-3, source="TB", page=9),
    ],
    # The save has no improvement for it, so without the book its Agility is a remainder.
    cyberwares=[xml("cyberware", name="Eel Muscle", ess="0.5", source="TB", notes="From Dr Bob")],
    improvements=[improvement("Attribute", "s", "REA", aug=1, rating=1)],
    armors=[
        xml("armor", name="Silk Coat", armor=9, armormods=[xml("armormod", name="Lining", armor=1, included=True)])
    ],
    martialarts=[xml("martialart", name="Eel Fu", martialarttechniques=[xml("martialarttechnique", name="Wriggle")])],
    gears=[xml("gear", name="Lucky Spoon", category="Custom")],
)
NAMES = {"Eel Blood", "Dishevelled Look", "Eel Muscle", "Silk Coat", "Eel Fu", "Wriggle", "Lucky Spoon"}


def read(text):
    library = rules_with(**LISTS).library
    return read_chummer(text.encode(), lambda _: library)


def load_books():
    change_server_books({book.code: StoredBook.of(book) for book in books_of(**LISTS).books})


def check_matched(sheet):
    owned = {item.entry.name: item for item in sheet.build.possessions.values()}
    assert owned.keys() == NAMES
    assert [name for name, item in owned.items() if not item.entry.id] == ["Lucky Spoon"]
    assert (sheet.attributes["AGI"].value, sheet.attributes["REA"].value) == (4, 4)
    assert (sheet.figures["armour"].total.amount, sheet.figures["essence"].total.amount) == (10, Decimal("5.5"))
    assert sheet.build.possessions[owned["Wriggle"].host] == owned["Eel Fu"]
    assert owned["Eel Muscle"].notes == "From Dr Bob"


def test_what_an_entry_gives_is_not_imported_beside_it():
    loaded = read(SAVE)
    check_matched(sheet_of(loaded))
    assert (loaded.report.custom, loaded.report.remainders) == (("Lucky Spoon",), ())


def test_an_id_outlasts_a_name_unless_the_thing_is_made_up():
    renamed = xml("cyberware", sourceid="id of Eel Muscle", name="Fish Fibre")
    assert named(read(save(cyberwares=[renamed])), "Eel Muscle")
    made_up = renamed.replace("</name>", "</name><category>Custom</category>")
    assert read(save(cyberwares=[made_up])).report.custom == ("Fish Fibre",)


def test_a_second_part_that_was_bought_stays():
    mods = [xml("armormod", name="Lining", included=flag) for flag in (False, True)]
    loaded = read(save(armors=[xml("armor", name="Silk Coat", armormods=mods)]))
    assert named(loaded, "Lining")[1].nuyen == 10
    assert sheet_of(loaded).figures["armour"].total.amount == 11


def test_the_command_reads_a_save_and_a_character_file_with_books(tmp_path):
    for name, content in data_files(**LISTS).items():
        (tmp_path / name).write_bytes(content)
    flags = ("--json", "--books", str(tmp_path))
    assert json.loads(printed(tmp_path / "save", SAVE.encode(), *flags))["custom"] == ["Lucky Spoon"]
    written = {"format": "safehouse-character", "version": 1, "system": "sr5", "metatype": "human"}
    written["possessions"] = [{"kind": "implant", "name": "Eel Muscle"}]
    result = json.loads(printed(tmp_path / "file", json.dumps(written).encode(), *flags))
    assert result["attributes"]["AGI"]["value"] == 2


def test_an_import_and_an_update_use_the_server_s_books_and_tick_them(solo):
    earlier = imported(solo, SAVE)
    load_books()
    solo.do("transfers:update", earlier, file=file(SAVE))
    for runner in map(fresh, (earlier, imported(solo, SAVE))):
        check_matched(runner.sheet)
        assert runner.character.table.ticks == ["TB"]


def test_an_earlier_import_is_matched_up_in_one_event_and_one_undo(solo):
    runner = imported(solo, SAVE)
    assert "Match with the books" not in solo.read("gear", runner)
    load_books()
    before, held = fresh(runner).build, keys(runner)
    assert "as in Chummer" in held
    assert "Match with the books" in solo.read("gear", runner)
    page = solo.get("transfers:rematch_page", runner)
    for words in ("Matched in the catalogue 6", "Now part of what gives it 2 Slippery Lining", "custom 1 Lucky Spoon"):
        assert words in text_of(page)
    for _ in range(2):
        solo.do("transfers:rematch", runner, seen=seen_in(page), action_key="the-same-tap")
    after = fresh(runner)
    check_matched(after.sheet)
    assert set(keys(runner).values()) <= set(held.values())
    assert (after.karma, after.nuyen) == (before.karma, before.nuyen)
    assert "Match with the books" not in solo.read("gear", runner)
    solo.do("undo", runner.table, event=Event.objects.get(kind=EventKind.UPDATE).pk)
    assert fresh(runner).build == before


def test_in_a_campaign_the_gm_consents_to_matching():
    cast = Cast("sr5", "face")
    cast.owner.do("transfers:save", to=cast.table.pk, file=file(SAVE))
    runner = Character.objects.latest("pk")
    load_books()
    cast.owner.do("transfers:rematch", runner)
    assert "Eel Muscle" in cast.gm.read("campaigns:approvals", cast.table)
    cast.gm.do("consent", runner, proposal=Proposal.objects.get().pk)
    check_matched(fresh(runner).sheet)
    assert fresh(runner).character.table.ticks == []


def test_matching_a_draft_up_moves_neither_balance(solo):
    parts = [xml("armormod", name="Lining", source="TB", cost=0)]
    content = unfinished_save(
        qualities=[xml("quality", name="Slippery", bp=7, source="TB")],
        cyberwares=[xml("cyberware", name="Eel Muscle", ess="0.5", cost=700, source="TB")],
        armors=[xml("armor", name="Armor Jacket", cost=1000, armormods=parts)],
    )
    runner = imported(solo, content.decode())
    load_books()
    solo.do("transfers:rematch", runner)
    after = fresh(runner)
    assert not any(map(is_custom, after.build.possessions.values()))
    assert (after.pricing.karma_left, after.pricing.nuyen_left) == (25 - 7, 6000 - 1700)


ARM = xml(
    "mod",
    name="Bot Arm",
    source="TB",
    weapons=[xml("weapon", guid="w", name="Shock Hand")],
    cyberwares=[xml("cyberware", name="Shock Hand", weaponguid="w", cost=5000)],
)
RIGGER = save(vehicles=[xml("vehicle", name="GM-Nissan Doberman", mods=[ARM])])


def test_a_solo_runner_gets_the_house_rule_that_its_drone_needs_and_its_ware_once(solo):
    matched, updated = imported(solo, RIGGER), imported(solo, RIGGER)
    load_books()
    solo.do("transfers:rematch", matched)
    solo.do("transfers:update", updated, file=file(RIGGER))
    for runner in map(fresh, (matched, updated, imported(solo, RIGGER))):
        assert runner.character.table.house_rules == {"drone-mods": True}
        assert [item.entry.name for item in runner.build.owned("implant")] == ["Shock hand"]
        assert not any("house rule" in str(finding.message) for finding in runner.findings)


def test_in_a_campaign_a_finding_names_that_house_rule():
    cast = Cast("sr5", "face")
    load_books()
    cast.owner.do("transfers:save", to=cast.table.pk, file=file(RIGGER))
    runner = fresh(Character.objects.latest("pk"))
    assert runner.character.table.house_rules == {}
    assert any("house rule “Rigger 5's drone" in str(finding.message) for finding in review_of(runner).errors)
