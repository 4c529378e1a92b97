"""Formatting for templates. Loaded into all of them."""

import json
import re
import secrets
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html, format_html_join

from characters.access import Viewer
from characters.models import Event, Roll
from characters.operations.undo import HANDLERS
from characters.presenters import Owned, possessions_by_kind
from characters.store import Runner
from characters.versions import version_of
from rules.core.entries import Kind
from rules.core.fields import Field, Value
from rules.core.rolls import Offer, Outcome
from rules.core.text import Label, format_number, format_signed, msg, nuyen_text

register = template.Library()

register.filter("number", format_number)
register.filter("signed", format_signed)
register.filter("version", version_of)


@register.filter
def nuyen(amount: Decimal) -> str:
    return str(nuyen_text(amount))


@register.filter
def anchor(subject: str) -> str:
    """An element id for a subject such as `skill:handguns`. Other characters are spelled by their code."""
    plain = re.sub(r"[^A-Za-z0-9_:-]", lambda match: f"_{ord(match[0]):x}_", subject)
    return plain.replace(":", "-")


@register.filter
def lookup(mapping: Any, key: Any) -> Any:
    return mapping.get(key, "") if mapping else ""


@register.simple_tag
def values(**parameters: Any) -> str:
    """JSON for `hx-vals`. The template escapes it."""
    return json.dumps(parameters, default=str)


@register.simple_tag
def action_key() -> str:
    """For a form that posts without HTMX."""
    return format_html('<input type="hidden" name="action_key" value="{}">', secrets.token_urlsafe(16))


@register.filter
def setting_value(value: Value, field: Field) -> Label:
    described = field.describe(value)
    return format_number(described) if isinstance(described, int) else described


@register.filter
def all_possessions(runner: Runner) -> list[tuple[Kind, list[Owned]]]:
    return possessions_by_kind(runner, runner.system.content.kinds.values())


@register.filter
def percent(chance: float) -> Label:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < 0.001 or 0.999 < chance < 1 - 1e-12:
        return msg("under 0.1%") if chance < 0.5 else msg("over 99.9%")
    return msg("%(value)s%%", value=round(Decimal(chance * 100), 0 if 0.095 < chance < 0.99 else 1))


@register.filter
def offers_for(roll: Roll, viewer: Viewer) -> list[Offer]:
    if not roll.result.offers or not viewer.plays(roll) or not roll.can_be_followed_up:
        return []
    return [offer for offer in roll.result.offers if viewer.is_gm or not offer.gm_only]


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
