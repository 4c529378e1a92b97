"""When a journal entry becomes GM only, so does every line of the log that names it."""

import re
from collections.abc import Collection, Iterator

from django.db.models import Q

from campaigns.models import JournalEntry
from characters.models import Audience, Event, EventKind, Table
from characters.operations.base import Operation

# An imported line is only text, in the language of whoever exported it.
_NAMES_AN_ENTRY = re.compile(r"(?:[^:“«]{1,20}: )?Journal\s?: [^“«]{0,20}[“«]\s?(.{1,80}?)\s?[”»][^“«”»]{0,20}")


def withdraw_lines(operation: Operation, entry: JournalEntry) -> None:
    """Makes the entry's log lines GM only, and removes them from the pages that players have open."""
    table = operation.table
    own = table.events.filter(kind=EventKind.JOURNAL, data__id=entry.pk)
    titles = {entry.title, *(data["before"]["title"] for data in own.values_list("data", flat=True))}
    lines = Event.objects.filter(Q(pk__in=own) | Q(undoes__in=own), audience=Audience.TABLE)
    withdrawn = [*lines.values_list("pk", flat=True), *_imported_lines(table, titles)]
    Event.objects.filter(pk__in=withdrawn).update(audience=Audience.GM)
    operation.record(EventKind.SYNC, "", data={"withdrawn": withdrawn})


def entry_named_in(line: object) -> str | None:
    """The title of the journal entry that an imported line is about."""
    found = _NAMES_AN_ENTRY.fullmatch(line) if isinstance(line, str) else None
    return found[1] if found else None


def _imported_lines(table: Table, titles: Collection[str]) -> Iterator[int]:
    lines = table.events.filter(
        kind__in=(EventKind.IMPORTED, EventKind.IMPORTED_CHANGE), character=None, audience=Audience.TABLE
    )
    lines = lines.filter(stored_summary__icontains="Journal")
    return (pk for pk, text in lines.values_list("pk", "stored_summary") if entry_named_in(text) in titles)
