"""Each SR3 move against each state that its actor or its target can be in."""

import pytest

from rules.sr3.settings.house_rules import PRESETS
from tests.moves.harness import Fighter
from tests.moves.people import weapon
from tests.moves.sr3.matrix.harness import add_host, decker, faces, facing, log_on, moves, operate, simplify
from tests.moves.sr3.people import PISTOL, driver, gunner, in_order, left, mage, near, person
from tests.rules.helpers import own, stock

GRENADE, MEDKIT = "attack:Offensive grenade", stock("gear", "Medkit")
STATES = {
    "unhurt": {},
    "wounded": {"damage": {"physical": 3}},
    "unconscious": {"damage": {"stun": 10}},
    "dying": {"damage": {"physical": 10}},
    "stable": {"damage": {"physical": 10}, "state": {"stable": True}, "exported": True},
    "dead": {"damage": {"physical": 15}},
}
DOWN = ("unconscious", "dying", "stable", "dead")
SPELLS = ("Manabolt", "Fireball", "Heal", "Armor", "Confusion")


def able(table, *things, **keys):
    """It has each move that is made in the flesh."""
    skills = ("Pistols", "Throwing Weapons", "Unarmed Combat", "Sorcery", "Biotech", "Car", "Small Unit Tactics")
    car = own("vehicle", "Car", stats={"skill_key": "car", "handling": "4", "speed": "120", "body": "3"})
    spells = (stock("spell", name, rating=4) for name in SPELLS)
    gear = (weapon("Ares Predator"), weapon("Offensive grenade"), MEDKIT, car, *spells, *things)
    runner = person(table, dict.fromkeys((*skills, "Electronics"), 4), *gear, choices={"talent": "magician"}, **keys)
    runner.person = table.gm
    return runner


def long_list(table):
    for key, value in next(each.values for each in PRESETS if each.key == "long-list").items():
        table.house_rule(key, value)


def asked_of(card, fighter):
    """Fails each step that waits for it, and names them."""
    steps = []
    while line := next((line for line in card.row.state.awaited if line.who == fighter.pk), None):
        steps.append(line.key.rpartition(".")[2])
        more = {"pool_dice": 1} if steps[-1] == "dodge" else {}
        card.answer(line.key, faces(0, card.preview(line.key, **more).dice), **more)
    return [step for step in steps if step != "lasting"]


# The move, how it is aimed, and what it asks of a target who is up, of one who is down, and of one who is dead.
AIMED = {
    "shot": (PISTOL, "target", ["dodge", "resist"], ["resist"], []),
    "melee": ("attack:", "target", ["defend", "resist"], ["resist"], []),
    "grenade": (GRENADE, 0, ["dodge", "resist"], ["resist"], []),
    "direct spell": ("cast:Manabolt", "target", ["resist"], ["resist"], []),
    "elemental spell": ("cast:Fireball", "on", ["dodge", "resist"], ["resist"], []),
    "illusion": ("cast:Confusion", "target", ["resist"], ["resist"], []),
    "running down": ("run-down:Car", "target", ["notice", "dodge", "resist"], ["resist"], []),
    "chase": ("chase:Car", "target", ["oppose"], [], []),
}


def aim(how, target):
    return {"target": target} if how == "target" else near(target, metres=how)


@pytest.mark.rule("SR3-DMG-1", "SR3-DMG-2", "SR3-POOL-1")
@pytest.mark.parametrize("name", AIMED)
def test_what_each_move_asks_of_a_target_in_each_state(sr3, name):
    long_list(sr3)
    move, how, *expected = AIMED[name]
    for state, keys in STATES.items():
        actor, target = able(sr3), driver(sr3, **keys)
        boxes = target.boxes
        sr3.script[:] = [1, 1]
        card = actor.start(move, faces(2, actor.preview(move, **aim(how, target)).dice), **aim(how, target))
        if state in DOWN and "resist" in card.prompts:
            assert card.preview("resist", pool_dice=2).dice == 4, state
        assert asked_of(card, target) == expected[(state in DOWN) + (state == "dead")], state
        if state in DOWN:
            assert left(target) == 6, state
        if state == "dead":
            assert (target.boxes, target.owned("effect")) == (boxes, [])


# The move, how it is aimed, and the states of a patient that it refuses.
CARE = {
    "first aid": ("first-aid", {"unhurt", "unconscious", "stable", "dead"}),
    "healing spell": ("cast:Heal", {"unhurt", "unconscious", "dead"}),
    "helpful spell": ("cast:Armor", {"dead"}),
    "confusion": ("confusion", {"dead"}),
}


@pytest.mark.rule("SR3-DMG-2", "SR3-DMG-5")
@pytest.mark.parametrize("name", CARE)
def test_whom_each_move_can_do_nothing_for(sr3, name):
    actor, (move, refused) = able(sr3), CARE[name]
    patients = {state: person(sr3, **keys) for state, keys in STATES.items()}
    assert {state for state, patient in patients.items() if actor.preview(move, target=patient).barred} == refused


@pytest.mark.rule("SR3-DMG-5")
def test_first_aid_reaches_someone_who_has_left_the_fight(sr3):
    medic, patient = able(sr3), person(sr3, BOD=9, damage={"physical": 10})
    in_order(sr3, medic)
    medic.start("first-aid", faces(1, 4), target=patient)
    assert str(patient.sheet.condition) == "Stabilized"


@pytest.mark.rule("HR-04")
def test_tactics_speed_up_only_those_who_can_hear_them(sr3):
    team = {state: person(sr3, **keys) for state, keys in STATES.items() if state not in ("wounded", "stable")}
    able(sr3).start("tactics", 4, **near(*team.values()))
    assert [state for state, each in team.items() if each.owned("effect")] == ["unhurt"]


def warned(runner):
    """Of each move that it is offered, whether that says that it cannot act."""
    runner.person = runner.table.gm
    keys = [each.key for group in runner.groups.values() for row in group.moves for each in (row, *row.also)]
    return {key: any("cannot normally act" in str(note) for note in runner.preview(key).notes) for key in keys}


@pytest.mark.rule("SR3-DMG-1")
@pytest.mark.parametrize("state", ["unhurt", "unconscious", "dead"])
@pytest.mark.parametrize("house_rules", [False, True])
def test_every_move_warns_an_actor_who_is_down(sr3, state, house_rules):
    if house_rules:
        long_list(sr3)
        simplify(sr3)
    gear = stock("gear", "Remote-control deck", rating=4), stock("gear", "Broadcast decryption", rating=4)
    runners, host = [able(sr3, *gear), *(decker(sr3) for _ in range(3))], add_host(sr3)
    runners[2].start("connect", host=host)
    log_on(runners[3], add_host(sr3, **{"method": "steps"} if house_rules else {}))
    for runner in runners:
        for track, boxes in STATES[state].get("damage", {}).items():
            runner.hurt(track, boxes)
        assert set(warned(runner).values()) == {state in DOWN}


def test_crashed_ic_and_a_decker_who_has_logged_off_have_no_moves_in_the_host(sr3):
    runner, _, killer = facing(sr3, "Killer-6")
    operate(runner, "logoff", 6, 0)
    assert (moves(runner), "No hostile icon" in killer.refused("ic-attack")) == ({"connect", "load"}, True)
    killer.hurt("physical", 10)
    assert killer.groups == {}


@pytest.mark.rule("SR3-RNG-5", "SR3-MEL-1", "SR3-MAG-5")
@pytest.mark.parametrize(
    ("move", "step", "answer"),
    [(PISTOL, "dodge", {"pool_dice": 3}), ("attack:", "defend", {"pool_dice": 3}), ("cast:Manabolt", "defence", {})],
)
def test_someone_who_goes_down_after_being_asked_does_not_defend(sr3, move, step, answer):
    actor, target = able(sr3), able(sr3)
    target.start("guard", sorcery=3 * (step == "defence"))
    card = actor.start(move, 2, target=target)
    target.hurt("stun", 10)
    card.answer(card.row.state.awaited[0].key, **answer)
    assert (len(card.lines("roll")), card.prompts[0], left(target)) == (1, "resist", 6)


@pytest.mark.rule("SR3-DMG-2", "SR3-DMG-5")
def test_only_new_physical_damage_undoes_first_aid(sr3):
    patient = person(sr3, **STATES["stable"])
    patient.hurt("stun", 10)
    assert str(patient.sheet.condition) == "Stabilized"
    patient.hurt("stun", 1)
    assert str(patient.sheet.condition) == "Dying"


@pytest.mark.rule("SR3-INIT-2")
def test_a_magician_who_is_knocked_out_is_back_in_the_body(sr3):
    magician = mage(sr3)
    magician.start("shift", place="astral")
    card = gunner(sr3).start(PISTOL, 4, target=magician)
    sr3.script[:] = [6, 6]
    asked_of(card, magician)
    assert (str(magician.sheet.condition), initiative(magician)) == ("Dying", 4 - 3)
    card.undo("harm")
    assert initiative(magician) == 24


def initiative(fighter: Fighter):
    return fighter.table.system.fighting.initiative(fighter.sheet).base.value


@pytest.mark.rule("SR3-INIT-2", "MAT-3")
def test_initiative_comes_from_where_the_runner_is_when_a_fight_is_over(sr3):
    magician, runner = mage(sr3), decker(sr3)
    log_on(runner, add_host(sr3))
    sr3.gm.do("campaigns:bring_in", sr3.row, runner=[magician.pk, runner.pk])
    for fighter, mode in ((magician, "astral"), (runner, "")):
        sr3.gm.do("campaigns:roll_initiative", fighter, dice="", mode=mode)
    assert (initiative(magician), initiative(runner)) == (24, 6)
    sr3.gm.do("campaigns:end_fight", sr3.row)
    assert (initiative(magician), initiative(runner)) == (4, 6)
    assert initiative(person(sr3, state={"mode": "astral"})) == 4


@pytest.mark.rule("SR3-MAG-1")
@pytest.mark.parametrize("holder", ["caster", "Sustaining focus"])
def test_a_magician_who_passes_out_stops_sustaining_but_a_focus_does_not(sr3, holder):
    caster, friend = able(sr3, stock("focus", "Sustaining focus", rating=4)), person(sr3)
    card = caster.start(
        "cast:Armor", faces(2, 4), target=friend, held_by=holder if holder == "caster" else caster.key(holder)
    )
    card.answer("drain.drain", faces(4, 4))
    assert len(friend.owned("effect")) == 1
    caster.hurt("stun", 10)
    assert len(friend.owned("effect")) == (holder != "caster")


@pytest.mark.rule("SR3-MAG-1")
def test_a_spell_takes_no_hold_once_drain_has_put_its_caster_down(sr3):
    caster, target = able(sr3, damage={"stun": 9}), person(sr3)
    card = caster.start("cast:Confusion", faces(2, 4), target=target).answer("drain.drain", faces(0, 4))
    card.answer("resist", 0)
    assert (caster.owned("effect"), target.owned("effect")) == ([], [])


def thrown_in_a_fight(table):
    thrower, guard, other = (
        gunner(table, weapon("Offensive grenade"), automatic=True),
        *(person(table, automatic=True) for _ in range(2)),
    )
    in_order(table, thrower, guard, other)
    table.script[:] = [1, 1, *[2] * 20]
    return thrower.start(GRENADE, 1, **near(guard, metres=0)), guard, other


@pytest.mark.rule("SR3-GRN-1")
def test_a_grenade_hurts_nobody_until_it_goes_off(sr3):
    card, guard, other = thrown_in_a_fight(sr3)
    assert (card.prompts, guard.boxes, left(guard)) == (["goes-off"], (0, 0), 6)
    card.answer("goes-off")
    assert (card.prompts, guard.boxes, other.boxes) == ([], (6, 0), (0, 0))
    card.void("attack")
    assert guard.boxes == (0, 0)


@pytest.mark.rule("SR3-GRN-1", "SR3-GRN-2")
def test_a_grenade_hits_whoever_is_near_when_it_goes_off(sr3):
    card, guard, other = thrown_in_a_fight(sr3)
    card.answer("goes-off", **near(guard, metres="clear-of-it"), **near(other, metres=3))
    assert (guard.boxes, other.boxes, card.number("power")) == ((0, 0), (6, 0), 7)


@pytest.mark.rule("SR3-DMG-1")
def test_stun_that_overflowed_goes_back_when_the_earlier_stun_is_undone(sr3):
    brawler, target = able(sr3), person(sr3, damage={"stun": 4})
    cards = [brawler.start("attack:", 2, target=target) for _ in range(2)]
    for card in cards:
        asked_of(card, target)
    assert target.boxes == (6, 10)
    cards[0].undo("harm")
    assert target.boxes == (0, 10)
    cards[1].correct("level", 1)
    assert target.boxes == (0, 5)
