"""Pieces of a sheet that other pages show too. Loaded into every template."""

from functools import lru_cache
from itertools import groupby

from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from characters.inventory import Shelf, shelves_of
from characters.models import Character, Table
from characters.store import Runner
from rules.core.house_rules import HouseRules
from rules.core.sheet import Figure, Track
from rules.core.system import System, house_rules_of
from rules.core.typed import alphabetical

register = template.Library()

_FILLED, _EMPTY = '<i class="box filled"></i>', '<i class="box"></i>'


@register.filter
def all_possessions(runner: Runner) -> list[Shelf]:
    return shelves_of(runner, runner.system.content.kinds.values())


@register.filter
def without_rows(shelves: list[Shelf]) -> list[Shelf]:
    return sorted((shelf for shelf in shelves if not shelf.rows), key=lambda shelf: bool(shelf.barred))


@register.simple_tag
def common_test_options(table: Table, selected: str = "") -> str:
    """The tests that every runner has, as the options of a select."""
    if table.definitions:
        return _options(table.system, table.rules, selected)
    return _usual_options(table.system, selected, get_language())


@lru_cache(maxsize=256)
def _usual_options(system: System, selected: str, _language: str) -> str:
    return _options(system, house_rules_of(system), selected)


def _options(system: System, rules: HouseRules, selected: str) -> str:
    families = groupby(system.common_tests(rules).items(), lambda test: test[0].partition(":")[0])
    tests = (test for _, family in families for test in sorted(family, key=lambda test: alphabetical(test[1])))
    rows = ((key, " selected" * (key == selected), name) for key, name in tests)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


@register.filter
def boxes(track: Track) -> str:
    """A monitor that is only looked at."""
    runs = ("".join(_FILLED if box <= track.filled else _EMPTY for box in group) for group in track.groups)
    return SafeString("".join(f"<span>{run}</span>" for run in runs))


@register.filter
def figure_tiles(figures: list[tuple[str, Figure]], character: Character) -> str:
    """A loop in the template, with a URL reversed for each, would cost more than working them out."""
    url = reverse("characters:figure", args=[character.pk, "key"]).removesuffix("key/")
    rows = ((url, key, figure.name, figure.text or figure.total.value) for key, figure in figures)
    tile = '<div class="tile"><button class="value" hx-get="{}{}/"><small>{}</small> <b>{}</b></button></div>'
    return format_html_join("", tile, rows)
