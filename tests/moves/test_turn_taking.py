from campaigns.order import Order
from tests.moves.people import PISTOL, gunner, mage, score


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
