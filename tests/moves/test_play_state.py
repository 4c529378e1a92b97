"""What becomes of play state in a file, at another table and on a player's page."""

import pytest

from characters.models import Character
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.character.state import KeyFamily
from rules.engine.play.turns import score_of
from rules.files.character.reading import read_character
from rules.files.character.writing import write_character
from rules.systems import SYSTEMS
from tests.moves.people import decker
from tests.moves.sr3.matrix import harness as matrix
from tests.moves.sr3.people import person
from tests.rules.helpers import HEADER

UNDECLARED = {"turn.odd": 1, "gm.odd": 2}


def plant(runner, state):
    Character.objects.filter(pk=runner.pk).update(state=state)


def exported(reader, runner):
    return reader.get("transfers:export", runner).json().get("state", {})


def test_what_is_saved_is_checked_against_the_declarations(sr5, state_faults):
    row = Character.objects.get(pk=decker(sr5).pk)
    row.state = {"mode": "hot", "turn.odd": 1, "turn.spent": "5"}
    row.save()
    assert state_faults == {"turn.odd", "turn.spent"}
    state_faults.clear()


def test_an_undeclared_key_outlasts_a_fight_and_only_the_gm_sees_it(sr5, state_faults):
    runner = decker(sr5)
    plant(runner, UNDECLARED)
    sr5.fight(runner)
    sr5.gm.do("campaigns:end_fight", sr5.row)
    assert exported(sr5.gm, runner) == UNDECLARED
    assert exported(sr5.player, runner) == {}
    sr5.player.do("withdraw", runner)
    assert runner.state == {"turn.odd": 1}
    state_faults.clear()


def test_marks_on_a_character_stay_at_its_table(sr5):
    runner = decker(sr5)
    on_a_device = {"matrix.marks:Door": 1}
    plant(runner, on_a_device | {"matrix.marks#7": 2, "matrix.marked#7": 1, "matrix.name#7": "Spy", "fight.aim": "7"})
    assert exported(sr5.gm, runner) == on_a_device
    sr5.player.do("withdraw", runner)
    assert runner.state == on_a_device


def test_a_decker_who_leaves_the_table_leaves_its_host(sr3):
    runner, _ = matrix.inside(sr3)
    sr3.player.do("withdraw", runner)
    assert runner.state == {}


def test_turns_of_bleeding_are_not_carried_into_the_next_fight(sr3):
    runner = person(sr3)
    plant(runner, {"bled": 2, "turn.passes": 0})
    sr3.player.do("archive", runner)
    assert runner.state == {}


def test_undoing_a_disconnection_does_not_add_two_hosts_ids(sr3):
    runner, first, second = matrix.decker(sr3), matrix.add_host(sr3), matrix.add_host(sr3, name="Annex")
    runner.start("connect", host=first, link="cable")
    leaving = runner.start("jack-out")
    runner.start("connect", host=second, link="cable")
    leaving.undo("left")
    assert runner.state["matrix.host"] == second.pk


def test_a_row_with_a_value_of_the_wrong_type_opens_and_exports(sr3):
    runner = person(sr3)
    plant(runner, {"mode": 3, "dodge_dice": "many", "stable": True})
    assert runner.groups
    assert exported(sr3.player, runner) == {"stable": True}


@pytest.mark.parametrize(
    "state", [{"dodge_dice": "x"}, {"others.guarded": "Ann"}, {"fired:p1": -1}, {"ic.colour": 1000}, {"stable": "x"}]
)
def test_a_file_s_value_of_the_wrong_type_is_refused_by_name(state):
    with pytest.raises(RuleError, match=f"state: {next(iter(state))}: This is not what play leaves"):
        read_character(HEADER | {"system": "sr3", "state": state})


@pytest.mark.parametrize("exported", [False, True])
def test_a_file_may_write_its_state_as_people_type_it(exported):
    state = {"dodge_dice": "2", "fired:p1": 3.0, "stable": "yes"}
    loaded = read_character(HEADER | {"system": "sr3", "exported": exported, "state": state})
    assert repr(loaded.build.state) == repr({"dodge_dice": 2, "fired:p1": 3, "stable": True})


def test_an_earlier_export_opens_without_its_values_of_the_wrong_type():
    state = {"dodge_dice": "x", "fired:p1": -1, "treated": 7, "stable": True, "unheard_of": 3}
    loaded = read_character(HEADER | {"system": "sr3", "exported": True, "state": state})
    assert loaded.build.state == {"stable": True, "unheard_of": 3}


@pytest.mark.parametrize("key", SYSTEMS)
def test_no_value_in_a_file_crashes_a_sheet(key):
    system = SYSTEMS[key]
    file = {name: value for name, value in system.content.archetypes["decker"].items() if name != "pinned"}
    file = write_character(read_character(file))
    keys = [each["p1"] if isinstance(each, KeyFamily) else each for each in system.fighting.state_keys.declarations]
    for value in (True, 3, limits.ID, -1, "x", "1 2", "66"):
        state = {each.name: value for each in keys if each.accepts(value)}
        state |= {needed.name: "1" for each in keys if each.name in state for needed in each.needs}
        loaded = read_character(file | {"state": state})
        sheet = system.sheet(loaded.build, loaded.rules)
        assert system.fighting.moves(sheet)
        score_of(sheet.build, system.fighting.initiative(sheet))


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_secret_changes_nothing_that_a_player_is_shown_of_the_moves(key):
    system = SYSTEMS[key]
    loaded = read_character(system.content.archetypes["decker"])

    def shown(build):
        return [(group.moves, group.status) for group in system.fighting.moves(system.sheet(build, loaded.rules))]

    keys = [each["1"] if isinstance(each, KeyFamily) else each for each in system.fighting.state_keys.declarations]
    secrets = [each for each in keys if each.secret]
    assert secrets
    for secret in secrets:
        assert shown(secret.set(loaded.build, 17 if secret.accepts(17) else True)) == shown(loaded.build)
