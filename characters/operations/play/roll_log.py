"""Writes a roll, or a change to one, into the log."""

from typing import Any

from characters.models import Audience, Event, EventKind, Roll
from characters.operations.base import Operation
from characters.play.offers import with_offers
from characters.storage.store import Runner, load_runner
from rules.engine.base.text import Label, dotted, msg
from rules.engine.dice.rolls import PreparedTest, Result


def runner_of(roll: Roll) -> Runner | None:
    """The runner who made the roll. None for a free roll, or if the runner has left the table."""
    character = roll.character
    return load_runner(character) if character and character.table_id == roll.table_id else None


def after_paying(runner: Runner, test: PreparedTest) -> Runner:
    build = runner.sheet.after_rolling(test)
    return runner if build is runner.build else Runner(runner.character, build)


def log_roll(
    operation: Operation,
    roll: Roll,
    kind: EventKind,
    summary: Label,
    runner: Runner | None = None,
    after: Runner | None = None,
    data: dict[str, Any] | None = None,
) -> Event:
    """Records the roll and its cost. A hidden roll that changes others' pages gets a second event, with no result."""
    if roll.card and runner and after:
        return operation.commit(
            runner, after.build, kind, summary, audience=roll.audience, roll=roll, card=roll.card, data=data
        )
    if kind != EventKind.ROLL and not roll.character:
        summary = dotted(roll.who, summary)
    costs = bool(runner and after and after.build != runner.build)
    if runner and after and costs and roll.audience == Audience.TABLE:
        return operation.commit(runner, after.build, kind, summary, audience=roll.audience, roll=roll, data=data)
    event = operation.record(kind, summary, roll.character, audience=roll.audience, roll=roll, data=data)
    trace = msg("Made a hidden roll") if kind == EventKind.ROLL else msg("A hidden roll was changed")
    if runner and after and costs:
        operation.commit(runner, after.build, EventKind.HIDDEN_ROLL, trace)
    elif _changes_unseen(roll, by_gm=operation.is_gm):
        operation.record(EventKind.HIDDEN_ROLL, trace, roll.character, audience=Audience.PRIVATE)
    return event


def _changes_unseen(roll: Roll, *, by_gm: bool) -> bool:
    """Whether the runner's player cannot see the roll, yet needs a redraw: it was blind, or it answers an open test."""
    if roll.audience == Audience.GM:
        return bool(roll.open_test_id) or not by_gm
    is_own = roll.character is not None and roll.character.controller_id == roll.roller_id
    return roll.audience == Audience.PRIVATE and bool(roll.open_test_id) and not is_own


def rewrite(
    operation: Operation,
    roll: Roll,
    result: Result,
    summary: Label,
    runner: Runner | None,
    after: Runner | None,
    kind: EventKind = EventKind.ROLL_CHANGE,
) -> Event:
    before = roll.stored
    roll.set_result(with_offers(roll, result, after))
    roll.save(update_fields=["stored", "stored_costs", "voided"])
    return log_roll(operation, roll, kind, summary, runner, after, {"before": before, "after": roll.stored})
