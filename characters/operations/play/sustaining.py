"""Ending sustained spells away from a card. One undo brings back all that they did, on every sheet."""

from collections.abc import Set

from characters.access import everyone_at
from characters.models import Event, EventKind
from characters.operations.base import Operation
from characters.storage.history import without_event
from characters.storage.store import Runner, load_runners
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.procedures.sustaining import let_go_by, sustained_by, without_spells


def end_spells(operation: Operation, caster: Runner, build: Build, links: Set[str], summary: Label) -> Event:
    """Stores `build`, which may differ in more than the spells, as one event."""
    whole = operation.commit(caster, without_spells(build, links), EventKind.SPELLS_END, summary)
    end_on_others(operation, links, part_of=whole)
    return whole


def end_on_others(operation: Operation, links: Set[str], part_of: Event | None = None) -> None:
    for runner in load_runners(everyone_at(operation.table)):
        if (build := without_spells(runner.build, links)) is not runner.build:
            summary = msg("A sustained spell ends")
            operation.commit(runner, build, EventKind.SPELL_ENDS_ELSEWHERE, summary, part_of=part_of)


def let_go_if_down(operation: Operation, runner: Runner) -> None:
    """Ends the spells of a runner who is down, as when one blow is taken back but a later one keeps the runner down."""
    if sustained_by(runner.build) and (links := let_go_by(runner.sheet)):
        end_spells(operation, runner, runner.build, links, msg("Stops sustaining"))


def restore_on_others(operation: Operation, event: Event, undoing: Event) -> None:
    """Puts the spells' effects back on other sheets. Like ending the spells, it needs no right to those sheets."""
    parts = {part.character_id or 0: part for part in event.parts.all()}
    for runner in load_runners(operation.table.characters.filter(pk__in=parts).select_related("table")):
        part = parts[runner.character.pk]
        build = without_event(runner, part)
        summary = msg("Undid: %(what)s", what=part.summary)
        operation.commit(runner, build, EventKind.UNDO, summary, audience=part.audience, undoes=part, part_of=undoing)
