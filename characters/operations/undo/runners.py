"""Undoes a change to one runner."""

from characters.models import Event, EventKind
from characters.operations.base import Operation
from characters.operations.building import waivers
from characters.operations.play import sustaining
from characters.operations.undo.refusals import prevented_by
from characters.operations.undo.reversal import character_of, reversal, standing
from characters.storage.store import Runner, load_runner
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, msg


def undo_build_change(operation: Operation, event: Event, summary: Label) -> Event:
    if event.data.get("rolled") and not operation.is_gm:
        raise RuleError(msg("Dice were rolled for that, so only the GM can undo it."))
    runner, build = reversal(operation, event)
    waivers.take_back(event, runner, Runner(runner.character, build))
    return operation.commit(runner, build, EventKind.UNDO, summary, audience=event.audience, undoes=event)


def undo_story(operation: Operation, event: Event, summary: Label) -> Event:
    character = character_of(operation, event)
    if character.story != event.data["after"]:
        raise prevented_by(next((e for e in standing(character, event) if e.kind == event.kind), None))
    character.story = event.data["before"]
    character.save(update_fields=["story"])
    return operation.record(EventKind.UNDO, summary, character, audience=event.audience, undoes=event)


def undo_end_of_spells(operation: Operation, event: Event, summary: Label) -> Event:
    caster, build = reversal(operation, event)
    undoing = operation.commit(caster, build, EventKind.UNDO, summary, audience=event.audience, undoes=event)
    sustaining.restore_on_others(operation, event, undoing)
    sustaining.let_go_if_down(operation, load_runner(caster.character))
    return undoing
