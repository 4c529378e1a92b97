import pytest

from campaigns.order import Order
from tests.moves import people
from tests.moves.people import PISTOL, gunner, mage, score
from tests.moves.sr3 import people as sr3_people


def acting(table):
    return Order.at(table.row).acting.id


def test_acting_out_of_turn_leaves_the_phase_where_it_was(sr5):
    first, second = gunner(sr5), gunner(sr5)
    sr5.fight(first, second)
    sr5.gm.do("campaigns:set_score", second, value=19)
    second.start(PISTOL, 1)
    assert acting(sr5) == first.pk
    first.start(PISTOL, 1)
    first.hurt("stun", 6)
    second.start(PISTOL, 1)
    assert acting(sr5) == first.pk
    sr5.end_phase(first)
    assert acting(sr5) == second.pk


def test_drain_does_not_cost_the_caster_the_phase_unless_the_spell_is_voided(sr5):
    caster, other = mage(sr5, "Manabolt"), gunner(sr5)
    sr5.fight(caster, other)
    sr5.gm.do("campaigns:set_score", other, value=19)
    card = caster.start("cast:Manabolt", 1, force=9).answer("toll.resist", 0)
    assert (score(caster), acting(sr5)) == (18, caster.pk)
    card.void("cast")
    caster.hurt("stun", 6)
    assert acting(sr5) == other.pk


@pytest.mark.django_db
@pytest.mark.rule("SR5-DER-2", "SR3-INIT-2")
@pytest.mark.parametrize("system", ["sr5", "sra", "sr3"])
@pytest.mark.parametrize("leaves", [False, True])
def test_astral_initiative_is_shown_and_ends_with_the_fight(request, system, leaves):
    table = request.getfixturevalue(system)
    caster = (sr3_people if system == "sr3" else people).mage(table)
    table.gm.do("campaigns:bring_in", table.row, runner=[caster.pk])
    table.player.do("campaigns:roll_initiative", caster, mode="astral")
    assert "· In astral space" in table.player.read("campaigns:runner_fight", caster)
    assert "In astral space" in table.gm.read("campaigns:fight", table.row)
    table.gm.do("campaigns:leave_fight", caster) if leaves else table.gm.do("campaigns:end_fight", table.row)
    assert "mode" not in caster.state
    table.gm.do("undo", table.row, event=table.row.events.filter(kind="fight").latest("pk").pk)
    assert caster.state["mode"] == "astral"


@pytest.mark.rule("SR5-DER-2")
@pytest.mark.parametrize(("set_up", "after"), [("", None), ("hot_sim", "hot_sim")])
def test_vr_outlasts_a_fight_only_if_the_deck_was_set_up_for_it(sr5, set_up, after):
    hacker = people.decker(sr5)
    hacker.start("configure", mode=set_up)
    sr5.gm.do("campaigns:bring_in", sr5.row, runner=[hacker.pk])
    sr5.player.do("campaigns:roll_initiative", hacker, mode="hot_sim")
    sr5.gm.do("campaigns:end_fight", sr5.row)
    assert hacker.state.get("mode") == after


@pytest.mark.parametrize(("reveal", "is_shown"), [("hidden", False), ("named", False), ("open", True)])
def test_players_see_where_an_npc_acts_from_only_with_its_sheet(sr5, reveal, is_shown):
    npc = people.mage(sr5, automatic=True)
    sr5.row.characters.update(reveal=reveal)
    sr5.gm.do("campaigns:bring_in", sr5.row, runner=[npc.pk])
    sr5.gm.do("campaigns:roll_initiative", npc, mode="astral")
    assert ("In astral space" in sr5.player.read("campaigns:fight", sr5.row)) == is_shown
