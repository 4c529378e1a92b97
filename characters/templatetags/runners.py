"""Pieces of a sheet that other pages show too. Loaded into every template."""

from functools import lru_cache

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from characters.models import Table
from characters.presenters import Owned, possessions_by_kind
from characters.store import Runner
from rules.core.entries import Kind
from rules.core.sheet import Track
from rules.systems import SYSTEMS

register = template.Library()

_FILLED, _EMPTY = '<i class="box filled"></i>', '<i class="box"></i>'


@register.filter
def all_possessions(runner: Runner) -> list[tuple[Kind, list[Owned]]]:
    return possessions_by_kind(runner, runner.system.content.kinds.values())


@register.simple_tag
def common_test_options(table: Table, selected: str = "") -> str:
    """The tests that every runner has, as the options of a select."""
    return _common_test_options(table.system_key, selected, get_language())


@lru_cache(maxsize=256)
def _common_test_options(system_key: str, selected: str, _language: str) -> str:
    tests = SYSTEMS[system_key].content.common_tests.items()
    rows = ((key, " selected" * (key == selected), name) for key, name in tests)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


@register.filter
def boxes(track: Track) -> str:
    """A monitor that is only looked at."""
    runs = ("".join(_FILLED if box <= track.filled else _EMPTY for box in group) for group in track.groups)
    return SafeString("".join(f"<span>{run}</span>" for run in runs))
