import pytest

from rules.engine.system import ruleset_of
from tests.moves.people import PISTOL, RIFLE, decker, edge, gunner, mage, person, score, weapon
from tests.rules.helpers import limit, stock


@pytest.mark.rule("SRA-CBT-1")
@pytest.mark.parametrize(("band", "threshold"), [(0, 1), (1, 2), (2, 4), (3, 6)])
def test_a_shot_must_reach_its_range_threshold(sra, band, threshold):
    shooter, target = gunner(sra), person(sra)
    assert "A miss" in shooter.start(PISTOL, threshold - 1, target=target, range=band).notes
    card = shooter.start(PISTOL, threshold, target=target, range=band).answer("defence", way="unaware")
    assert (card.roll("attack").result.test.dice, card.number("damage")) == (8, 8)


@pytest.mark.rule("SRA-CBT-1")
@pytest.mark.parametrize(("band", "dodged", "net"), [(2, 0, 1), (0, 4, 2), (0, 6, 0), (0, 7, -1)])
def test_the_smaller_margin_adds_to_the_damage(sra, band, dodged, net):
    target = person(sra, {"Dodge": 2}, REA=7)
    card = gunner(sra).start(PISTOL, 5, target=target, range=band).answer("defence", dodged)
    assert (card.number("net"), card.prompts) == (net, ["soak"] * (net > 0))
    assert card.number("damage") == 8 + net if net > 0 else ("A miss" if net else "A graze") in card.notes


@pytest.mark.rule("SRA-CBT-1")
@pytest.mark.parametrize(("armour", "boxes"), [(10, (6, 0)), (11, (0, 6))])
def test_damage_is_resisted_at_two_with_no_critical_or_mishap(sra, armour, boxes):
    target = person(sra, armour=armour)
    card = gunner(sra).start(PISTOL, 2, target=target).answer("defence", way="unaware")
    outcome = card.answer("soak", "111 3" + "6" * (armour - 1)).roll("soak").result.outcome
    assert (target.boxes, outcome.mishap, outcome.extras["critical"]) == (boxes, None, 0)


@pytest.mark.rule("SRA-CBT-1")
def test_a_burst_has_recoil_and_comes_off_the_dodge_which_is_free(sra):
    shooter, target = gunner(sra), person(sra, {"Dodge": 2}, REA=6)
    sra.fight(shooter, target)
    card = shooter.start(RIFLE, "2 2 5 5 5", target=target, mode="long-burst").answer("defence", "2")
    assert (card.number("net"), score(target)) == (1, 20)


@pytest.mark.rule("SRA-CBT-1")
@pytest.mark.parametrize(("way", "net"), [("melee", 1), ("dodge", 3)])
def test_melee_is_opposed_by_melee_or_dodge(sra, way, net):
    attacker, target = person(sra, {"Melee": 3}, weapon("Katana"), CAR=5), person(sra, {"Melee": 4, "Dodge": 2})
    card = attacker.start("attack:Katana", 3, target=target).answer("defence", "2 5 5", way=way)
    assert (card.number("net"), card.number("damage")) == (net, 5 + 3 + net)


@pytest.mark.rule("SRA-CBT-1", "SRA-TEST-5", "SRA-TEST-7")
@pytest.mark.parametrize(
    ("hits", "dice", "critical", "mishap"), [(1, "1115", 1, None), (5, "1115", 0, None), (5, "2566", 0, "fumble")]
)
def test_a_dodge_is_passed_only_by_winning(sra, hits, dice, critical, mishap):
    card = gunner(sra).start(PISTOL, hits, target=person(sra, {"Dodge": 2})).answer("defence", dice)
    outcome = card.roll("defence").result.outcome
    assert (outcome.extras["critical"], outcome.mishap) == (critical, mishap)


@pytest.mark.rule("SRA-CBT-2", "SRA-CBT-3")
def test_a_spell_has_no_limit_and_drain_is_resisted_at_two(sra):
    caster, target = mage(sra, "Manabolt", CHA=2), person(sra, MEN=3)
    card = caster.start("cast:Manabolt", "3 3 3 3 3 4", force=2, target=target).answer("resist", "2 3 6", target)
    card.answer("toll.resist", "2 3 6 6 6 6")
    assert (target.boxes, caster.boxes, card.roll("toll.resist").result.outcome.mishap) == ((4, 0), (0, 1), None)


@pytest.mark.rule("SRA-CBT-2", "SRA-SPD-11")
@pytest.mark.parametrize(("spend", "force"), [("none", 3), ("more-power", 4)])
def test_a_spirit_resists_at_two_with_the_force_that_was_chosen(sra, spend, force):
    summoner = mage(sra)
    sra.script += [1, 2, 3]
    card = summoner.start("summon:spirit", 5, force=3, spend=spend)
    assert [(spirit.rating, spirit.quantity) for spirit in summoner.owned("spirit")] == [(force, 3)]
    assert card.number("toll.value") == 4


@pytest.mark.rule("SRA-SPD-11")
def test_more_power_raises_the_damage_and_not_the_drain(sra):
    caster, target = mage(sra, "Flamethrower"), person(sra, armour=12)
    card = caster.start("cast:Flamethrower", 3, force=6, target=target, spend="more-power").answer("resist", 1, target)
    assert [card.number(key) for key in ("damage", "armour", "toll.value")] == [7 + 2, 12 - 7, 3]
    assert edge(caster, "MAG") == 5


@pytest.mark.rule("SRA-SPD-12")
def test_a_miracle_cancels_a_mishap_on_a_spell(sra):
    caster = mage(sra, "Manabolt")
    card = caster.start("cast:Manabolt", "2 5 5 6 6 6")
    assert card.roll("cast").result.outcome.mishap == "complication"
    card.follow_up("cast", "miracle")
    assert (card.roll("cast").result.outcome.mishap, edge(caster, "MAG")) == (None, 5)


@pytest.mark.rule("SRA-SPD-13")
def test_an_improvised_spell_costs_twice_its_force_and_is_not_learnt(sra):
    caster, target = mage(sra), person(sra)
    card = caster.start("improvise:spell", entry="spell.stunbolt").answer("cast", 3, force=2, target=target)
    card.answer("resist", 0, target)
    assert (target.boxes, edge(caster, "MAG"), caster.owned("spell")) == ((0, 3), 2, [])
    assert caster.start("improvise:spell", entry="spell.stunbolt").refused("cast", force=2)
    assert caster.refused("improvise:complex-form")


@pytest.mark.rule("SRA-CBT-3")
def test_a_hack_compares_hits_alone_with_a_defence_at_two(sra):
    hacker = decker(sra, MEN=6)
    sra.script += [2, 3, 3, 3, 3, 3, 1, 2, 3, 3, 3, 3]
    card = hacker.start("hack:data-spike", "3 3 3 3 3 4")
    assert [card.number(key) for key in ("net", "damage", "boxes", "overwatch")] == [4, 8, 6, 1]


@pytest.mark.rule("SRA-CBT-3")
def test_healing_carries_over(sra):
    medic, patient = person(sra, {"Biotech": 3}, MEN=6), person(sra, damage={"physical": 5})
    assert limit(medic.preview("first-aid")) is None
    medic.start("first-aid", "3 3 3 3 3", target=patient)
    assert patient.boxes == (2, 0)
    patient.start("rest", "2 3333333")
    assert patient.boxes == (1, 0)


@pytest.mark.rule("SRA-CBT-3")
def test_counterspelling_lends_the_sorcery_rating(sra):
    caster, target = mage(sra, "Manabolt"), mage(sra)
    card = caster.start("cast:Manabolt", 2, target=target)
    assert str(card.preview("resist", target, **{f"counter-{target.pk}": 3}).notation) == "7d ≤2"


@pytest.mark.rule("SRA-CBT-1", "SRA-TEST-5")
@pytest.mark.parametrize(("dodged", "critical"), [(3, 1), (4, 0), (5, 0)])
def test_an_attack_is_critical_only_if_it_beats_the_dodge(sra, dodged, critical):
    card = gunner(sra).start(PISTOL, "111 55555", target=person(sra, {"Dodge": 2}, REA=6)).answer("defence", dodged)
    assert card.roll("attack").result.outcome.extras["critical"] == critical
    card.void("defence")
    assert card.roll("attack").result.outcome.extras["critical"] == 1


@pytest.mark.rule("SRA-CBT-2", "SRA-TEST-5", "SRA-TEST-7")
@pytest.mark.parametrize(
    ("dice", "resisted", "critical", "mishap"),
    [("111555", 2, 1, None), ("111555", 3, 0, None), ("225666", 1, 0, "complication"), ("225666", 2, 0, "fumble")],
)
def test_a_spell_is_passed_only_by_beating_the_resistance(sra, dice, resisted, critical, mishap):
    target = person(sra, MEN=3)
    card = mage(sra, "Manabolt").start("cast:Manabolt", dice, force=2, target=target)
    outcome = card.answer("resist", resisted, target).roll("cast").result.outcome
    assert (outcome.extras["critical"], outcome.mishap) == (critical, mishap)


@pytest.mark.rule("SRA-SPD-13")
def test_a_spirit_does_not_improvise(sra):
    spirit = sra.add_file(sra.system.fighting.npcs(ruleset_of(sra.system), 4)["spirit-of-air"])
    assert not [move for group in spirit.groups.values() for move in group.moves if "improvise" in move.key]


def test_a_service_is_counted(sra):
    summoner = mage(sra)
    sra.script += [5] * 3
    call = summoner.start("summon:spirit", 3, force=3, sort="spirit.spirit-of-air")
    summoner.start(f"service:{call.row.state.token}")
    assert [spirit.quantity for spirit in summoner.owned("spirit")] == [call.number("services") - 1]


def test_adrenaline_boost_raises_initiative_and_asks_for_its_drain(sra):
    adept = person(sra, None, stock("power", "Adrenaline Boost", rating=2), choices={"path": "adept"}, MAG=4)
    before = adept.sheet.figures["initiative"].total.value
    adept.start("boost:Adrenaline Boost").answer("toll.resist", 1)
    assert (adept.sheet.figures["initiative"].total.value, adept.boxes) == (before + 4, (0, 1))


@pytest.mark.rule("SRA-CBT-3")
def test_the_dying_lose_a_box_every_car_minutes(sra):
    dying = person(sra)
    size, dying.person = dying.sheet.tracks["physical"].size, sra.gm
    dying.hurt("physical", size + 1)
    dying.start("bleed", minutes=4)
    assert dying.boxes == (size + 2, 0)
