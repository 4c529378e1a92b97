"""Taking a card's steps. Each plays the card again, and stores what has changed."""

from collections.abc import Callable, Mapping
from random import Random

from django.db.models import QuerySet

from characters.fighters import holding_the_phase
from characters.models import Audience, Card, Event, Part, Roll, Table
from characters.offers import with_offers
from characters.operations.base import SYNC, Operation
from characters.operations.roll_costs import with_costs
from characters.operations.roll_log import after_paying
from characters.playing import Stage, pending_from
from characters.store import Runner
from rules.core import dice, limits
from rules.core.cards import NOBODY, CardState
from rules.core.errors import RuleError
from rules.core.run import ROLLED, Run
from rules.core.system import roll
from rules.core.text import Label, joined, msg, titled
from rules.core.timeline import Applied

KIND, ROLL, EFFECT = "card", "card_roll", "card_effect"
UPKEEP = "card_upkeep"
"""A change to a sheet, such as rounds fired, that the card already tells of."""

Watcher = Callable[[Operation, Runner], None]
_WATCHERS: list[Watcher] = []


def watches(function: Watcher) -> Watcher:
    """It is called for each runner whom a card has changed, once all is stored."""
    _WATCHERS.append(function)
    return function


def waiting_at(table: Table) -> QuerySet[Card]:
    """In order, which is what makes SQLite use their own index."""
    return table.cards.filter(is_waiting=True).order_by("pk")


def take_step(operation: Operation, runner: Runner, typed: Mapping[str, object], source: Random) -> Event:
    pending = pending_from(runner, typed, is_gm=operation.is_gm)
    stage, step, who = pending.stage, pending.step, runner.character.pk
    if step.test.barred:
        raise RuleError(step.test.barred, step.test.barred_field)
    results = {}
    if step.rolls:
        results[pending.key] = roll(runner.system, step.test, str(typed.get(dice.FIELD, "")), source)
    state = stage.card.state
    state.answers[pending.key] = step.values | {ROLLED: step.rolls}
    paid = after_paying(runner, step.test).build
    run = stage.run(state, source, {who: paid}, results)
    run.paid[pending.key] = Applied.between(who, runner.build, paid, operation.table.last_event)
    return store(operation, stage, run.play(), dict.fromkeys(results, who))


def check_open(operation: Operation, card: Card) -> None:
    """Before anything that will play it again."""
    card.table = operation.table
    Stage.of(card, is_gm=operation.is_gm).as_it_stands()


def settle(operation: Operation, card: Card, source: Random) -> Event:
    """After one of its rolls was amended or voided. Without its first roll, nothing of a card stands."""
    if card.rolls.earliest("pk").voided:
        return take_back(operation, card)
    stage = Stage.of(card, is_gm=operation.is_gm)
    return store(operation, stage, stage.run(card.state, source).play())


def take_back(operation: Operation, card: Card) -> Event:
    stage = Stage.of(card, is_gm=True)
    card.closed = card.state.is_void = True
    card.rolls.update(voided=True)
    return store(operation, stage, stage.run(card.state, None).take_all_back())


def store(operation: Operation, stage: Stage, run: Run, made_by_hand: Mapping[str, int] | None = None) -> Event:
    card, state = stage.card, run.card
    is_new, before = not card.pk, CardState.restored(card.stored)
    if is_new and state.awaited and len(waiting_at(operation.table).values("pk")) >= limits.WAITING_CARDS:
        raise RuleError(
            msg(
                "A table can have %(most)s cards waiting for an answer. Answer one first, or have the GM drop some.",
                most=limits.WAITING_CARDS,
            )
        )
    _save(stage, state)
    actor = stage.runners.get(state.actor)  # An old card's actor may have left, or been deleted.
    named = actor.character if actor and is_new and not actor.character.is_concealed else None
    event = operation.record(KIND if is_new else SYNC, state.title, named, card=card)
    if actor:
        run.builds[state.actor] = holding_the_phase(actor, run.builds[state.actor], stage.runners.values())
    after = {who: Runner(runner.character, run.builds[who]) for who, runner in stage.runners.items()}
    for key, who in {**(made_by_hand or {}), **run.rolled_for}.items():
        _add_roll(operation, card, run, key, after.get(who), by_hand=key not in run.rolled_for)
    for key, stored in stage.rolls.items():
        who = stored.character_id or NOBODY
        if who in after and (paid := is_paid_for(state, key)) is not None:
            after[who] = with_costs(operation, stored, after[who], paid=paid)
            run.builds[who] = after[who].build
        if (result := run.results[key]) != stored.result:
            stored.set_result(with_offers(stored, result, after.get(who)))
            stored.save(update_fields=["stored"])
    for who, runner in stage.runners.items():
        if run.builds[who] != runner.build:
            news = _what_changed(before, state, who)
            kind, summary = (EFFECT, titled(state.title, news)) if news else (UPKEEP, state.title)
            operation.commit(runner, run.builds[who], kind, summary, card=card)
    for who, runner in stage.runners.items():
        for watcher in _WATCHERS if run.builds[who] != runner.build else ():
            watcher(operation, after[who])
    return event


def is_paid_for(state: CardState, step: str) -> bool | None:
    """Only a roll that counts is. None while an answer to come could make it count again."""
    if state.is_void:
        return False
    if any(line.kind == "roll" and line.key == step for line in state.lines):
        return True
    return None if state.awaited else False


def _save(stage: Stage, state: CardState) -> None:
    card = stage.card
    if card.closed:
        state.lines = [line for line in state.lines if not line.waits]
    for who in {state.actor, *(line.who for line in state.lines)} & stage.runners.keys():
        character = stage.runners[who].character
        card.cast[str(who)] = [character.name, character.owner_id, character.reveal]
    card.stored, card.is_waiting = state.stored(), bool(state.awaited)
    card.save()


def _add_roll(operation: Operation, card: Card, run: Run, key: str, runner: Runner | None, *, by_hand: bool) -> None:
    result = run.results[key]
    is_secret = any(line.key == key and line.secret for line in run.card.lines)
    made = Roll(
        table=operation.table,
        roller=operation.user if by_hand else None,
        character=runner.character if runner else None,
        who=runner.build.name if runner else "",
        audience=Audience.GM if is_secret else Audience.TABLE,
        part=Part.STEP,
        card=card,
        step=key,
    )
    made.set_result(with_offers(made, result, runner))
    made.set_costs([cost] if (cost := run.paid.get(key)) and cost.changes else [])
    made.save()
    operation.record(ROLL, result.test.name, made.character, audience=made.audience, roll=made, card=card)


def _what_changed(before: CardState, after: CardState, who: int) -> Label:
    def effects(state: CardState) -> list[Label]:
        standing = (line for line in state.lines if line.kind == "effect" and not (line.undone or line.secret))
        return [line.label for line in standing if line.who == who and not state.is_void]

    old, new = effects(before), effects(after)
    gone = (msg("“%(what)s” is taken back", what=label) for label in old if label not in new)
    return joined([*gone, *(label for label in new if label not in old)])
