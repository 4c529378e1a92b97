"""Reads the log for a table's listeners, and renders what each may see. It runs in a worker thread."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.template.loader import render_to_string
from django.utils import timezone, translation

from characters.access import Viewer, table_log
from characters.models import Audience, Event, Membership, Role
from characters.operations.base import SYNC

BATCH = 100

# These redraw the pages that they concern, but would crowd the list of what happened.
QUIET_KINDS = (
    "build",
    "profile",
    "story",
    "portrait",
    "pin",
    "share",
    "invitation",
    "rules_felt",
    "roll_sync",
    "card_roll",
    "card_effect",
    "card_upkeep",
)
# These concern every sheet at the table, whoever they are about.
_WIDE_KINDS = ("open_test", "progress", "house_rules", "content", "card")


@dataclass(frozen=True, slots=True)
class Ticket:
    """What a handshake proved. It is checked again at each delivery."""

    table_id: int
    user_id: int
    session_key: str
    password_hash: str
    language: str


@dataclass(frozen=True, slots=True)
class Delivery:
    messages: list[str]
    cursor: int
    has_more: bool = False


def deliveries(table_id: int, listeners: Sequence[tuple[Ticket, int]]) -> list[Delivery | None]:
    """For each ticket and cursor, what comes next; None for one that is no longer valid."""
    batches = {cursor: _events_after(table_id, cursor) for cursor in {cursor for _, cursor in listeners}}
    # After the events, so that nobody is sent what happened once they had left.
    viewers = _viewers(table_id, [ticket for ticket, _ in listeners])
    renderer = _Renderer()
    found: list[Delivery | None] = []
    for ticket, cursor in listeners:
        if viewer := viewers.get(ticket):
            events = batches[cursor]
            messages = [renderer.message(event, viewer, ticket.language) for event in _visible(events, viewer)]
            found.append(Delivery(messages, events[-1].number if events else cursor, len(events) == BATCH))
        else:
            found.append(None)
    return found


def _events_after(table_id: int, cursor: int) -> list[Event]:
    return list(Event.objects.filter(table=table_id, number__gt=cursor).for_display().order_by("number")[:BATCH])


def _viewers(table_id: int, tickets: Sequence[Ticket]) -> dict[Ticket, Viewer]:
    seats = Membership.objects.filter(table=table_id).values_list("user", "user__password", "role")
    roles = {(user_id, password): role for user_id, password, role in seats}
    sessions = Session.objects.filter(pk__in=[ticket.session_key for ticket in tickets], expire_date__gt=timezone.now())
    alive = set(sessions.values_list("pk", flat=True))
    return {
        ticket: Viewer(ticket.user_id, table_id, role == Role.GM)
        for ticket in tickets
        if ticket.session_key in alive and (role := roles.get((ticket.user_id, ticket.password_hash)))
    }


def _visible(events: list[Event], viewer: Viewer) -> list[Event]:
    restricted = [event.pk for event in events if event.audience != Audience.TABLE]
    if not restricted or viewer.is_gm:
        return events
    allowed = set(table_log(viewer).filter(pk__in=restricted).values_list("pk", flat=True))
    return [event for event in events if event.audience == Audience.TABLE or event.pk in allowed]


class _Renderer:
    """Renders an event once for all the readers to whom it looks the same."""

    def __init__(self) -> None:
        self._rendered: dict[int, dict[tuple[object, ...], str]] = defaultdict(dict)

    def message(self, event: Event, viewer: Viewer, language: str) -> str:
        plays = bool(event.roll and viewer.plays(event.roll))
        look = (language, viewer.is_gm, plays, event.actor_id == viewer.user_id, event.card_id and viewer.user_id)
        if look not in self._rendered[event.pk]:
            with translation.override(language):
                self._rendered[event.pk][look] = _message(event, viewer)
        return self._rendered[event.pk][look]


def _message(event: Event, viewer: Viewer) -> str:
    def drawn(entry: Event) -> str:
        return render_to_string("characters/event.html", {"event": entry, "viewer": viewer})

    message: dict[str, object] = {"number": event.number}
    # What the reader did themselves needs no announcing, but for how an open test then stands.
    message["own"] = event.actor_id == viewer.user_id and event.kind != "progress"
    if event.kind not in QUIET_KINDS:
        message["entry"] = drawn(event)
    if event.card:
        if event.kind == SYNC:
            message["replace"] = render_to_string("characters/cards/card.html", {"card": event.card, "viewer": viewer})
    elif event.roll and event.kind != "roll":
        message["replace"] = render_to_string("characters/rolls/card.html", {"roll": event.roll, "viewer": viewer})
    elif event.undoes:
        message["replace"] = drawn(event.undoes)
    if (withdrawn := event.data.get("withdrawn")) and not viewer.is_gm:
        message["remove"] = [f"event-{pk}" for pk in withdrawn]
    if event.changes_pages:
        wide = event.kind in _WIDE_KINDS or (event.roll and event.roll.open_test_id)
        message["changes"] = "table" if wide or not event.character_id else str(event.character_id)
    return json.dumps(message)
