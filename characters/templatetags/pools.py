"""Roll buttons. A sheet has dozens, and as template partials they would cost more than all the rest of it.

Each tag reads `roll_url`, `options_url` and `can_act` from its context. One tap on a pool rolls it, and the control
beside it explains it.
"""

from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from django import template
from django.template import Context
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from characters.presenters import Pool
from rules.core.moves import Move

register = template.Library()


class _Buttons:
    def __init__(self, context: Context) -> None:
        self._roll_url, self._options_url = context["roll_url"], context["options_url"]
        self._can_act = context.get("can_act")
        self._roll = gettext("Roll %(name)s: %(pool)s")
        self._options = gettext("Options for %(name)s")

    def button(self, pool: Pool, name: str) -> str:
        notation = str(pool.test.notation)
        if self._can_act and not pool.test.barred:
            label = escape(self._roll % {"name": name, "pool": notation})
            action = f'hx-post="{self._roll_url}" hx-vals="{escape(pool.values)}" hx-target="#roll-result"'
            return f'<button class="pool" hx-swap="innerHTML" {action} aria-label="{label}">{notation}</button>'
        return f'<button class="pool{" barred" * bool(pool.test.barred)}" {self._opens(pool)}>{notation}</button>'

    def controls(self, pool: Pool) -> str:
        name = str(pool.test.name)
        label = escape(self._options % {"name": name})
        return (
            f'{self.button(pool, name)}<button class="icon quiet" {self._opens(pool)} aria-label="{label}">⋯</button>'
        )

    def row(self, pool: Pool) -> str:
        text = f'<div class="grow">{escape(str(pool.name))}<small>{escape(str(pool.detail))}</small></div>'
        return f'<div class="row{" untrained" * pool.untrained}" data-item>{text}{self.controls(pool)}</div>'

    def _opens(self, pool: Pool) -> str:
        return f'hx-get="{self._options_url}?{escape(pool.query)}" hx-target="#roll-options" hx-swap="innerHTML"'


@register.simple_tag(takes_context=True)
def pool_button(context: Context, pool: Pool) -> str:
    return SafeString(_Buttons(context).button(pool, str(pool.test.name)))


@register.simple_tag(takes_context=True)
def pool_controls(context: Context, pool: Pool) -> str:
    return SafeString(_Buttons(context).controls(pool))


@register.simple_tag(takes_context=True)
def pool_rows(context: Context, pools: Iterable[Pool]) -> str:
    return SafeString("".join(map(_Buttons(context).row, pools)))


@register.simple_tag(takes_context=True)
def move_rows(context: Context, moves: Iterable[Move], is_gm: bool) -> str:
    """Each button opens its move's first step in the dock."""

    def button(move: Move, look: str) -> str:
        address = f"{context['options_url']}?move={quote(move.key)}"
        verb, name = escape(str(move.verb)), escape(str(move.name))
        action = f'hx-get="{address}" hx-target="#roll-options" hx-swap="innerHTML"'
        return f'<button class="{look}" {action} aria-label="{verb}: {name}">{verb}</button>'

    def row(move: Move) -> str:
        buttons = "".join(button(lesser, "quiet") for lesser in move.also) + button(move, "pool")
        text = f'<div class="grow">{escape(str(move.name))}<small>{escape(str(move.detail))}</small></div>'
        return (
            f'<div class="row move">{text}<span class="line">{buttons if context.get("can_act") else ""}</span></div>'
        )

    return SafeString("".join(row(move) for move in moves if is_gm or not move.gm_only))
