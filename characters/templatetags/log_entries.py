"""What a log entry shows its reader. Loaded into every template."""

from urllib.parse import urlencode

from django import template
from django.utils.html import format_html_join

from characters.access import Viewer
from characters.card_view import view_of
from characters.models import Event, Roll
from characters.operations.undo import HANDLERS
from rules.core.rolls import Offer, Outcome

register = template.Library()
register.filter("seen_by", view_of)


@register.filter
def offers_for(roll: Roll, viewer: Viewer) -> list[Offer]:
    if not roll.result.offers or not viewer.plays(roll) or not roll.can_be_followed_up:
        return []
    return [offer for offer in roll.result.offers if viewer.is_gm or not offer.gm_only]


@register.filter
def is_open_to(roll: Roll, viewer: Viewer) -> bool:
    return viewer.sees_dice_of(roll)


@register.filter
def retry_query(roll: Roll, viewer: Viewer) -> str:
    result = roll.result
    if result.retry is None or not viewer.plays(roll) or not roll.can_be_followed_up:
        return ""
    return urlencode({"test": result.test.key, "audience": roll.audience, **result.retry})


@register.filter
def undoable_by(event: Event, viewer: Viewer) -> bool:
    mine = viewer.is_gm or event.actor_id == viewer.user_id
    return mine and event.kind in HANDLERS and event.table_id == viewer.table_id and not event.is_undone


@register.filter
def dice(outcome: Outcome) -> str:
    """A loop in the template would cost more than the rest of the card."""
    marks = ((" hit" * die.hit + " bad" * die.bad + " added" * die.added, die.face) for die in outcome.sorted_dice)
    return format_html_join("", '<span class="die{}">{}</span>', marks)
