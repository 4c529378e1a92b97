"""Starting, updating, pausing and ending the tests that gather several rolls."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from characters.models import Character, Event, EventKind, OpenTest, Part, Roll, TestState
from characters.operations.base import Operation, table_operation
from characters.operations.play.roll_log import rewrite, runner_of
from characters.play.prepared_rolls import PreparedRoll, joint_of
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, msg, plural, qualified, stored_label, titled
from rules.engine.dice.joint import Mode

LIVE = (TestState.OPEN, TestState.PAUSED)


def check_room(operation: Operation) -> None:
    if operation.table.open_tests.filter(state__in=LIVE).count() >= limits.OPEN_TESTS:
        raise RuleError(msg("A table can have %(most)s tests under way. End one first.", most=limits.OPEN_TESTS))


def start(operation: Operation, leader: Character | None, prepared: PreparedRoll) -> OpenTest:
    check_room(operation)
    if prepared.only_calls_for_help and prepared.test.spend:
        raise RuleError(msg("Choose your spend when you roll, after your helpers."), "spend")
    return OpenTest.objects.create(
        table=operation.table,
        mode=str(prepared.starts),
        test=prepared.test.key,
        shared_test=prepared.test.shared_key,
        stored_name=stored_label(prepared.test.name),
        opened_by=operation.user,
        leader=leader,
        leader_name=prepared.who or operation.user.username,
        asked=prepared.opponents,
        leader_options=prepared.kept_options,
        values=prepared.joint.settings if prepared.joint else {},
    )


def update_open_test(operation: Operation, changed: Roll) -> None:
    """Brings a roll's open test up to date, after that roll was made, amended or voided."""
    if not changed.open_test_id:
        return
    test = OpenTest.objects.prefetch_related("rolls").get(pk=changed.open_test_id)
    rolls = test.counted_rolls
    match test.mode:
        case Mode.OPPOSED:
            _judge_sides(operation, rolls)
            done = len(rolls) == 2
        case Mode.TEAM:
            done = any(roll.part == Part.LEAD for roll in rolls)
            for helper in (roll for roll in rolls if done and roll.part == Part.HELP and roll.result.offers):
                rewrite(operation, helper, helper.result, msg("The leader has rolled"), None, None, EventKind.SYNC)
        case Mode.EXTENDED:
            done = _report_progress(operation, test)
        case _:
            done = {roll.character_id for roll in rolls} >= set(test.asked)
    if test.state != TestState.ENDED and done != (test.state == TestState.DONE):
        test.state = TestState.DONE if done else TestState.OPEN
        test.save(update_fields=["state"])
    # The caller goes on to show its own copy of the roll.
    changed.set_result(next((roll.result for roll in rolls if roll == changed), changed.result))


def _judge_sides(operation: Operation, sides: list[Roll]) -> None:
    system = operation.table.system
    # Twice over, since a side that stops winning loses its critical's hits, which the other was judged against.
    for side in sides * 2:
        other = next((roll for roll in sides if roll is not side), None)
        judged = system.rolling.opposed(side.result, other.result if other else None)
        if judged.outcome != side.result.outcome:
            runner = runner_of(side)
            summary = titled(judged.test.name, judged.outcome.tags[0].label)
            turned = judged.outcome.tags[0] != side.result.outcome.tags[0]
            rewrite(
                operation, side, judged, summary, runner, runner, EventKind.ROLL_CHANGE if turned else EventKind.SYNC
            )


def _report_progress(operation: Operation, test: OpenTest) -> bool:
    progress = operation.table.system.rolling.progress(joint_of(test))
    summary: Label = plural(
        "%(name)s: %(reached)s of %(needed)s hits after %(count)s roll",
        "%(name)s: %(reached)s of %(needed)s hits after %(count)s rolls",
        len(test.counted_rolls),
        name=test.name,
        reached=progress.reached,
        needed=progress.needed,
    )
    summary = qualified(summary, progress.time)
    if progress.failure:
        summary = msg("%(progress)s. It fails: %(cause)s.", progress=summary, cause=progress.failure)
    elif progress.is_done:
        summary = msg("%(progress)s. Done!", progress=summary)
    operation.record(EventKind.PROGRESS, summary, test.leader)
    return progress.is_done


@table_operation(gm=False)
def set_state(operation: Operation, test_id: int, state: str) -> Event | None:
    test = operation.table.open_tests.select_related("leader").filter(pk=test_id).first()
    if not test or test.state == TestState.ENDED:
        raise RuleError(msg("That test is over."))
    if not operation.is_gm and operation.user.pk not in (test.opened_by_id, test.leader and test.leader.controller_id):
        raise PermissionDenied(_("That is another player's test."))
    summaries: dict[str, Label] = {TestState.ENDED: msg("Ended %(name)s", name=test.name)}
    if test.mode == Mode.EXTENDED and test.state in LIVE:
        summaries[TestState.PAUSED] = msg("Paused %(name)s", name=test.name)
        summaries[TestState.OPEN] = msg("Resumed %(name)s", name=test.name)
    if state not in summaries:
        raise RuleError(msg("Only an extended test that is under way can be paused or resumed."))
    if state == test.state:
        return None
    test.state = state
    test.save(update_fields=["state"])
    return operation.record(EventKind.OPEN_TEST, summaries[state], test.leader)
