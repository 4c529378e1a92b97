"""Rolls happen here, on the server. The pool comes from the stored character, never from the browser."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from characters.access import Right
from characters.attempts import Attempt, attempt_from, why_not_joined
from characters.models import Audience, Event, Reveal, Roll
from characters.offers import with_offers
from characters.operations import open_tests
from characters.operations.base import Operation, character_operation, table_operation
from characters.operations.cards import take_step
from characters.operations.roll_costs import note_cost
from characters.operations.roll_log import after_paying, log_roll
from characters.playing import is_a_step
from characters.store import Runner
from rules.core import dice
from rules.core.errors import RuleError
from rules.core.fields import read_fields
from rules.core.system import roll
from rules.core.text import msg
from rules.core.typed import read_name


@character_operation(Right.PLAY)
def roll_test(operation: Operation, runner: Runner, typed: Mapping[str, object], source: Random) -> Event:
    return (take_step if is_a_step(typed) else _roll)(operation, runner, typed, source)


@table_operation(gm=False)
def roll_free(operation: Operation, typed: Mapping[str, object], source: Random) -> Event:
    return _roll(operation, None, typed, source)


def _roll(operation: Operation, runner: Runner | None, typed: Mapping[str, object], source: Random) -> Event:
    character = runner.character if runner else None
    attempt = attempt_from(operation.table, runner, typed)
    if attempt.joins and (
        refusal := why_not_joined(attempt.joins, character.pk if character else None, is_gm=operation.is_gm)
    ):
        raise refusal
    if character and character.reveal == Reveal.HIDDEN and attempt.audience == Audience.TABLE:
        raise RuleError(msg("Everyone would see who rolled, and this NPC is hidden. Show its name, or roll freely."))
    if attempt.is_blind_request and not operation.is_gm:
        _check_blind(attempt, typed)
    if attempt.only_calls_for_help:
        open_test = open_tests.start(operation, character, attempt)
        summary = msg("Calls for help with %(name)s", name=open_test.name)
        return operation.record(open_tests.KIND, summary, character)
    result = roll(operation.table.system, attempt.test, str(typed.get(dice.FIELD, "")), source)
    paid = after_paying(runner, attempt.test) if runner else None
    stored = Roll(
        table=operation.table,
        roller=operation.user,
        character=character,
        who=attempt.who or operation.user.username,
        audience=attempt.audience,
        open_test=open_tests.start(operation, character, attempt) if attempt.starts else attempt.joins,
        part=attempt.part or "",
    )
    stored.set_result(with_offers(stored, replace(result, options=attempt.kept_options), paid))
    if runner and paid:
        note_cost(operation, stored, runner, paid.build)
    stored.save()
    event = log_roll(operation, stored, "roll", attempt.test.name, runner, paid)
    open_tests.settle(operation, stored)
    return event


def _check_blind(attempt: Attempt, typed: Mapping[str, object]) -> None:
    """The usual refusals would tell the size of the pool, and so the GM's modifier."""
    if str(typed.get(dice.FIELD, "")).strip():
        raise RuleError(msg("Only the GM can enter real dice for a blind request."), dice.FIELD)
    if attempt.test.barred:
        raise RuleError(msg("This cannot be rolled as it stands. Ask the GM."))


@character_operation(Right.RULE)
def grant_without_roll(operation: Operation, runner: Runner, typed: Mapping[str, object]) -> Event:
    attempt = attempt_from(operation.table, runner, typed)
    test = runner.system.prepare(runner.sheet, attempt.test.key, {})
    if not test.may_skip_roll:
        raise RuleError(msg("This runner is not skilled enough to do that without a roll."))
    summary = msg("%(name)s: succeeds without a roll", name=test.name)
    return operation.record("granted", summary, runner.character, audience=attempt.audience)


@character_operation(Right.PLAY)
def declare_spend(operation: Operation, runner: Runner, key: str, typed: Mapping[str, object]) -> Event:
    offered = {declaration.spend.key: declaration for declaration in runner.system.declarations(runner.sheet)}
    declaration = read_name(key, offered, msg("spend"))
    build, summary = runner.system.declared(runner.sheet, declaration, read_fields(declaration.fields, typed))
    return operation.commit(runner, build, "spend", summary, audience=Audience.TABLE)
