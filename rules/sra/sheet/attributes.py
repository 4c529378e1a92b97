"""Attribute bounds and values (SRA-ATT-1 to 3)."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from math import ceil

from rules.engine.base import limits
from rules.engine.base.fields import Field, number_field, switch_field
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.metatypes import metatype_of, own_bounds, shifted, without_maximums
from rules.engine.character.sheet import AttributeLine
from rules.engine.content.definitions import Metatype
from rules.engine.content.house_rules import RuledFigure
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.settings.house_rules import PRICE
from rules.sra.content.definitions import ATTRIBUTES, SPECIAL, STANDARD

SPECIAL_BOUNDS = (1, 6)
FAVOURED_BOUNDS = (2, 7)
THIRD = "third_special"


def augmented_maximum(maximum: int) -> int:
    return maximum + ceil(maximum / 3)


@dataclass(frozen=True, slots=True)
class Specials:
    """Which special attribute plays which part."""

    chosen: tuple[str, ...]
    favoured: str
    third: str
    """The one beyond the usual two, whether or not it is above 0."""


def favours_special(metatype: Metatype) -> bool:
    """What has no metatype, such as a spirit, takes the higher scale."""
    return not metatype.key or bool(metatype.figures.get("favours_special"))


def specials_of(build: Build, rules: Ruleset) -> Specials:
    by_score = sorted(SPECIAL, key=lambda key: -build.attributes.get(key, 0))
    chosen = [key for key in by_score if build.attributes.get(key)]
    favoured = ""
    if chosen and favours_special(metatype_of(build, rules)):
        wanted = str(build.choices.get("favoured_special"))
        favoured = wanted if wanted in chosen else chosen[0]
    third = [key for key in by_score if key != favoured][-1] if len(chosen) >= 2 else ""
    if len(chosen) == len(SPECIAL) and build.choices.get(THIRD, favoured) != favoured:
        third = str(build.choices[THIRD])
    return Specials(tuple(key for key in SPECIAL if key in chosen), favoured, third)


def usual_ceiling(build: Build, rules: Ruleset) -> int:
    """The special-attribute score above which a character is no longer ordinary (SRA-ATT-6)."""
    return (FAVOURED_BOUNDS if favours_special(metatype_of(build, rules)) else SPECIAL_BOUNDS)[1]


def bounds_of(build: Build, rules: Ruleset) -> dict[str, tuple[int, int]]:
    metatype = metatype_of(build, rules)
    specials = specials_of(build, rules)
    bounds = dict.fromkeys(STANDARD, (1, limits.RATING)) | own_bounds(build, rules)
    for key in SPECIAL:
        if key == specials.third:
            bounds[key] = (0, SPECIAL_BOUNDS[1])
        elif key == specials.favoured or (favours_special(metatype) and not specials.chosen):
            bounds[key] = FAVOURED_BOUNDS
        elif favours_special(metatype) and rules.on("human-specials-both-seven"):
            bounds[key] = (SPECIAL_BOUNDS[0], FAVOURED_BOUNDS[1])
        else:
            bounds[key] = SPECIAL_BOUNDS
    return bounds if build.kind.is_person else without_maximums(bounds)


def attribute_total(key: str, natural: int, ceiling: int, bonuses: Bonuses, conditions: Collection[str] = ()) -> Total:
    total = Total.of(Term(ATTRIBUTES[key].label, natural))
    if terms := bonuses.attribute_terms(key, natural, conditions):
        capped = msg("Augmented maximum of %(maximum)s", maximum=ceiling)
        total = total.plus(terms).at_most(max(ceiling, natural), capped, "SRA-ATT-1")
        total = total.at_least(0, msg("An attribute stops at 0"))
    return total


def attribute_lines(build: Build, rules: Ruleset, bonuses: Bonuses) -> dict[str, AttributeLine]:
    third = specials_of(build, rules).third
    lines = {}
    for key, (minimum, maximum) in shifted(bounds_of(build, rules), bonuses).items():
        ceiling = augmented_maximum(maximum)
        standard = key in STANDARD
        natural = build.attributes.get(key, minimum if standard else 0)
        barred: Label = ""
        if key == third and not natural and not rules.on("three-special-attributes"):
            barred = msg("two are already chosen")
        lines[key] = AttributeLine(
            key=key,
            name=ATTRIBUTES[key].label,
            special=not standard,
            natural=natural,
            total=attribute_total(key, natural, ceiling, bonuses),
            minimum=minimum,
            maximum=maximum,
            augmented_maximum=ceiling,
            bounds_text=msg("%(low)s to %(high)s, %(top)s augmented", low=minimum, high=maximum, top=ceiling)
            if standard
            else msg("%(low)s to %(high)s, or more at a price", low=minimum, high=maximum)
            if not build.is_draft
            else msg("%(low)s to %(high)s", low=minimum, high=maximum),
            optional=not standard,
            barred=barred,
        )
    return lines


def metatype_table(rules: Ruleset) -> dict[str, list[tuple[str, Label]]]:
    return {
        metatype.key: [
            (key, msg("%(low)s–%(high)s (%(top)s)", low=low, high=high, top=augmented_maximum(high)))
            for key, (low, high) in metatype.bounds.items()
        ]
        for metatype in rules.metatypes.values()
    }


def metatype_cost(metatype: Metatype, rules: Ruleset) -> int:
    """A metatype's price in karma. A price that a file gives a stock metatype applies until the house rule is set."""
    setting = _price_setting(metatype, rules)
    if rules.changed(setting):
        return rules.number(setting)
    return max(0, metatype.figures.get("karma", rules.number(setting) if setting else 0))


def _price_setting(metatype: Metatype, rules: Ruleset) -> str:
    return f"{metatype.key}-cost" if metatype.key in rules.library.core.metatypes else ""


def metatype_fields(rules: Ruleset, metatype: Metatype) -> list[Field]:
    favours = switch_field("favours_special", msg("One special attribute runs from 2 to 7"))
    price = number_field("karma", msg("Price in karma"), metatype_cost(metatype, rules), *PRICE)
    if setting := _price_setting(metatype, rules):
        price = RuledFigure(
            **vars(replace(price, help=msg("The house rule for its price changes with it."))), setting=setting
        )
    return [price, replace(favours, default=favours_special(metatype))]
