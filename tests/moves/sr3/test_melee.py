import pytest

from tests.moves.people import weapon
from tests.moves.sr3.people import in_test, left, person, switched, tn
from tests.rules.helpers import implant

KATANA, FISTS = "attack:Katana", "attack:"


def fencer(table, skill=5, **keys):
    return person(table, {"Edged Weapons": skill}, weapon("Katana"), **{"STR": 5} | keys)


def boxer(table, **keys):
    return person(table, {"Unarmed Combat": 4}, **keys)


@pytest.mark.rule("SR3-MEL-1", "SR3-MEL-2", "SR3-MEL-3")
def test_example_11_a_katana_against_fists(sr3):
    attacker, target = fencer(sr3), boxer(sr3, impact=3)
    assert tn(attacker.preview(KATANA, target=target)) == 3
    card = attacker.start(KATANA, "2 3 4 5 6", target=target)
    assert tn(card.preview("defend")) == 4
    assert tn(card.answer("defend", "1 3 4 5").preview("resist")) == 5
    card.answer("resist", "2 5 5 6")
    assert (card.number("net"), card.number("power"), target.boxes) == (2, 8, (3, 0))


@pytest.mark.rule("SR3-MEL-1")
@pytest.mark.parametrize(("defence", "boxes"), [(1, [(0, 0), (3, 0)]), (3, [(0, 6), (0, 0)])])
def test_a_tie_goes_to_the_attacker_and_a_better_defender_strikes_back(sr3, defence, boxes):
    attacker, target = fencer(sr3), boxer(sr3)
    attacker.start(KATANA, 1, target=target).answer("defend", defence).answer("resist", 0)
    assert [attacker.boxes, target.boxes] == boxes


@pytest.mark.rule("SR3-MEL-1")
def test_successes_past_deadly_add_power(sr3):
    target = boxer(sr3, impact=5)
    card = fencer(sr3, 6).start(KATANA, 8, target=target, pool_dice=2).answer("defend", 0).answer("resist", 2)
    assert (card.number("power"), target.boxes) == (10, (6, 0))


@pytest.mark.rule("SR3-MEL-2")
def test_reach_helps_whoever_has_it_and_can_hinder_the_foe_instead(sr3):
    armed, bare = fencer(sr3), boxer(sr3)
    assert tn(armed.preview(KATANA, target=bare, reach="foe")) == 4
    assert tn(armed.start(KATANA, 1, target=bare, reach="foe").preview("defend")) == 5
    assert tn(bare.preview(FISTS, target=armed)) == 4
    assert tn(bare.start(FISTS, 1, target=armed).preview("defend")) == 3


@pytest.mark.rule("SR3-MEL-2")
def test_the_modifiers_of_a_blow(sr3):
    attacker = boxer(sr3)
    cases = ({"position": "on"}, {"prone": "on"}, {"more_targets": 1}, {"called": "on"}, {"friends": -4})
    assert [tn(attacker.preview(FISTS, **case)) for case in cases] == [3, 2, 6, 8, 8]
    assert "4" in attacker.refused(FISTS, friends=5)


@pytest.mark.rule("SR3-MEL-3")
def test_the_damage_of_each_weapon(sr3):
    fighter = person(sr3, None, *map(weapon, ("Knife", "Club", "Sword", "Katana")), implant("Spur"))
    cards = [fighter.start(f"attack:{name}") for name in ("", "Knife", "Spur", "Club", "Sword", "Katana")]
    stun = ["Stun" in str(card.line("level", "number").label) for card in cards]
    assert [f"{card.number('power')}{card.shown('level')[0]}" for card in cards] == ["4M", "4L", "4M", "5M", "6M", "7M"]
    assert stun == [True, False, False, True, False, False]


@pytest.mark.rule("SR3-MEL-4")
def test_full_defence_takes_no_pool_and_deals_no_damage(sr3):
    attacker, target = fencer(sr3), boxer(sr3)
    card = attacker.start(KATANA, 1, target=target).answer("defend", 4, full_defence="on", pool_dice=2)
    assert ("A miss" in card.notes, card.prompts, attacker.boxes, left(target)) == (True, [], (0, 0), 6)


@pytest.mark.rule("SR3-MEL-4")
@pytest.mark.parametrize(("dodge", "boxes"), [(0, 6), (1, 3), (3, 0)])
def test_after_full_defence_a_dodge_cancels_net_successes(sr3, dodge, boxes):
    target = boxer(sr3)
    card = fencer(sr3).start(KATANA, 3, target=target).answer("defend", 1, full_defence="on")
    card.answer("dodge", dodge, pool_dice=3)
    if boxes:
        card.answer("resist", 0)
    assert (target.boxes, left(target), card.prompts) == ((boxes, 0), 3, [])


@pytest.mark.rule("SR3-MEL-1")
def test_someone_who_is_out_cold_does_not_fight_back(sr3):
    assert fencer(sr3).start(KATANA, 1, target=boxer(sr3, damage={"stun": 10})).prompts == ["resist"]


@pytest.mark.rule("HR-25", "SR3-MEL-2")
@pytest.mark.parametrize(
    ("is_on", "friends", "numbers"), [(False, -1, [5, 3]), (True, -1, [4, 4]), (False, 1, [3, 5]), (True, 1, [3, 5])]
)
def test_friends_in_a_melee(sr3, is_on, friends, numbers):
    named, attacker = switched(sr3, "melee-friends-split", is_on), boxer(sr3)
    card = attacker.start(FISTS, 1, target=boxer(sr3), friends=friends)
    tests = attacker.preview(FISTS, friends=friends), card.preview("defend")
    assert [tn(test) for test in tests] == numbers
    assert [in_test(test) for test in tests] == [named if friends < 0 else set()] * 2


def test_an_automatic_npc_fights_back_with_its_pool(sr3):
    attacker, npc = fencer(sr3), boxer(sr3, automatic=True)
    sr3.script += [4, 4, 4, 2, 2, 2]
    attacker.start(KATANA, 1, target=npc).answer("resist", 0)
    assert (attacker.boxes, left(npc), sr3.script) == ((0, 6), 4, [])
