"""Reads the event log a page at a time. Paging goes by position, so an old page costs no more than a new one."""

from dataclasses import dataclass

from django.db.models import prefetch_related_objects
from django.http import HttpRequest

from characters.models import Event
from characters.models.event import IMPORTED_LEDGER, Events
from characters.operations.base import SYNC
from characters.operations.cards import ROLL, UPKEEP
from characters.operations.undo import closed_by_entering_play
from characters.web import Typed

PAGE_SIZE = 40


@dataclass(frozen=True, slots=True)
class LogPage:
    events: list[Event]
    older: int | None
    """The `before` parameter of the next page."""
    is_first: bool
    closed: frozenset[int] = frozenset()
    """The ids of the creation edits that entering play has put beyond undoing."""


def log_page(request: HttpRequest, events: Events, order: str, size: int = PAGE_SIZE) -> LogPage:
    """`events` come from `access`. `order` is `number` within one table, and `pk` across tables."""
    events = events.exclude(kind__in=(SYNC, ROLL, UPKEEP)).for_display().order_by(f"-{order}")
    if before := Typed(request.GET).id("before", default=0):
        events = events.filter(**{f"{order}__lt": before})
    found = list(events[: size + 1])
    prefetch_related_objects([event for event in found if event.kind == IMPORTED_LEDGER], "ledger")
    older = getattr(found[size - 1], order) if len(found) > size else None
    return LogPage(found[:size], older, not before, closed_by_entering_play(found))
