"""An event as one viewer may see it. Which events they see at all is decided by `Event.objects.visible_to`."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from characters.access import Viewer
from characters.models import Audience, Event
from characters.presenters.log.card_view import CardView, card_view
from characters.presenters.log.roll_view import RollView, roll_view
from rules.engine.base.text import Label


@dataclass(frozen=True, slots=True)
class Amounts:
    karma: int
    nuyen: Decimal


@dataclass(frozen=True, slots=True)
class EventView:
    """It is shown as its card or its roll if it has one, and otherwise as a line of text."""

    pk: int
    table_id: int
    number: int
    kind: str
    created: datetime
    audience: Audience
    who: Label
    summary: Label
    by: str = ""
    """Empty for a card or a roll, and if the account is gone."""
    card: CardView | None = None
    roll: RollView | None = None
    is_imported: bool = False
    gm_dice: str = ""
    """The dice of an imported NPC's roll."""
    amounts: tuple[Amounts, ...] = ()
    is_undone: bool = False
    can_undo: bool = False


def event_view(event: Event, viewer: Viewer, *, is_final: bool = False) -> EventView:
    """`is_final` says that something later has put it beyond undoing."""
    if event.card and event.shows_card:
        return _as_card(event, card_view(event.card, viewer))
    if event.roll and event.shows_roll:
        return _as_roll(event, roll_view(event.roll, viewer))
    imported = event.data if event.is_imported else {}
    is_undone = event.is_undone
    is_mine = event.table_id == viewer.table_id and (viewer.is_gm or event.actor_id == viewer.user_id)
    return EventView(
        *_heading(event),
        who=event.character_name,
        summary=event.summary,
        by=imported.get("by", "") if event.is_imported else str(event.actor or ""),
        is_imported=event.is_imported,
        gm_dice=imported.get("gm_dice", "") if viewer.sees_dice(event.table_id, is_concealed=True) else "",
        amounts=tuple(Amounts(line.karma, line.nuyen) for line in event.ledger.all()) if event.shows_amounts else (),
        is_undone=is_undone,
        can_undo=is_mine and bool(event.traits.undo) and not (is_undone or is_final),
    )


def subject_view(event: Event, viewer: Viewer) -> EventView:
    """The card or roll that the event made or changed, as it now stands. Without either, the event itself."""
    if event.card:
        return _as_card(event, card_view(event.card, viewer))
    return _as_roll(event, roll_view(event.roll, viewer)) if event.roll else event_view(event, viewer)


def answer_view(event: Event, viewer: Viewer) -> EventView | None:
    """What the viewer is told of an event that they have just caused. None if they rolled blind."""
    return None if event.audience == Audience.GM and not viewer.runs(event.table_id) else subject_view(event, viewer)


def _heading(event: Event) -> tuple[int, int, int, str, datetime, Audience]:
    return event.pk, event.table_id, event.number, str(event.kind), event.created, Audience(event.audience)


def _as_card(event: Event, card: CardView) -> EventView:
    return EventView(*_heading(event), who=card.actor.name, summary=card.title, card=card)


def _as_roll(event: Event, roll: RollView) -> EventView:
    return EventView(*_heading(event), who=roll.who, summary=roll.name, roll=roll)
