"""The ways of building a runner, and what each gives for free at each power level (SR5-GEN-1, 3, 4 and 17).

A method picks a row of the priority table for each column. The karma method is one more row, which gives next to
nothing. Whatever a row does not give is paid for in karma, in the same way for every method.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.base.fields import Field, number_field
from rules.engine.base.text import Label, msg
from rules.engine.building.priorities import LETTERS, letter_of
from rules.engine.character.build import Build
from rules.engine.content.definitions import Metatype
from rules.engine.content.ruleset import Ruleset
from rules.sr5.settings.house_rules import at_level

COLUMNS = {
    "metatype": msg("Metatype"),
    "attributes": msg("Attributes"),
    "magic": msg("Magic or Resonance"),
    "skills": msg("Skills"),
    "resources": msg("Resources"),
}
PRIORITY, SUM_TO_TEN, KARMA = "priority", "sum-to-ten", "karma"
NOT_OFFERED = -1


@dataclass(frozen=True, slots=True)
class Method:
    key: str
    name: Label
    help: Label
    rule: str
    columns: Mapping[str, Label]
    """Those that take a letter. The others are at the row `KARMA`."""
    each_once: bool = False
    """Its letters may not repeat. Otherwise they add up to a set sum."""
    karma: str = "creation-karma"
    conversion: str = "karma-to-nuyen-cap"
    """The settings, at the standard level, for its karma and for how much of that may become nuyen."""
    barred_by: str = ""
    """The switch that bars it."""
    aliases: tuple[str, ...] = ()


# fmt: off
METHODS = {method.key: method for method in (
    Method(PRIORITY, msg("Priority"), msg("Each letter is used once."), "SR5-GEN-1", COLUMNS, each_once=True),
    Method(SUM_TO_TEN, msg("Sum-to-Ten"), msg("Letters may repeat. A counts 4, and so on down to 0 for E."),
           "SR5-GEN-3", COLUMNS, barred_by="no-sum-to-ten"),
    Method(KARMA, msg("Karma"), msg("There are no letters. Karma buys everything, from the metatype to the nuyen."),
           "SR5-GEN-17", {}, karma="karma-method-budget", conversion="karma-method-nuyen-cap",
           barred_by="no-karma-method", aliases=("point-buy", "points")),
)}
# fmt: on


class Allowance(NamedTuple):
    size: int = 0
    setting: str = ""
    """The house rule that holds the size."""


@dataclass(frozen=True, slots=True)
class MetatypeOffer:
    special_points: int = 0
    karma: int = 0


def method_of(build: Build) -> Method:
    return METHODS.get(str(build.choices.get("method")), METHODS[PRIORITY])


def row_of(build: Build, column: str) -> str:
    return letter_of(build, column) if column in method_of(build).columns else KARMA


def level_of(build: Build, rules: Ruleset) -> str:
    return str(build.choices.get("level") or rules["power-level"])


def level_setting(build: Build, rules: Ruleset, key: str) -> str:
    return at_level(level_of(build, rules), key)


def level_number(build: Build, rules: Ruleset, key: str) -> int:
    return rules.number(level_setting(build, rules, key))


def allowance(rules: Ruleset, key: str, row: str) -> Allowance:
    """What a row gives of something in the priority table, such as `skill-points`."""
    if row == KARMA:
        return Allowance()
    setting = f"{key}-{row.lower()}"
    return Allowance(rules.number(setting), setting)


def price_figure(row: str) -> str:
    """The figure of a metatype that holds its price in karma. A letter alone holds its special points."""
    return KARMA if row == KARMA else f"{KARMA}-{row.lower()}"


def _figures(metatype: Metatype, rules: Ruleset) -> Mapping[str, int]:
    """A table's version of a stock metatype has the stock figures that it leaves out."""
    stock = rules.library.stock.metatypes.get(metatype.key) if metatype.custom else None
    return stock.figures | metatype.figures if stock else metatype.figures


def metatype_offer(metatype: Metatype, rules: Ruleset, row: str) -> MetatypeOffer | None:
    """None where that row does not offer it."""
    figures = _figures(metatype, rules)
    if figures.get(row, NOT_OFFERED) < 0:
        return None
    return MetatypeOffer(0 if row == KARMA else figures[row], figures.get(price_figure(row), 0))


def metatype_fields(rules: Ruleset, metatype: Metatype) -> list[Field]:
    figures, absent = _figures(metatype, rules), msg("−1: not offered.")

    def field(key: str, label: Label, usual: int, bounds: tuple[int, int], help: Label = "") -> Field:
        return number_field(key, label, figures.get(key, usual), *bounds, help=help)

    return [
        *(
            field(letter, msg("Special points at %(letter)s", letter=letter), NOT_OFFERED, (NOT_OFFERED, 30), absent)
            for letter in LETTERS
        ),
        *(
            field(price_figure(letter), msg("Karma at %(letter)s", letter=letter), 0, (-100, 1000))
            for letter in LETTERS
        ),
        field(KARMA, msg("Price by the karma method"), NOT_OFFERED, (NOT_OFFERED, 1000), absent),
    ]
