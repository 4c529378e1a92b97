"""What still names something that was deleted."""

import pytest
from django.http import Http404

from campaigns.operations import team
from campaigns.payouts import Payout
from characters.http import paging
from srasite.accounts.deletion import close_account
from tests.campaigns.fighting import Fight
from tests.campaigns.test_long_lists import pages_of
from tests.cast import fresh, url
from tests.moves.harness import Table
from tests.moves.people import mage, person


@pytest.mark.parametrize("way_out", ["campaigns:delete", "campaigns:leave"])
def test_a_runners_old_cards_keep_their_secrets_at_home(db, way_out):
    fight = Fight()
    npc = fight.add(reveal="hidden", name="Wraith")
    fight.gm.do("roll", fight.runner, move="attack:", target=npc.pk, modifier=20)
    assert "Wraith" in fight.gm.read("history", fight.runner)
    (fight.gm if way_out == "campaigns:delete" else fight.owner).do(way_out, fight.table)
    history = fight.owner.read("history", fight.runner)
    assert "Someone unseen" in history
    assert "Wraith" not in history


def test_a_card_goes_on_for_its_other_targets(db, loaded_dice):
    table = Table("sr5", loaded_dice, hit=5, miss=2)
    gone, stays = person(table), person(table)
    card = mage(table, "Fireball").start(
        "cast:Fireball", 6, force=6, **{f"on-{each.pk}": "on" for each in (gone, stays)}
    )
    table.player.do("campaigns:delete_character", gone)
    assert not card.row.closed
    while awaited := card.row.state.awaited:
        card.answer(awaited[0].key, 0)
    assert sum(stays.boxes) > 0
    assert "No longer at the table" in card.notes


def test_a_payout_is_undone_for_the_runners_that_are_left(cast):
    other = cast.approved(cast.fellow, "face")
    before = fresh(other).karma
    paid = team.pay(cast.gm.actor, cast.table.pk, Payout("Job", [cast.runner.pk, other.pk], 7, 100))
    cast.owner.do("campaigns:delete_character", cast.runner)
    cast.gm.do("undo", cast.table, event=paid.pk)
    assert fresh(other).karma == before


def test_a_change_to_a_deleted_npc_says_why_it_cannot_be_undone(db):
    fight = Fight()
    npc = fight.add(name="Thug")
    fight.gm.do("damage", npc, key="physical", boxes=1)
    fight.gm.do("archive", npc)
    fight.gm.do("campaigns:delete_removed", fight.table, npcs=npc.pk)
    assert fight.gm.refused("undo", fight.table, event=fight.last_event("damage"))[""] == "Thug has been deleted."


def test_a_request_under_way_gives_a_closed_account_nothing(solo):
    close_account(solo.user)
    with pytest.raises(Http404):
        solo.runner()


def test_the_log_filter_lists_only_the_latest_removed_npcs(db):
    fight = Fight()
    fight.add(count=20)
    fight.add(count=20)
    fight.npcs.update(archived=True)
    for chosen, extra in (("", 0), (fight.npcs.first().pk, 1)):
        form = fight.gm.get("campaigns:log", fight.table, runner=chosen).context["form"]
        assert form.is_valid()
        assert len(form.fields["runner"].choices) == 2 + paging.PAGE_SIZE + extra


def test_solo_runners_are_offered_in_pages(cast, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for _ in range(3):
        cast.owner.runner()
    assert [len(page) for page in pages_of(cast.owner, url("campaigns:table", cast.table), "bring")] == [2, 1]


def test_an_attack_on_someone_who_was_removed_meanwhile_says_so(db):
    fight = Fight()
    npc = fight.add()
    fight.gm.do("archive", npc)
    refusal = fight.owner.refused("roll", fight.runner, move="attack:", target=npc.pk)
    assert refusal == {"target": "That one is no longer here. Choose another."}


def test_a_payouts_preview_does_not_share_with_someone_who_has_gone(cast):
    other = cast.approved(cast.fellow, "face")
    cast.fellow.do("campaigns:delete_character", other)
    preview = cast.gm.do("campaigns:preview_pay", cast.table, runner=[cast.runner.pk, other.pk], nuyen=100)
    assert "no longer in the team" in preview.text
