"""Events that happened elsewhere, written into a table's log with their own dates."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import connection

from characters.models import Character, Event
from characters.operations.base import Operation
from rules.core.text import Label, stored_label

KIND = "imported"


@dataclass(frozen=True, slots=True)
class Past:
    when: str
    text: Label
    audience: str
    character: Character | None
    who: str = ""


def moment(written: str) -> datetime | None:
    try:
        found = datetime.fromisoformat(written)
        return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def record_past(operation: Operation, lines: Sequence[Past], kind: str = KIND) -> list[Event]:
    table = operation.table
    events = Event.objects.bulk_create(
        (
            Event(
                table=table,
                number=table.last_event + position,
                kind=kind,
                character=line.character,
                character_name=line.who or (line.character.name if line.character else ""),
                audience=line.audience,
                stored_summary=stored_label(line.text),
            )
            for position, line in enumerate(lines, start=1)
        ),
        batch_size=1_000,
    )
    table.last_event += len(events)
    table.save(update_fields=["last_event"])
    # The column is set on insert, whatever is given.
    dated = [(event.pk, moment(line.when)) for event, line in zip(events, lines, strict=True)]
    rows = [(connection.ops.adapt_datetimefield_value(when), pk) for pk, when in dated if when and when.year > 1900]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Event._meta.db_table} SET created = %s WHERE id = %s", rows)
    return events
