"""Keys of play state, and those that the game systems declare."""

import pkgutil
from dataclasses import replace
from importlib import import_module

import pytest

import campaigns
import characters
import rules
import transfers
from rules.engine.character.build import Build
from rules.engine.character.state import (
    CountKey,
    FacesKey,
    FlagKey,
    KeyFamily,
    NumberKey,
    NumbersKey,
    StateKeys,
    TextKey,
    Until,
    declared_in,
    with_state,
)
from rules.systems import SYSTEMS

BLANK = Build("sra", "human")
ROUNDS, PRONE = CountKey("rounds", Until.NEXT_TURN), FlagKey("prone")
HEAT, FRIENDS = CountKey("heat", secret=True), NumbersKey("friends", local=True)
LOAD = KeyFamily(TextKey("load:", Until.FIGHT_ENDS))
KEYS = StateKeys([ROUNDS, PRONE, HEAT, FRIENDS, LOAD])
EACH = {"rounds": 3, "prone": True, "heat": 9, "friends": "4 12", "load:gun": "gel", "odd": 1, "gm.odd": 2}
each_system = pytest.mark.parametrize("system", SYSTEMS)


def holding(state):
    return replace(BLANK, state=state)


def patterns(system):
    return [getattr(each, "pattern", each) for each in SYSTEMS[system].fighting.state_keys.declarations]


@pytest.mark.parametrize(
    ("key", "value", "stored", "empty"),
    [
        (PRONE, True, True, False),
        (ROUNDS, 3, 3, 0),
        (NumberKey("by", least=None), -2, -2, 0),
        (LOAD["gun"], "gel", "gel", ""),
        (FRIENDS, [4, 12], "4 12", []),
        (FacesKey("faces"), [6, 1, 1], "611", []),
    ],
)
def test_a_value_is_stored_plainly_and_an_empty_one_not_at_all(key, value, stored, empty):
    build = key.set(BLANK, value)
    assert build.state == {key.name: stored}
    assert key.of(build) == value
    assert key.set(build, empty).state == {}
    assert key.of(BLANK) == empty


@pytest.mark.parametrize(
    ("key", "stored"),
    [
        (PRONE, "no"),
        (PRONE, 1),
        (ROUNDS, "3"),
        (ROUNDS, True),
        (ROUNDS, -1),
        (NumberKey("colour", most=3), 4),
        (LOAD["gun"], 7),
        (FRIENDS, "4 x"),
        (FRIENDS, "²"),
        (FRIENDS, True),
        (FacesKey("faces"), "70"),
    ],
)
def test_a_value_of_the_wrong_type_reads_as_empty(key, stored):
    assert not key.accepts(stored)
    assert key.of(holding({key.name: stored})) == key.of(BLANK)


def test_a_list_of_one_may_have_been_stored_as_a_number():
    assert FRIENDS.of(holding({"friends": 12})) == [12]


def test_a_count_stops_at_zero():
    assert ROUNDS.raised(ROUNDS.raised(BLANK, 2), 3).state == {"rounds": 5}
    assert ROUNDS.raised(holding({"rounds": 2}), -3).state == {}


def test_a_family_lists_its_members_by_argument():
    build = with_state(holding(EACH), LOAD["bow"].to("arrows"))
    assert {which: key.of(build) for which, key in LOAD.members(build).items()} == {"gun": "gel", "bow": "arrows"}


def test_what_is_dropped_follows_the_declarations():
    def dropped(build):
        return EACH.keys() - build.state.keys()

    build = holding(EACH)
    assert dropped(KEYS.expired(build, Until.NEXT_TURN)) == {"rounds"}
    assert dropped(KEYS.expired(build, Until.NEXT_PASS, Until.FIGHT_ENDS)) == {"load:gun"}
    assert dropped(KEYS.without_local(build)) == {"friends"}
    assert dropped(KEYS.without_secrets(build)) == {"heat", "odd", "gm.odd"}
    assert dropped(KEYS.for_another_gm(build)) == {"heat", "gm.odd"}


@pytest.mark.parametrize(
    "other", [FlagKey("rounds"), TextKey("load:bow"), KeyFamily(FlagKey("pro")), KeyFamily(TextKey("load:"))]
)
def test_two_declarations_of_one_name_are_refused(other):
    with pytest.raises(ValueError, match="Two declarations"):
        StateKeys([*KEYS.declarations, other])


def test_every_declaration_reaches_a_game_system():
    gathered = {id(each) for system in SYSTEMS.values() for each in system.fighting.state_keys.declarations}
    for package in (rules, characters, campaigns, transfers):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            assert [each for each in declared_in(import_module(module.name)) if id(each) not in gathered] == []


@each_system
def test_a_name_tells_the_truth_about_its_key(system):
    lifetimes = {"pass": Until.NEXT_PASS, "phase": Until.PHASE_ENDS, "turn": Until.NEXT_TURN}
    lifetimes |= {"fight": Until.FIGHT_ENDS, "matrix": Until.DISCONNECTED}
    for key in patterns(system):
        start = key.name.partition(".")[0]
        assert key.until == lifetimes.get(start, key.until), key
        assert key.secret == (start == "gm"), key
        assert key.local or start != "others", key
