"""A character keeps its kind through files and copies, but for a person, who is a runner or an NPC by who has it."""

import json
from pathlib import Path

import pytest

from characters.models import Character
from tests.campaigns.fighting import Fight
from tests.cast import Person, fresh
from tests.transfers.files import campaign, exported, imported, runner, upload

pytestmark = pytest.mark.django_db


def kinds_at(table):
    return list(table.characters.order_by("pk").values_list("kind", flat=True))


@pytest.mark.parametrize(
    ("system", "kinds"),
    [("sr5", ["spirit", "drone", "grunt", "npc", "spirit", "spirit"]), ("sr3", ["runner", "host"])],
)
def test_an_older_campaign_file_opens_with_its_kinds_and_keeps_them(system, kinds):
    gm = Person("gina")
    table = imported(gm, Path(__file__).with_name(f"campaign-before-kinds-{system}.json").read_bytes())
    assert kinds_at(table) == kinds
    file = exported(gm, table)
    assert [seat["sheet"].get("kind", "runner") for seat in json.loads(file)["characters"]] == kinds
    assert b'"virtual"' not in file
    again = imported(gm, file)
    assert [fresh(row).build.attributes for row in again.characters.order_by("pk")] == [
        fresh(row).build.attributes for row in table.characters.order_by("pk")
    ]
    assert kinds_at(again) == kinds


def test_a_seat_says_whether_a_person_is_a_runner():
    seats = [{"sheet": runner(kind="npc")}, {"sheet": runner(), "npc": True}, {"sheet": runner(kind="drone")}]
    table = imported(Person("gina"), campaign(characters=seats))
    assert [(row.kind, row.is_npc) for row in table.characters.order_by("pk")] == [
        ("runner", False),
        ("npc", True),
        ("drone", False),
    ]


@pytest.mark.parametrize("keys", [{"kind": "host"}, {"kind": "ic"}, {"state": {"virtual": "host"}}])
def test_no_player_gets_a_host_or_ic(keys):
    gm, sheet = Person("gina"), runner(system="sr3", **keys)
    assert "in a campaign's file" in str(gm.refused("transfers:save", file=upload(sheet)))
    file = campaign(system="sr3", characters=[{"sheet": sheet}])
    assert "not a host" in str(gm.refused("transfers:import_campaign", file=upload(file)))


@pytest.mark.parametrize(("npc", "kind"), [("sniper", "runner"), ("spirit-of-air", "spirit")])
def test_copies_between_a_player_and_the_table(npc, kind):
    fight = Fight()
    original = fight.add(npc)
    fight.gm.do("copy", original)
    copy = Character.objects.latest("pk")
    fight.gm.do("transfers:save", file=upload(fight.gm.get("transfers:export", original).content))
    assert {(each.kind, each.is_npc) for each in (copy, Character.objects.latest("pk"))} == {(kind, False)}
    back = fight.add(f"runner:{copy.pk}")
    assert (back.kind, back.is_npc) == (original.kind, True)


@pytest.mark.parametrize(("system", "npc"), [("sr5", "spirit-of-air"), ("sra", "patrol-drone")])
def test_every_page_of_a_character_with_no_metatype_opens(system, npc):
    fight = Fight(system)
    fight.gm.do("copy", fight.add(npc))
    copy = Character.objects.latest("pk")
    for route in ("sheet", "skills", "gear", "advance", "pdf", "transfers:export"):
        assert fight.gm.get(route, copy).status_code == 200
    for step in fight.system.creation.steps:
        assert fight.gm.get("step", copy, step).status_code == 200
    assert "Human" not in fight.gm.read("step", copy, "attributes")
    fight.gm.do("move", copy, table=fight.table.pk)
    fight.gm.do("set_metatype", copy, key="troll")
    fight.gm.do("set_metatype", copy, key="human")
    assert fresh(copy).build.metatype == ""


def test_a_host_cannot_be_copied():
    fight = Fight("sr3", "decker")
    fight.gm.do("campaigns:add_host", fight.table, name="Vault")
    assert "no sheet to copy" in fight.gm.refused("copy", fight.npcs.get())[""]
    for route in ("sheet", "gear", "pdf"):
        assert fight.gm.get(route, fight.npcs.get()).status_code == 200
