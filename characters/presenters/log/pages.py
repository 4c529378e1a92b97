"""Reads the event log a page at a time. Paging goes by position, so an old page costs no more than a new one."""

from dataclasses import dataclass

from django.db.models import prefetch_related_objects

from characters.access import Viewer
from characters.models import Event, EventKind
from characters.models.event import Events
from characters.models.event_kinds import kinds_where
from characters.presenters.log.event_view import EventView, event_view

PAGE_SIZE = 40
_UNLISTED = kinds_where(lambda traits: not traits.is_listed)


@dataclass(frozen=True, slots=True)
class LogPage:
    events: list[EventView]
    older: int | None
    """The `before` parameter of the next page."""
    is_first: bool


def log_page(events: Events, viewer: Viewer, order: str, before: int = 0, size: int = PAGE_SIZE) -> LogPage:
    """`events` come from `access`. `order` is `number` within one table, and `pk` across tables."""
    events = events.exclude(kind__in=_UNLISTED).for_display().order_by(f"-{order}")
    if before:
        events = events.filter(**{f"{order}__lt": before})
    found = list(events[: size + 1])
    prefetch_related_objects([event for event in found if event.shows_amounts], "ledger")
    older = getattr(found[size - 1], order) if len(found) > size else None
    final = _closed_by_entering_play(found)
    return LogPage([event_view(event, viewer, is_final=event.pk in final) for event in found[:size]], older, not before)


def _closed_by_entering_play(events: list[Event]) -> frozenset[int]:
    """The ids of the build edits that came before their runner entered play, in one query for a whole page."""
    if not (edits := [event for event in events if event.kind == EventKind.BUILD and event.character_id]):
        return frozenset()
    entries = Event.objects.filter(kind=EventKind.ENTERED_PLAY, character__in={edit.character_id for edit in edits})
    entered = dict(entries.order_by("pk").values_list("character", "pk"))
    return frozenset(edit.pk for edit in edits if edit.pk < entered.get(edit.character_id or 0, 0))
