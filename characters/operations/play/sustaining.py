"""Ending sustained spells away from a card. One undo brings back all that they did, on every sheet."""

from collections.abc import Set

from characters.access import everyone_at
from characters.history import without_event
from characters.models import Audience, Event
from characters.operations import cards
from characters.operations.base import Operation
from characters.store import Runner, load_runners
from rules.core.build import Build
from rules.core.sustaining import let_go_by, sustained_by, without_spells
from rules.core.text import Label, msg

KIND, ELSEWHERE = "spells_end", "spell_ends_elsewhere"


def end_spells(operation: Operation, caster: Runner, build: Build, links: Set[str], summary: Label) -> Event:
    """Stores `build`, which may differ in more than the spells, as one event."""
    whole = operation.commit(caster, without_spells(build, links), KIND, summary, audience=Audience.TABLE)
    end_on_others(operation, links, part_of=whole)
    return whole


def end_on_others(operation: Operation, links: Set[str], **related: Event) -> None:
    for runner in load_runners(everyone_at(operation.table)):
        if (build := without_spells(runner.build, links)) is not runner.build:
            summary = msg("A sustained spell ends")
            operation.commit(runner, build, ELSEWHERE, summary, audience=Audience.TABLE, data=None, **related)


@cards.watches
def let_go_if_down(operation: Operation, runner: Runner) -> None:
    """As when the blow that ended its spells is taken back, and a later one keeps it down."""
    if sustained_by(runner.build) and (links := let_go_by(runner.sheet)):
        end_spells(operation, runner, runner.build, links, msg("Stops sustaining"))


def restore_on_others(operation: Operation, event: Event, undoing: Event) -> None:
    """It takes no right to them, as ending the spells took none."""
    parts = {part.character_id or 0: part for part in event.parts.all()}
    for runner in load_runners(operation.table.characters.filter(pk__in=parts).select_related("table")):
        part = parts[runner.character.pk]
        build = without_event(runner, part)
        summary = msg("Undid: %(what)s", what=part.summary)
        operation.commit(runner, build, undoing.kind, summary, audience=part.audience, undoes=part, part_of=undoing)
