"""Events that happened elsewhere, written into a table's log with their own dates."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from django.utils import timezone

from characters.models import Character, Event, EventKind
from characters.operations.base import Operation
from rules.engine.base.text import Label, stored_label


@dataclass(frozen=True, slots=True)
class Past:
    kind: EventKind
    when: str
    text: Label
    audience: str
    character: Character | None
    who: str = ""
    data: dict[str, Any] = field(default_factory=dict)


def moment(written: str) -> datetime:
    """Now, for a date that is missing, unreadable or a placeholder such as the year 1."""
    try:
        found = datetime.fromisoformat(written)
        found = found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return timezone.now()
    return found if found.year > 1900 else timezone.now()


def record_past(operation: Operation, lines: Sequence[Past]) -> list[Event]:
    table = operation.table
    events = Event.objects.bulk_create(
        (
            Event(
                table=table,
                number=table.last_event + position,
                kind=line.kind,
                character=line.character,
                character_name=line.who or (line.character.name if line.character else ""),
                audience=line.audience,
                stored_summary=stored_label(line.text),
                data=line.data,
                created=moment(line.when),
            )
            for position, line in enumerate(lines, start=1)
        ),
    )
    table.last_event += len(events)
    table.save(update_fields=["last_event"])
    return events
