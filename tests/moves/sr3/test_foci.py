"""Foci that are split between tests, used up, or hold a spell."""

import pytest

from tests.moves.sr3.test_what_is_shown import BOLT, caster_with
from tests.rules.helpers import findings, prepared, stock
from tests.rules.sr3.helpers import MAGICIAN, playing

pytestmark = pytest.mark.rule("SR3-MAG-6")
POWER, EXPENDABLE = stock("focus", "Power focus", rating=3), stock("focus", "Expendable spell focus", rating=4)
FOR_BOLTS = stock("focus", "Specific spell focus", rating=2, subject="Manabolt")


def dice(card):
    """Of the casting and of the drain. Sorcery and Willpower are 4."""
    return card.roll("cast").result.test.dice, card.preview("drain").dice


@pytest.mark.parametrize("in_a_fight", [False, True])
@pytest.mark.parametrize(("kept", "split"), [(0, (9, 4)), (1, (8, 5)), (4, (5, 8)), (5, (4, 9))])
def test_the_casting_and_its_drain_share_the_dice(sr3, in_a_fight, kept, split):
    caster = caster_with(sr3, {}, POWER, FOR_BOLTS)
    if in_a_fight:
        sr3.fight(caster)
    assert dice(caster.start(BOLT, 1, force=1, focus_dice_kept=kept)) == split


def test_kept_dice_serve_another_spell_and_a_void_returns_only_its_own(sr3):
    caster = caster_with(sr3, {}, POWER, FOR_BOLTS)
    sr3.fight(caster)
    first = caster.start(BOLT, 1, force=1, focus_dice_kept=2)
    assert caster.preview("cast:Levitate").dice == 6
    caster.start("cast:Levitate", 0, force=1, focus_dice_kept=1)
    assert caster.preview(BOLT).dice == 5
    first.void("cast")
    assert caster.preview(BOLT).dice == 8


def test_an_expendable_focus_adds_to_one_casting_when_picked_and_a_void_returns_it(sr3):
    caster = caster_with(sr3, {}, POWER, EXPENDABLE)
    assert caster.preview(BOLT).dice == 7
    card = caster.start(BOLT, 1, force=1, expend=caster.key("Expendable spell focus"))
    assert (dice(card), len(caster.owned("focus"))) == ((11, 4), 1)
    card.void("cast")
    assert sorted(item.rating for item in caster.owned("focus")) == [3, 4]


@pytest.mark.rule("HR-34")
def test_with_one_focus_a_test_an_expendable_one_is_that_one(sr3):
    sr3.house_rule("one-focus-per-test")
    caster = caster_with(sr3, {}, POWER, EXPENDABLE)
    assert dice(caster.start(BOLT, 1, force=1, expend=caster.key("Expendable spell focus"))) == (8, 7)


def test_expendable_foci_do_not_count_as_active():
    def codes(*foci):
        return {finding.code for finding in findings(playing({"INT": 1}, {"Sorcery": 4}, foci, MAGICIAN))}

    assert ("foci" in codes(POWER, EXPENDABLE, EXPENDABLE), "foci" in codes(POWER, FOR_BOLTS)) == (False, True)


def test_foci_for_other_spirits_and_other_weapons_do_not_stack(sr3):
    spirits = [stock("focus", "Spirit focus", rating=n, subject=name) for n, name in ((2, "fire"), (3, "water"))]
    assert prepared(playing({"INT": 4}, {"Conjuring": 4}, spirits, MAGICIAN), "skill:conjuring").dice == 7
    blades = [stock("focus", f"Weapon focus (Reach {n})", rating=n + 2) for n in (0, 1)]
    adept = sr3.add({"INT": 4}, {"Edged Weapons": 4}, [stock("weapon", "Katana"), *blades], choices={"talent": "adept"})
    assert adept.preview("attack:Katana").dice == 7


def test_a_sustaining_focus_holds_one_spell_of_up_to_its_force(sr3):
    caster = caster_with(sr3, {}, stock("focus", "Sustaining focus", rating=2))
    focus = caster.key("Sustaining focus")
    assert "Force 2 at most" in caster.refused("cast:Levitate", force=3, held_by=focus)
    held = caster.start("cast:Levitate", 1, force=2, held_by=focus)
    assert (len(caster.owned("effect")), str(caster.preview(BOLT).notation)) == (1, "4d ≥4")
    caster.start("cast:Levitate", 1, force=2, held_by=focus)
    assert str(caster.preview(BOLT).notation) == "4d ≥6"
    held.void("cast")
    assert "held-by" in {field.key for field in caster.step(move=f"cast:{caster.key('Levitate')}").fields}
