import pytest

from tests.moves.people import mage, notes, person
from tests.rules.helpers import implant, limit, stock


@pytest.mark.rule("SR5-CBT-18")
def test_example_29_stun_heals_by_the_hour_and_then_physical_by_the_day(sr5):
    patient = person(sr5, WIL=3, damage={"stun": 2, "physical": 2})
    assert "hour" in str(patient.start("rest", "5 5 2 2 2 2 2").row.state.title)
    assert patient.boxes == (2, 0)
    assert patient.preview("rest", carer=3).dice == 8 + 3
    assert "day" in str(patient.start("rest", "555 22222").row.state.title)
    assert patient.boxes == (0, 0)
    assert "nothing to heal" in patient.refused("rest")


@pytest.mark.rule("SR5-CBT-18")
@pytest.mark.parametrize(("dice", "stun"), [("11111 5 2 2", 1), ("11111 2 2 2", 5)])
def test_a_glitch_doubles_the_rest_and_a_critical_one_adds_boxes(sr5, dice, stun):
    patient = person(sr5, damage={"stun": 2})
    sr5.script.append(6)
    assert "twice as long" in patient.start("rest", dice).notes
    assert patient.boxes == (0, stun)


@pytest.mark.rule("SR5-CBT-19")
@pytest.mark.parametrize(
    ("skill", "roll", "armoured", "left"),
    [(2, 5, "", 4), (6, 5, "", 3), (6, 6, "on", 4), (6, 2, "", 6), (2, "1111 22", "", 8)],
)
def test_example_30_first_aid(sr5, skill, roll, armoured, left):
    medic, patient = person(sr5, {"First Aid": skill}), person(sr5, damage={"physical": 6})
    sr5.script.append(3)
    medic.start("first-aid", roll, target=patient, place=0, armoured=armoured)
    assert patient.boxes == (left, 0)


@pytest.mark.rule("SR5-CBT-19")
def test_the_dice_of_first_aid(sr5):
    medic, wired = person(sr5, {"First Aid": 6}), person(sr5, None, implant("Wired Reflexes", 2))
    assert [medic.preview("first-aid", place=dice).dice for dice in (0, -1, -2, -3, -4)] == [10, 9, 8, 7, 6]
    for values, dice in [({"no_supplies": "on"}, 7), ({"target": mage(sr5)}, 8), ({"target": wired}, 9)]:
        assert medic.preview("first-aid", place=0, **values).dice == dice


@pytest.mark.rule("SR5-CBT-19")
@pytest.mark.parametrize("move", ["first-aid", "cast:Heal"])
def test_wounds_are_treated_once(sr5, move):
    healer, patient = mage(sr5, "Heal"), person(sr5, damage={"physical": 6})
    healer.start(move, 2, target=patient)
    assert "only once" in notes(healer.preview("first-aid", target=patient))
    patient.hurt("physical", 1)
    assert "only once" not in notes(healer.preview("first-aid", target=patient))


@pytest.mark.rule("SR5-CBT-20")
@pytest.mark.parametrize(("wireless", "alone", "dice", "bar"), [(True, "", 10, 7), (False, "", 7, 7), (True, 3, 6, 3)])
def test_example_31_a_medkit(sr5, wireless, alone, dice, bar):
    medic = person(sr5, {"First Aid": 4}, stock("gear", "Medkit", rating=3), LOG=3, INT=3, WIL=3)
    test = medic.preview("first-aid", place=0, alone=alone, when_wireless=wireless)
    assert (test.dice, limit(test)) == (dice, bar)


@pytest.mark.rule("SR5-CBT-21")
@pytest.mark.parametrize(
    ("skill", "dice", "condition"), [("First Aid", "555 22", "Stabilized"), ("Medicine", "55 222", "Dying")]
)
def test_example_32_stabilizing(sr5, skill, dice, condition):
    medic, patient = person(sr5, {skill: 5}), person(sr5, damage={"physical": 12})
    medic.start("stabilize", dice, target=patient, place=-2, retries=1)
    assert str(patient.sheet.condition) == condition


@pytest.mark.rule("SR5-CBT-19")
def test_first_aid_finds_the_wounds_and_says_why_it_heals_none(sr5):
    medic, patient = person(sr5, {"First Aid": 6}), person(sr5, damage={"stun": 4})
    assert "no physical damage" in medic.start("first-aid", 5, target=patient, track="physical").notes
    assert "more than 2 hits" in medic.start("first-aid", 2, target=patient).notes
    medic.start("first-aid", 5, target=patient)
    assert patient.boxes == (0, 1)


@pytest.mark.rule("SR5-CBT-13")
def test_the_dying_lose_a_box_every_body_minutes_until_stabilized(sr5):
    medic, patient = person(sr5, {"First Aid": 6}), person(sr5, damage={"physical": 11})
    sr5.gm.do("roll", patient, move="bleed", minutes=9)
    assert patient.boxes == (13, 0)
    medic.start("stabilize", 3, target=patient)
    assert sr5.gm.refused("roll", patient, move="bleed")


@pytest.mark.rule("SR5-CBT-13")
def test_a_minute_of_bleeding_is_twenty_turns(sr5):
    patient = person(sr5, BOD=1, damage={"physical": 10})
    sr5.gm.do("campaigns:bring_in", sr5.row, runner=[patient.pk])
    for _ in range(20):
        assert patient.boxes == (10, 0)
        sr5.gm.do("campaigns:advance_fight", sr5.row)
    assert patient.boxes == (11, 0)
