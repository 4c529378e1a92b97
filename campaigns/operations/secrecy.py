"""The log follows a journal entry: once the entry is the GM's, so is every line that names it."""

import re
from collections.abc import Collection, Iterator

from django.db.models import Q

from campaigns.models import JournalEntry
from characters.models import Audience, Event, Table
from characters.models.event import IMPORTED, IMPORTED_CHANGE
from characters.operations.base import SYNC, Operation

# An imported line is only text, in the language of whoever exported it.
_NAMES_AN_ENTRY = re.compile(r"(?:[^:“«]{1,20}: )?Journal\s?: [^“«]{0,20}[“«]\s?(.{1,80}?)\s?[”»][^“«”»]{0,20}")


def withdraw_lines(operation: Operation, entry: JournalEntry) -> None:
    """They leave the players' open pages too."""
    table = operation.table
    own = table.events.filter(kind="journal", data__id=entry.pk)
    titles = {entry.title, *(data["before"]["title"] for data in own.values_list("data", flat=True))}
    lines = Event.objects.filter(Q(pk__in=own) | Q(undoes__in=own), audience=Audience.TABLE)
    withdrawn = [*lines.values_list("pk", flat=True), *_imported_lines(table, titles)]
    Event.objects.filter(pk__in=withdrawn).update(audience=Audience.GM)
    operation.record(SYNC, "", data={"withdrawn": withdrawn})


def entry_named_in(line: object) -> str | None:
    """The title of the journal entry that an imported line is about."""
    found = _NAMES_AN_ENTRY.fullmatch(line) if isinstance(line, str) else None
    return found[1] if found else None


def _imported_lines(table: Table, titles: Collection[str]) -> Iterator[int]:
    lines = table.events.filter(kind__in=(IMPORTED, IMPORTED_CHANGE), character=None, audience=Audience.TABLE)
    lines = lines.filter(stored_summary__icontains="Journal")
    return (pk for pk, text in lines.values_list("pk", "stored_summary") if entry_named_in(text) in titles)
