"""Initiative, the pools from turn to turn, and what comes of wounds."""

import pytest

from campaigns.models import Encounter
from campaigns.order import Order
from tests.moves.people import score
from tests.moves.sr3.people import (
    PISTOL,
    gunner,
    in_order,
    in_test,
    left,
    mage,
    near,
    next_turn,
    on_card,
    person,
    switched,
    tn,
)
from tests.rules.helpers import implant, stock

MEDKIT = stock("gear", "Medkit")


def rolls(table, fighter, dice, **values):
    table.gm.do("campaigns:bring_in", table.row, runner=[fighter.pk])
    table.gm.do("campaigns:roll_initiative", fighter, dice=dice, **values)
    return score(fighter)


def acting(table):
    fighter = Order.at(table.row).acting
    return fighter and fighter.id


def shot_down(table, target, *faces):
    """`faces` are what the server throws afterwards."""
    card = gunner(table).start(PISTOL, 4, target=target).answer("dodge")
    table.script += faces
    return card.answer("resist", 0)


@pytest.mark.rule("SR3-INIT-1")
def test_example_7_a_wounded_runner_acts_at_16_and_6(sr3):
    runner = person(sr3, None, implant("Wired reflexes", 1), QUI=6, INT=6, damage={"stun": 3, "physical": 1})
    assert rolls(sr3, runner, "6 5") == 16
    sr3.end_phase(runner)
    assert (score(runner), acting(sr3)) == (6, runner.pk)
    sr3.end_phase(runner)
    assert (acting(sr3), Encounter.objects.get().turn) == (None, 2)


@pytest.mark.rule("SR3-INIT-1")
def test_a_tie_goes_to_reaction_and_a_new_wound_tells_at_once(sr3):
    slow, quick = person(sr3), person(sr3, QUI=6)
    assert (rolls(sr3, slow, "6"), rolls(sr3, quick, "5"), acting(sr3)) == (10, 10, quick.pk)
    quick.hurt("stun", 1)
    assert (score(quick), acting(sr3)) == (9, slow.pk)


@pytest.mark.rule("SR3-INIT-2")
@pytest.mark.parametrize(("mode", "dice", "total"), [("", "1 2", 4 + 2 + 3), ("rigging", "1 2 3", 4 + 4 + 6)])
def test_a_rig_replaces_other_boosts_only_while_rigging(sr3, mode, dice, total):
    rigger = person(sr3, None, implant("Wired reflexes", 1), implant("Vehicle control rig", 2))
    assert rolls(sr3, rigger, dice, mode=mode) == total


@pytest.mark.rule("SR3-INIT-2")
def test_a_projecting_magician_adds_20_to_intelligence(sr3):
    assert rolls(sr3, mage(sr3, INT=6, damage={"stun": 1}), "3", mode="astral") == 6 + 20 + 3 - 1


@pytest.mark.rule("SR3-POOL-6")
def test_a_pool_gives_no_more_than_the_skill_and_refills_each_turn_but_not_each_pass(sr3):
    shooter = gunner(sr3)
    sr3.fight(shooter, score=15)
    assert "4 from the pool at most" in shooter.refused(PISTOL, pool_dice=5)
    shooter.start(PISTOL, pool_dice=4, karma_dice=1)
    sr3.end_phase(shooter)
    assert (left(shooter), bool(shooter.preview(PISTOL, pool_dice=3).barred)) == (2, True)
    sr3.end_phase(shooter)
    assert (left(shooter), left(shooter, "karma")) == (6, 0)


@pytest.mark.rule("SR3-DMG-2")
@pytest.mark.parametrize(("stable", "boxes", "condition"), [(False, [12, 13], "Dead"), (True, [12, 12], "Stabilized")])
def test_the_dying_lose_a_box_every_body_turns_until_stabilized(sr3, stable, boxes, condition):
    medic, patient = person(sr3, {"Biotech": 4}, MEDKIT), person(sr3, BOD=2, damage={"physical": 12})
    sr3.fight(medic, patient, score=5)
    if stable:
        medic.start("first-aid", "6+4 2 2 2", target=patient)
    sr3.end_phase(medic)
    assert patient.boxes[0] == boxes[0]
    sr3.gm.do("campaigns:roll_initiative", medic, dice="1")
    sr3.end_phase(medic)
    assert (patient.boxes[0], str(patient.sheet.condition)) == (boxes[1], condition)


@pytest.mark.rule("SR3-DMG-5")
@pytest.mark.parametrize(("boxes", "target_number", "after"), [(2, 4, 0), (5, 6, 1), (6, 8, 3), (10, 10, 10)])
def test_first_aid_heals_one_level_once(sr3, boxes, target_number, after):
    medic, patient = person(sr3, {"Biotech": 4}, MEDKIT), person(sr3, BOD=3, damage={"physical": boxes, "stun": 2})
    assert tn(medic.preview("first-aid", target=patient)) == target_number
    medic.start("first-aid", "6+5 6+5 6+5 6+5", target=patient)
    assert patient.boxes == (after, 2)
    assert medic.preview("first-aid", target=patient).barred


@pytest.mark.rule("SR3-DMG-5")
def test_the_modifiers_of_first_aid(sr3):
    medic, hurt = person(sr3, {"Biotech": 4}, MEDKIT), {"damage": {"physical": 3}}
    patients = [person(sr3, BOD=3, **hurt), mage(sr3, BOD=3, **hurt), *(person(sr3, BOD=n, **hurt) for n in (4, 7, 10))]
    assert [tn(medic.preview("first-aid", target=patient)) for patient in patients] == [6, 8, 5, 4, 3]
    assert [tn(medic.preview("first-aid", target=patients[0], conditions=c)) for c in ("bad", "terrible")] == [7, 9]
    assert tn(person(sr3, {"Biotech": 4}).preview("first-aid", target=patients[0])) == 10


@pytest.mark.rule("HR-51")
@pytest.mark.parametrize(
    ("is_on", "rank", "dice", "after"),
    [(False, 0, "5 2 2", 1), (True, 0, "5 2 2", 3), (True, 0, "5 5 2", 1), (True, 1, "5 2 2", 1)],
)
def test_a_medkit_in_untrained_hands(sr3, is_on, rank, dice, after):
    named, patient = switched(sr3, "untrained-medkit", is_on), person(sr3, damage={"physical": 3})
    card = person(sr3, {"Biotech": rank} if rank else None, MEDKIT).start("first-aid", dice, target=patient)
    assert (patient.boxes, on_card(card)) == ((after, 0), set() if rank else named)


@pytest.mark.rule("SR3-ATT-3", "HR-35")
@pytest.mark.parametrize(("is_on", "faces", "magic"), [(False, (2, 3), 5), (False, (3, 4), 6), (True, (2, 3), 6)])
def test_a_deadly_wound_can_cost_magic(sr3, is_on, faces, magic):
    sr3.house_rule("no-magic-loss-check", is_on)
    card = shot_down(sr3, target := mage(sr3), *faces)
    assert (target.sheet.attributes["MAG"].value, "By house rule" in card.notes) == (magic, is_on)
    card.undo("harm")
    assert (target.sheet.attributes["MAG"].value, card.prompts) == (6, [])


@pytest.mark.rule("SR3-ATT-3", "HR-35")
@pytest.mark.parametrize(("place", "is_on", "magic"), [("astral", False, 5), ("astral", True, 6), ("body", False, 6)])
def test_being_knocked_out_of_astral_space_can_cost_magic(sr3, place, is_on, magic):
    sr3.house_rule("no-magic-loss-check", is_on)
    target = mage(sr3)
    target.start("shift", place=place)
    card = mage(sr3, "Stunbolt").start("cast:Stunbolt", 1, target=target, level="D")
    sr3.script += [3, 3]
    card.answer("resist", 0)
    assert (target.boxes, target.sheet.attributes["MAG"].value) == ((0, 10), magic)


@pytest.mark.rule("SR3-ATT-3", "HR-35")
def test_careless_treatment_can_cost_magic_whatever_the_house_rule(sr3):
    sr3.house_rule("no-magic-loss-check")
    medic, patient = person(sr3, {"Biotech": 4}, MEDKIT), mage(sr3, BOD=3, damage={"physical": 1})
    assert tn(medic.preview("first-aid", target=patient, careless="on")) == 4
    sr3.script += [1, 1]
    medic.start("first-aid", 1, target=patient, careless="on")
    assert (patient.boxes, patient.sheet.attributes["MAG"].value) == ((0, 0), 5)


@pytest.mark.rule("HR-07")
@pytest.mark.parametrize(
    ("dice", "quickness", "effects", "note"),
    [
        ("1 2 3", 3, ["Lasting harm: QUI"], "twice as long"),
        ("1 2 4", 4, ["Right leg lost"], "half as long again"),
        ("1 4 4", 4, [], "Nothing lasting"),
    ],
)
def test_a_deadly_wound_can_leave_lasting_harm(sr3, dice, quickness, effects, note):
    card = shot_down(sr3, target := person(sr3, BOD=3), 3)
    assert [tn(card.preview("lasting", patch=patch)) for patch in ("", "on")] == [4, 6]
    assert note in card.answer("lasting", dice).notes
    assert target.sheet.attributes["QUI"].value == quickness
    assert [effect.entry.name for effect in target.owned("effect")] == effects


@pytest.mark.rule("HR-07")
def test_by_house_rule_a_deadly_wound_leaves_nothing_lasting(sr3):
    sr3.house_rule("no-permanent-damage")
    card = shot_down(sr3, target := person(sr3, BOD=3))
    assert (target.boxes, card.prompts, "By house rule" in card.notes) == ((10, 0), [], True)


@pytest.mark.rule("HR-03")
@pytest.mark.parametrize(("is_on", "dice"), [(False, 2), (True, 5)])
def test_athletics_gives_dice_for_one_dodge(sr3, is_on, dice):
    named = switched(sr3, "athletics-dodge", is_on)
    shooter, target = gunner(sr3), person(sr3, {"Athletics": 4}, QUI=2, INT=1, WIL=1)
    if is_on:
        target.start("tumble", "4 4 4 3")
    else:
        assert target.refused("tumble")
    card = shooter.start(PISTOL, 1, target=target)
    assert (card.preview("dodge", pool_dice=2).dice, in_test(card.preview("dodge", pool_dice=2))) == (dice, named)
    card.answer("dodge", 2, pool_dice=2)
    assert shooter.start(PISTOL, 1, target=target).prompts == ["resist"]


@pytest.mark.rule("HR-03")
def test_dice_from_athletics_last_until_the_next_phase(sr3):
    sr3.house_rule("athletics-dodge")
    runner = person(sr3, {"Athletics": 4})
    sr3.fight(runner, score=25)
    runner.start("tumble", 3)
    sr3.end_phase(runner)
    assert [str(line) for line in runner.groups["attacks"].status] == ["3 more dice to dodge with"]
    sr3.end_phase(runner)
    assert not runner.groups["attacks"].status


@pytest.mark.rule("HR-04")
@pytest.mark.parametrize(("is_on", "initiative", "pool"), [(False, 6, 6), (True, 4, 8)])
def test_small_unit_tactics_help_in_the_next_turn(sr3, is_on, initiative, pool):
    named = switched(sr3, "tactics-combat-pool", is_on)
    leader, mate, slow = person(sr3, {"Small Unit Tactics": 4}), person(sr3), person(sr3, QUI=1, INT=1)
    in_order(sr3, leader, mate, slow)
    assert [tn(leader.preview("tactics", link=link)) for link in ("face", "radio", "gestures")] == [4, 6, 8]
    card = leader.start("tactics", 4, as_pool="on", **near(mate, slow))
    assert (score(mate), left(mate), on_card(card)) == (9, 6, named)
    next_turn(sr3, leader, mate, slow)
    assert (mate.sheet.figures["initiative"].total.value, left(mate)) == (initiative, pool)
    assert slow.sheet.bonuses.total("pool:combat" if is_on else "initiative") == 1
