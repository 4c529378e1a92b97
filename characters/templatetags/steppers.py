"""The builder's ratings. A step has up to a hundred, and every change redraws them all."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString

from rules.core.text import Label, msg

register = template.Library()


@register.simple_tag
def stepper(url: str, name: Label, value: object) -> str:
    """Inside a form that posts `key`. A typed value replaces the rating; a button steps whatever it is by then."""

    def button(step: int, label: Label, sign: str) -> str:
        action = f"""hx-post="{escape(url)}" hx-vals='{{"step":"{step}"}}'"""
        return (
            f'<button type="button" class="icon" data-repeat {action} aria-label="{escape(str(label))}">{sign}</button>'
        )

    name = str(name)
    field = (
        f'<input name="value" value="{escape(str(value))}" inputmode="numeric" autocomplete="off" '
        f'aria-label="{escape(name)}">'
    )
    lower, higher = button(-1, msg("Lower %(name)s", name=name), "−"), button(1, msg("Raise %(name)s", name=name), "+")
    return SafeString(f'<div class="stepper">{lower}{field}{higher}</div>')


@register.filter
def steps(kinds: Iterable[str]) -> str:
    return SafeString("".join(f'<i class="{escape(kind)}"></i>' for kind in kinds))
