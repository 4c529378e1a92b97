"""The builder's ratings. A step has up to a hundred, and every change redraws them all."""

from collections.abc import Iterable, Iterator
from html import escape

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from characters.templatetags.display import abbreviation, anchor
from rules.core.sheet import Sheet, SkillLine
from rules.core.text import Label, joined, msg

register = template.Library()
_TRAINED_ONLY = msg("trained only")


class _Stepper:
    """Inside a form that posts `key`. A typed value replaces the rating; a button steps whatever it is by then."""

    def __init__(self, url: str) -> None:
        self._button = f'<button type="button" class="icon" data-repeat hx-post="{escape(url)}"'
        self._lower, self._raise = escape(gettext("Lower %(name)s")), escape(gettext("Raise %(name)s"))

    def drawn(self, escaped_name: str, value: int) -> str:
        named = {"name": escaped_name}
        return (
            f"""<div class="stepper">{self._button} hx-vals='{{"step":"-1"}}' aria-label="{self._lower % named}">−"""
            f'</button><input name="value" value="{value}" inputmode="numeric" autocomplete="off" '
            f"""aria-label="{escaped_name}">{self._button} hx-vals='{{"step":"1"}}' """
            f'aria-label="{self._raise % named}">+</button></div>'
        )


def _text(label: Label) -> str:
    return escape(str(label))


@register.simple_tag
def stepper(url: str, name: Label, value: int) -> str:
    return SafeString(_Stepper(url).drawn(_text(name), value))


@register.filter
def steps(kinds: Iterable[str]) -> str:
    return SafeString("".join(f'<i class="{escape(kind)}"></i>' for kind in kinds))


def _details(sheet: Sheet, line: SkillLine) -> Iterator[Label]:
    is_group = line.definition.is_group
    yield joined(member.name for member in sheet.members_of(line.key)) if is_group else abbreviation(line.attribute)
    if line.floor:
        yield msg("%(rating)s from %(source)s", rating=line.floor, source=line.floor_source)
    if line.definition.trained_only:
        yield _TRAINED_ONLY
    if line.barred:
        yield line.barred


@register.simple_tag(takes_context=True)
def skill_forms(context: Context, lines: Iterable[SkillLine]) -> list[tuple[SkillLine, str, str]]:
    """Each with its anchor and its form. It reads `url`, `runner`, `prices` and `problems` from its context."""
    url, sheet, control = context["url"], context["runner"].sheet, _Stepper(context["url"])
    prices, problems = context["prices"].get("skill", {}), context["problems"].get("skill", {})

    def form(line: SkillLine) -> str:
        name, details = _text(line.name), " · ".join(map(_text, _details(sheet, line)))
        native = f'<span class="chip good">{_text(line.rating_text)}</span>' if line.skill.native else ""
        faults = (
            render_to_string("characters/builder/problem.html", {"problem": problem})
            for problem in problems.get(line.key, ())
        )
        return SafeString(
            f'<form class="row rating skill{" dimmed" * bool(line.barred)}" hx-post="{escape(url)}" '
            f'hx-trigger="change, submit"><input type="hidden" name="key" value="{escape(line.key)}">'
            f'<div class="name">{f"<b>{name}</b>" if line.definition.is_group else name}<small>{details}</small></div>'
            f"{native or control.drawn(name, line.skill.rating)}"
            f'<small class="price">{_text(prices.get(line.key, ""))}</small>{"".join(faults)}</form>'
        )

    return [(line, anchor(line.key), form(line)) for line in lines]
