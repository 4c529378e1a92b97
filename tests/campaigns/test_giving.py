"""A GM gives an NPC or a runner to a player."""

from dataclasses import replace

import pytest

from characters.building.review import review_of
from characters.models import Character, Event, EventKind
from characters.operations.base import Operation
from characters.operations.building.waivers import store_waiver
from rules.engine.base import limits
from tests.cast import fresh
from tests.fetching import body_of

SECRET = "Paid by Aztechnology"


def added(cast, reveal="hidden"):
    cast.gm.do("campaigns:add_npcs", cast.table, npc="archetype:face", name="Mole", reveal=reveal)
    return Character.objects.get(name="Mole")


def give(cast, character):
    for _ in range(2):
        cast.gm.do("transfers:hand_over", character, user=cast.fellow.user.pk, action_key="the-same-tap")
    return Event.objects.get(kind=EventKind.GIFT)


@pytest.mark.parametrize("reveal", ["hidden", "named", "open"])
def test_an_npc_becomes_a_runner_without_its_secret_history(cast, reveal):
    npc = added(cast, reveal)
    cast.gm.do("ledger", npc, nuyen=500, income="on", reason=SECRET)
    cast.gm.do("set_attribute", npc, key="CAR", value=12)
    nuyen = fresh(npc).nuyen
    give(cast, npc)
    runner = fresh(npc)
    row, player = runner.character, cast.fellow.user
    assert (row.owner, row.controller, row.kind, row.automatic, runner.nuyen) == (
        player,
        player,
        "runner",
        False,
        nuyen,
    )
    assert review_of(runner).waived
    assert not review_of(runner).errors
    assert "Mole" in cast.fellow.read("list")
    for person in (cast.fellow, cast.owner):
        assert SECRET not in person.read("campaigns:log", cast.table) + person.export(cast.table)
    pages = [
        cast.fellow.read("history", npc),
        cast.fellow.read("advance", npc),
        cast.fellow.read("figure", npc, "nuyen"),
    ]
    assert SECRET not in " ".join([*pages, body_of(cast.fellow.get("transfers:export", npc)).decode()])
    assert SECRET in cast.gm.read("history", npc)


def test_undoing_makes_it_a_hidden_npc_again(cast):
    npc = added(cast)
    cast.gm.do("ledger", npc, nuyen=500, income="on", reason=SECRET)
    before, lines = fresh(npc).build, npc.ledger.order_by("pk").values_list("event", "karma", "nuyen")
    ledger = list(lines.all())
    cast.gm.do("undo", cast.table, event=give(cast, npc).pk)
    row = fresh(npc).character
    assert (row.is_npc, row.controller, row.reveal, row.automatic) == (True, None, "hidden", True)
    assert (fresh(npc).build, list(lines.all())) == (before, ledger)
    assert cast.fellow.get("sheet", npc).status_code == 404


def test_undoing_returns_a_runner_to_the_gm(cast):
    runner = cast.gm.runner("face", cast.table)
    gift = give(cast, runner)
    cast.fellow.refused("undo", cast.table, event=gift.pk, status=403)
    cast.gm.do("undo", cast.table, event=gift.pk)
    assert fresh(runner).character.owner == fresh(runner).character.controller == cast.gm.user


def test_a_gift_that_was_undone_is_in_the_way_of_no_other_undo(cast):
    npc = added(cast)
    nuyen = fresh(npc).nuyen
    cast.gm.do("ledger", npc, nuyen=500, income="on", reason=SECRET)
    paid, gift = npc.events.latest("pk"), give(cast, npc)
    assert "later change" in cast.gm.refused("undo", cast.table, event=paid.pk)[""]
    for event in (gift, paid):
        cast.gm.do("undo", cast.table, event=event.pk)
    assert fresh(npc).nuyen == nuyen


def test_it_is_the_player_s_once_they_have_used_it(cast):
    gift = give(cast, npc := added(cast))
    cast.fellow.do("damage", npc, key="stun", boxes=1)
    assert "later change" in cast.gm.refused("undo", cast.table, event=gift.pk)[""]


def test_a_player_keeps_their_runner_and_the_other_gets_a_copy(cast):
    cast.gm.do("set_attribute", cast.runner, key="CAR", value=12)
    cast.gm.do("ledger", cast.runner, nuyen=500, income="on", reason=SECRET)
    before = fresh(cast.runner)
    store_waiver(Operation(cast.gm.actor, cast.table, is_gm=True), before, review_of(before).errors[0], by_anyone=True)
    waivers = list(cast.runner.waivers.values_list("finding", "size"))
    gift = give(cast, cast.runner)
    kept, copy = fresh(cast.runner), fresh(gift.character)
    assert (kept.build, kept.character.owner) == (before.build, cast.owner.user)
    assert replace(copy.build, name=before.build.name) == before.build
    row = copy.character
    assert (row.table, row.owner, row.controller) == (cast.table, cast.fellow.user, cast.fellow.user)
    assert (row.approval, list(row.waivers.values_list("finding", "size"))) == (before.character.approval, waivers)
    assert waivers
    assert SECRET not in cast.fellow.read("history", row) + cast.fellow.read("advance", row)
    cast.gm.do("undo", cast.table, event=gift.pk)
    row = fresh(row).character
    assert (row.owner, row.archived) == (cast.gm.user, True)


def test_only_a_gm_gives(cast, monkeypatch):
    npc, to = added(cast, "open"), cast.fellow.user.pk
    for person, character in ((cast.owner, cast.runner), (cast.fellow, npc)):
        person.refused("transfers:hand_over", character, user=to, status=403)
    assert "no longer in" in cast.gm.refused("transfers:hand_over", npc, user=cast.outsider.user.pk)["user"]
    monkeypatch.setattr(limits, "RUNNERS", 1)
    assert "1 runners at most" in cast.gm.refused("transfers:hand_over", npc, user=cast.owner.user.pk)[""]
    assert fresh(npc).character.is_npc
