"""A round trip keeps who wrote, who acted and what was undone, as names that belong to no account."""

import csv
import json
from importlib import import_module

import pytest
from django.apps import apps

from campaigns.models import JournalEntry
from characters.models import Event
from characters.storage.versions import version_of
from srasite.accounts.deletion import delete_account
from tests.cast import Person, fresh, last_roll
from tests.transfers.files import VERSION_1, campaign, exported, imported, join

pytestmark = pytest.mark.django_db


def rows_of(person, table):
    return list(csv.DictReader(person.export(table).splitlines()))


def test_authors_actors_and_undoing_outlast_two_round_trips(cast):
    cast.owner.do("campaigns:save_entry", cast.table, title="Recap", body="We ran.")
    cast.owner.do("damage", cast.runner, key="stun", boxes=2)
    cast.gm.do("undo", cast.table, event=Event.objects.get(kind="damage").pk)
    cast.owner.do("roll", cast.runner, test="skill:dodge")
    cast.gm.do("void", cast.table, roll=last_roll().pk)
    before = [(row["by"], row["withdrawn"]) for row in rows_of(cast.gm, cast.table) if row["withdrawn"]]
    assert before == [("olive", "undone"), ("olive", "voided")]
    first = file = exported(cast.gm, cast.table)
    for _ in range(2):
        table = imported(cast.outsider, file)
        file = exported(cast.outsider, table)
        assert [(row["by"], row["withdrawn"]) for row in rows_of(cast.outsider, table) if row["withdrawn"]] == before
        assert "Recap olive · imported" in cast.outsider.read("campaigns:journal", table)
        log = cast.outsider.read("campaigns:log", table)
        assert all(words in log for words in ("olive · imported", "gina · imported", "Undone"))
    first, last = json.loads(first), json.loads(file)
    assert last["journal"] == first["journal"]
    assert [line for line in last["log"] if line in first["log"]] == first["log"]


def test_a_name_gives_its_namesake_nothing(cast):
    line = {"text": "A secret", "audience": "private", "by": "olive", "roll": False}
    table = imported(cast.gm, campaign(journal=[{"title": "Recap", "author": "olive"}], log=[line]))
    join(cast.owner, table)
    assert "A secret" not in cast.owner.export(table)
    entry = JournalEntry.objects.get(campaign=table.pk)
    assert cast.owner.refused("campaigns:save_entry", table, entry=entry.pk, title="Mine", status=403)


@pytest.mark.parametrize("name", ["=1+1", "null", "123", "<b>x</b>"])
def test_a_name_stays_text(solo, name):
    table = imported(solo, campaign(log=[{"text": "Hello", "by": name}]))
    assert rows_of(solo, table)[-1]["by"].removeprefix("'") == name
    assert not rows_of(solo, table)[-1]["by"].startswith("=")
    assert f"{name} · imported" in solo.read("campaigns:log", table)


def test_an_npc_s_dice_are_kept_for_the_gm_alone(cast):
    cast.gm.do("campaigns:add_npcs", cast.table, npc="security-guard", reveal="named")
    cast.gm.do("roll", cast.table.characters.get(owner=None), test="skill:perception", audience="table")
    dice = rows_of(cast.gm, cast.table)[-1]["dice"]
    assert len(dice) > 3
    table = imported(cast.gm, exported(cast.gm, imported(cast.gm, exported(cast.gm, cast.table))))
    join(cast.owner, table)
    for person, sees in ((cast.gm, True), (cast.owner, False)):
        for shown in (person.export(table), person.read("campaigns:log", table)):
            assert "Perception" in shown
            assert (dice in shown) == sees


def has_all_of(new, old):
    """It may have more keys and effects, which a correction of the catalogue gave to an entry."""
    if isinstance(old, dict):
        new = new | {"effects": new["effects"][: len(old["effects"])]} if "effects" in old else new
        return all(key in new and has_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(has_all_of, new, old))
    return new == old


def test_a_file_of_version_1_imports_whole():
    gm, old = Person("greta"), json.loads(VERSION_1.read_bytes())
    table = imported(gm, VERSION_1.read_bytes())
    new = json.loads(exported(gm, table))
    assert (old["version"], new["table"], new["contacts"]) == (1, old["table"], old["contacts"])
    assert has_all_of(*([seat | {"player": 0} for seat in file["characters"]] for file in (new, old)))
    assert new["journal"] == [entry | {"author": ""} for entry in old["journal"]]
    assert new["log"][1:-1] == [line | {"roll": True} for line in old["log"]]
    assert fresh(table.characters.get(name="Saint")).build.karma >= 5
    assert "Session one imported" in gm.read("campaigns:journal", table)


def test_the_upgrade_tells_imported_entries_from_those_of_a_deleted_account(cast):
    cast.owner.do("campaigns:save_entry", cast.table, title="Written here")
    delete_account(cast.owner.user)
    old = JournalEntry.objects.create(campaign_id=cast.table.pk, title="From a file")
    cast.gm.do(
        "campaigns:save_entry", cast.table, entry=old.pk, title="From a file, edited", version=version_of(old.content)
    )
    import_module("campaigns.migrations.0003_imported_entries").mark_imported(apps, None)
    journal = cast.gm.read("campaigns:journal", cast.table)
    assert "Written here a deleted account" in journal
    assert "From a file, edited imported" in journal
