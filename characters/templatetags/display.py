"""Formatting for templates. Loaded into all of them."""

import json
import re
import secrets
from decimal import Decimal
from typing import Any

from django import template
from django.utils.html import format_html

from characters.presenters import Owned, possessions_by_kind
from characters.store import Runner
from characters.versions import version_of
from rules.core.entries import Kind
from rules.core.fields import Field, Value
from rules.core.text import Label, format_number, format_signed, nuyen_text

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
