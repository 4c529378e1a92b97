"""Applies a change of rules to each runner: keeps its ratings as they were, and adds a line to its history."""

from collections.abc import Iterable
from dataclasses import replace

from characters.building.rule_preview import Impact, some_of
from characters.models import Audience, Character, Event, EventKind
from characters.operations.base import Operation
from characters.storage.store import Runner
from rules.engine.base.text import Label, dotted, msg
from rules.engine.character.changes import Change
from rules.engine.character.ratings import held_at

_MOST_TOLD = 12


def record_impacts(operation: Operation, impacts: Iterable[Impact], cause: Label) -> None:
    for impact in impacts:
        character, build = impact.character, impact.build
        moved = [
            *(msg("Now breaks a rule: %(finding)s", finding=finding.message) for finding in impact.new_errors),
            *(difference.label for difference in impact.differences),
            *(msg("Now allowed: %(finding)s", finding=finding.message) for finding in impact.solved_errors),
        ]
        if moved or impact.minimums:
            operation.commit(
                Runner(character, build),
                held_at(build, impact.minimums),
                EventKind.RULES_FELT,
                dotted(cause, some_of(moved, _MOST_TOLD)) if moved else cause,
                audience=Audience.GM if character.is_npc else Audience.PRIVATE,
                data={"minimums": impact.minimums} if impact.minimums else None,
            )


def from_former_minimums(character: Character, event: Event, changes: list[Change]) -> list[Change]:
    """A rating that `event` raised from its minimum goes back to that minimum as it then was."""

    def is_from_minimum(change: Change) -> bool:
        return change.section == "attributes" and change.before is None

    if not any(map(is_from_minimum, changes)):
        return changes
    then: dict[str, int] = {}
    for data in (
        character.events.filter(kind=EventKind.RULES_FELT, pk__gt=event.pk)
        .order_by("-pk")
        .values_list("data", flat=True)
    ):
        then |= data.get("minimums", {})
    return [replace(change, before=then.get(change.key)) if is_from_minimum(change) else change for change in changes]
