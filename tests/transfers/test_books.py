"""A runner, a campaign or a table's rules go elsewhere with what they have from books."""

import json

import pytest

from campaigns.operations import membership
from characters.building.review import review_of
from characters.models import Character, StoredBook
from characters.operations.runners import lifecycle
from characters.operations.table.house_rules import saving_metatype
from characters.operations.table.rule_changes import change_rules
from rules.files.any_character import read_any_character
from rules.systems import SYSTEMS
from tests.cast import Cast, fresh
from tests.characters.books.shelf import COAT, host, load, made_up_book, now, tick
from tests.transfers.files import campaign, content_of, exported, imported, join, runner, upload

GNOME = "fog-gnome"


@pytest.fixture
def cast(db):
    """Its runner is a gnome in a fog coat, both from the table's own book."""
    cast = Cast("sr5", "street-samurai")
    load(cast.gm, cast.table)
    tick(cast.gm, cast.table, "TB")
    cast.gm.do("set_metatype", cast.runner, key=GNOME)
    cast.gm.do("save_possession", cast.runner, entry=COAT, gift="on")
    return cast


def figures(sheet):
    attributes = {key: (line.value, line.maximum) for key, line in sheet.attributes.items()}
    return sheet.build.metatype, attributes, {key: figure.total.amount for key, figure in sheet.figures.items()}


def file_of(person, character):
    return content_of(person.get("transfers:export", character))


def brought_in(person, content):
    person.do("transfers:save", file=upload(content))
    return Character.objects.latest("pk")


def test_an_export_imports_whole_where_there_are_no_books(cast):
    content, expected = file_of(cast.owner, cast.runner), figures(fresh(cast.runner).sheet)
    loaded = read_any_character(content)
    assert figures(loaded.system.sheet(loaded.build, loaded.rules)) == expected
    copy = brought_in(cast.outsider, content)
    assert figures(fresh(copy).sheet) == expected
    first, second = (json.loads(each) for each in (content, file_of(cast.outsider, copy)))
    assert [second[key] for key in ("books", "custom_metatypes", "possessions")] == [
        first[key] for key in ("books", "custom_metatypes", "possessions")
    ]


def test_a_table_s_version_of_a_book_s_metatype_stays_its_own(cast):
    gnome = now(cast.table).rules.metatypes[GNOME]
    taller = gnome.model_copy(update={"bounds": gnome.bounds | {"BOD": (2, 9)}})
    change_rules(cast.gm.actor, cast.table.pk, lambda table: saving_metatype(table, taller))
    host()
    assert fresh(brought_in(cast.outsider, file_of(cast.owner, cast.runner))).sheet.attributes["BOD"].maximum == 9


def test_a_file_names_what_is_in_the_server_s_books_and_its_table_ticks_those(solo):
    host(made_up_book(), made_up_book("OB").model_copy(update={"entries": (), "metatypes": ()}))
    written = runner(system="sr5", stage="draft", metatype="Fog Gnome")
    character = brought_in(solo, written | {"possessions": [{"kind": "armour", "name": "fog coat"}]})
    assert (character.metatype, character.table.ticks, character.table.definitions) == (GNOME, ["TB"], {})
    assert "book" not in {finding.code for finding in review_of(fresh(character)).open}


@pytest.mark.parametrize("action", ["withdraw", "copy", "transfers:save_conversion"])
def test_a_table_made_from_a_campaign_keeps_its_books(cast, action):
    cast.owner.do(action, cast.runner)
    table = Character.objects.latest("pk").table
    cast.gm.do("remove_books", cast.table)
    assert table.is_solo
    assert (now(table).ticks, now(table).library.unticked) == (["TB"], {})
    assert COAT in now(table).library.entries


def test_a_metatype_that_a_runner_brings_gives_way_to_its_book(cast):
    expected = figures(fresh(cast.runner).sheet)
    table = membership.create_campaign(cast.outsider.actor, "Dry Town", SYSTEMS["sr5"]).table
    join(cast.owner, table)
    lifecycle.move_to_campaign(cast.owner.actor, cast.runner.pk, table.pk)
    assert figures(fresh(cast.runner).sheet) == expected
    assert now(table).rules.metatypes[GNOME].retired
    load(cast.outsider, table)
    assert not now(table).rules.metatypes[GNOME].retired


def test_a_campaign_s_file_has_its_ticks_and_its_own_books(cast):
    table = now(imported(cast.outsider, exported(cast.gm, cast.table)))
    assert (table.ticks, table.books_version, table.definitions) == (["TB"], now(cast.table).books_version, {})
    assert figures(fresh(table.characters.get()).sheet) == figures(fresh(cast.runner).sheet)
    assert StoredBook.objects.count() == 1


def test_a_campaign_opens_without_the_books_that_it_played_with(cast):
    cast.gm.do("save_entry", cast.table, entry=COAT, copy="on", replace="on", name="Smog Coat", nuyen="5")
    data = json.loads(exported(cast.gm, cast.table))
    del data["books"]
    table = now(imported(cast.outsider, data))
    assert figures(fresh(table.characters.get()).sheet) == figures(fresh(cast.runner).sheet)
    assert [entry.replaces for entry in table.library.own.entries.values()] == [COAT]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"entries": [{"id": "gear.x", "kind": "teapot", "name": "Pot"}]}, "Pot: "),
        ({"entries": [{"id": "weapon.katana", "kind": "gear", "name": "Pot"}]}, "an id of its own"),
        ({"metatypes": [{"key": "imp", "name": "Imp", "bounds": {}}]}, "needs a minimum"),
        ({"critters": [{"id": "rat", "name": "Rat", "figures": "[]"}]}, "Rat: An object"),
        ({"code": ""}, "a code and a name"),
    ],
)
def test_a_campaign_with_a_bad_book_stores_nothing(solo, change, cause):
    written = campaign(books=[{"book": made_up_book().stored() | change}])
    assert cause in solo.refused("transfers:import_campaign", file=upload(written))["file"]
    assert not StoredBook.objects.exists()


def test_a_table_file_has_the_ticks(cast):
    content = content_of(cast.gm.get("export_content", cast.table))
    table = cast.outsider.runner(system="sr5").table
    cast.outsider.do("import_content", table, file=upload(content))
    assert (now(table).ticks, now(table).books_version) == (["TB"], "")
