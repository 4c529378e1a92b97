"""Rolls happen here, on the server. The pool comes from the stored character, never from the browser."""

from dataclasses import replace
from random import Random

from characters.access import Right
from characters.models import Audience, Event, EventKind, Reveal, Roll
from characters.operations.base import Operation, character_operation, table_operation
from characters.operations.play import open_tests
from characters.operations.play.roll_costs import note_cost
from characters.operations.play.roll_log import after_paying, log_roll
from characters.play.offers import with_offers
from characters.play.prepared_rolls import PreparedRoll, prepare_roll, why_not_joined
from characters.play.requests import RollRequest
from characters.storage.store import Runner
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Answers, read_fields
from rules.engine.base.parsing import read_name
from rules.engine.base.text import msg
from rules.engine.dice import sources
from rules.engine.play.rolling import roll


@character_operation(Right.PLAY)
def roll_test(operation: Operation, runner: Runner, request: RollRequest, source: Random) -> Event:
    return _roll(operation, runner, request, source)


@table_operation(gm=False)
def roll_free(operation: Operation, request: RollRequest, source: Random) -> Event:
    return _roll(operation, None, request, source)


def _roll(operation: Operation, runner: Runner | None, request: RollRequest, source: Random) -> Event:
    character = runner.character if runner else None
    prepared = prepare_roll(operation.table, runner, request)
    if prepared.joins and (
        refusal := why_not_joined(prepared.joins, character.pk if character else None, is_gm=operation.is_gm)
    ):
        raise refusal
    if character and character.reveal == Reveal.HIDDEN and prepared.audience == Audience.TABLE:
        raise RuleError(msg("Everyone would see who rolled, and this NPC is hidden. Show its name, or roll freely."))
    if prepared.is_blind_request and not operation.is_gm:
        _check_blind(prepared, request.dice)
    if prepared.only_calls_for_help:
        open_test = open_tests.start(operation, character, prepared)
        summary = msg("Calls for help with %(name)s", name=open_test.name)
        return operation.record(EventKind.OPEN_TEST, summary, character)
    result = roll(operation.table.system.rolling, prepared.test, request.dice, source)
    paid = after_paying(runner, prepared.test) if runner else None
    stored = Roll(
        table=operation.table,
        roller=operation.user,
        character=character,
        who=prepared.who or operation.user.username,
        audience=prepared.audience,
        open_test=open_tests.start(operation, character, prepared) if prepared.starts else prepared.joins,
        part=prepared.part or "",
    )
    stored.set_result(with_offers(stored, replace(result, options=prepared.kept_options), paid))
    if runner and paid:
        note_cost(operation, stored, runner, paid.build)
    stored.save()
    event = log_roll(operation, stored, EventKind.ROLL, prepared.test.name, runner, paid)
    open_tests.update_open_test(operation, stored)
    return event


def _check_blind(prepared: PreparedRoll, typed_dice: str) -> None:
    """Refuses a blind roll without details, since the usual messages would reveal the GM's modifier."""
    if typed_dice.strip():
        raise RuleError(msg("Only the GM can enter real dice for a blind request."), sources.FIELD)
    if prepared.test.barred:
        raise RuleError(msg("This cannot be rolled as it stands. Ask the GM."))


@character_operation(Right.RULE)
def grant_without_roll(operation: Operation, runner: Runner, request: RollRequest) -> Event:
    prepared = prepare_roll(operation.table, runner, request)
    test = runner.system.rolling.prepare(runner.sheet, prepared.test.key, {})
    if not test.may_skip_roll:
        raise RuleError(msg("This runner is not skilled enough to do that without a roll."))
    summary = msg("%(name)s: succeeds without a roll", name=test.name)
    return operation.record(EventKind.GRANTED, summary, runner.character, audience=prepared.audience)


@character_operation(Right.PLAY)
def declare_spend(operation: Operation, runner: Runner, key: str, answers: Answers) -> Event:
    offered = {declaration.spend.key: declaration for declaration in runner.system.rolling.declarations(runner.sheet)}
    declaration = read_name(key, offered, msg("spend"))
    build, summary = runner.system.rolling.declared(runner.sheet, declaration, read_fields(declaration.fields, answers))
    return operation.commit(runner, build, EventKind.SPEND, summary)
