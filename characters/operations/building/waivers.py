"""Storing waivers. Those that come with a change are noted on its event, and go when it is undone."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django.contrib.auth import get_user_model

from characters.building.review import review_of
from characters.models import Character, Event, EventKind, Waiver
from characters.operations.base import Operation
from characters.storage.store import Runner
from rules.engine.building.findings import Finding

GRANTED = "waivers"
"""A key of an event's data. For each finding: the `size` waived, and the waiver's size and grantor `before`."""


def store_waiver(operation: Operation, runner: Runner, finding: Finding, *, by_anyone: bool = True) -> None:
    Waiver.objects.update_or_create(
        character=runner.character,
        table=operation.table,
        finding=finding.key,
        defaults={"size": finding.size, "granted_by": operation.user if by_anyone else None},
    )


def _held(character: Character) -> dict[str, Waiver]:
    return {waiver.finding: waiver for waiver in character.waivers.filter(table=character.table_id)}


def grant(operation: Operation, runner: Runner, findings: list[Finding]) -> dict[str, Any]:
    """Waives the findings, and returns the data to store on the event of the change that raised them."""
    held, granted = _held(runner.character) if findings else {}, {}
    for finding in findings:
        old = held.get(finding.key)
        granted[finding.key] = {"size": f"{finding.size:.4f}", "before": old and [str(old.size), old.granted_by_id]}
        store_waiver(operation, runner, finding)
    return {GRANTED: granted}


def awaiting_consent(runner: Runner, since: Runner | None = None) -> list[Finding]:
    """The findings that need the GM's consent. With `since`, only those that the earlier runner did not have."""
    earlier = since.findings if since else []
    return [finding for finding in review_of(runner).consents if finding not in earlier]


def granted_with(event: Event) -> Iterable[str]:
    keys: Iterable[str] = event.data.get(GRANTED, ())
    return keys


def take_back(event: Event, runner: Runner, without: Runner) -> None:
    """Takes back the event's waivers, unless the GM has changed them since. `without` is the runner after the undo."""
    if event.kind == EventKind.ADVANCE and GRANTED not in event.data:
        return _cut_down(runner, without)
    held = _held(runner.character) if granted_with(event) else {}
    for key, granted in event.data.get(GRANTED, {}).items():
        if (waiver := held.get(key)) and waiver.size == Decimal(granted["size"]):
            size, grantor = granted["before"] or (None, None)
            waiver.granted_by = get_user_model().objects.filter(pk=grantor).first() if grantor else None
            _resize(waiver, size)
    return None


def _cut_down(runner: Runner, without: Runner) -> None:
    """For an old purchase that recorded no waivers: shrinks each waiver to what is still broken without it."""
    left = {finding.key: finding.size for finding in without.findings}
    for finding, waiver in review_of(runner).waived:
        if left.get(finding.key, 0) < finding.size:
            _resize(waiver, left.get(finding.key))


def _resize(waiver: Waiver, size: str | int | Decimal | None) -> None:
    if size is None:
        waiver.delete()
    else:
        waiver.size = Decimal(size)
        waiver.save()
