"""Backups from before characters had kinds, made by version 1 and by the last code that had none.

Each has an SR5 and an SRA campaign with a Force 8 spirit (hurt for 3 boxes), a drone, a ganger, a sniper and two
spirits from stat blocks: Wisp, a human, and Colossus, a troll. In SR5 the GM copied the spirit, and made Wisp an elf
and then a human again. In SR3 a decker is in a host with a Probe (hurt for 2 boxes), and an upload waits for the host's
roll.
"""

from pathlib import Path
from types import SimpleNamespace

import pytest

from characters.models import Card, Character, Event
from tests.cast import fresh
from tests.moves.harness import Fighter, Played
from tests.moves.sr3.matrix.harness import play, running, set_tally, tally
from tests.rules.helpers import command, summary
from tests.srasite.test_released_data import returning

NPCS = [
    ("Spirit of Fire", "spirit", ""),
    ("Patrol drone", "drone", ""),
    ("Ganger", "grunt", "human"),
    ("Sniper", "npc", "elf"),
    ("Wisp", "spirit", ""),
    ("Colossus", "spirit", "troll"),
]


def at(system):
    return Character.objects.filter(table__system_key=system, table__is_solo=False).order_by("pk")


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, 2])
def test_each_row_gets_its_kind_and_is_played_on(transactional_db, number):
    command("restore", Path(__file__).with_name(f"backup-before-kinds-{number}.zip"), "--overwrite")
    gm, player = returning("gina"), returning("olive")
    assert list(at("sr5").values_list("name", "kind", "metatype")) == NPCS
    assert [row.kind for row in at("sra")] == ["spirit", "drone", "npc", "npc", "spirit", "spirit"]
    assert summary(fresh(at("sra").first()).sheet)["derived"]["karma_spent"] == 1700
    assert [row.kind for row in at("sr3")] == ["runner", "host", "ic"]
    copy = Character.objects.get(table__is_solo=True)
    assert (copy.kind, copy.is_npc, copy.controller) == ("spirit", False, gm.user)
    assert all(row.controller_id == row.owner_id for row in Character.objects.all())
    stored = [*Character.objects.values_list("state", "choices"), *Event.objects.values_list("data")]
    assert "virtual" not in str(stored)
    assert "'nature'" not in str(stored)

    fire, *_, wisp, colossus = at("sr5")
    assert [fresh(fire).sheet.attributes[key].value for key in ("REA", "MAG", "EDG")] == [11, 8, 4]
    assert (fresh(wisp).sheet.points["EDG"].size, fresh(colossus).sheet.attributes["BOD"].value) == (2, 5)
    gm.do("undo", fire.table, event=fire.events.get(kind="damage").pk)
    assert fresh(fire).build.damage == {}
    for metatype in ("elf", ""):
        gm.do("undo_last_edit", wisp)
        assert fresh(wisp).build.metatype == metatype

    row = at("sr3").first().table
    table = SimpleNamespace(row=row, gm=gm, player=player, hit=5, miss=2, system=row.system)
    decker, host, probe = (Fighter(table, each) for each in at("sr3"))
    assert (str(probe.sheet.role), probe.boxes) == ("Rating 4", (2,))
    waiting = Played(table, Card.objects.get(is_waiting=True).pk)
    assert waiting.row.is_outdated == (number == 1)  # That procedure has changed since version 1.
    if not waiting.row.is_outdated:
        play(waiting, 2, 1)
        assert tally(host, decker) == 15
        waiting.void("test")
    assert tally(host, decker) == 12
    set_tally(host, decker, 0)
    assert running(table) == []
