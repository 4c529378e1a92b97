"""Attributes, Essence, Magic and cyberlimbs (SR3-GEN-3, SR3-ATT-1 and 2, HR-42)."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from rules.engine.base.fields import Field, number_field
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import AttributeLine
from rules.engine.content.definitions import Metatype
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset
from rules.sr3.content.definitions import ATTRIBUTES, BOUGHT, USUAL_LIMIT
from rules.sr3.content.entries import LIMB_STRENGTH, identity
from rules.sr3.sheet.talents import chosen, talent_of

ESSENCE = 6
NATURAL_LIMBS = "cyberlimb-natural-base"
_LIMB_BASE, _FREE_LIMB_POINTS, _LIMB_POINT = 4, 3, Decimal("0.4")
_LIMB_PRICES = (50_000, 75_000)


def _bounds(metatype: Metatype, key: str) -> tuple[int, int]:
    return metatype.bounds.get(key, (1, USUAL_LIMIT))


def modifier(metatype: Metatype, key: str) -> int:
    return _bounds(metatype, key)[1] - USUAL_LIMIT


def natural(build: Build, rules: Ruleset, key: str) -> int:
    return build.attributes.get(key, _bounds(metatype_of(build, rules), key)[0])


def natural_maximum(limit: int) -> int:
    return -(-3 * limit // 2)


def limb_base(build: Build, rules: Ruleset) -> int:
    if rules.on(NATURAL_LIMBS):
        return natural(build, rules, "STR")
    return _LIMB_BASE + max(0, modifier(metatype_of(build, rules), "STR"))


def limb_points(build: Build, rules: Ruleset, item: Possession) -> int:
    return max(0, item.rating - limb_base(build, rules)) if identity(item.entry) == LIMB_STRENGTH else 0


def limb_price(points: int) -> int:
    return sum(_LIMB_PRICES[point >= _FREE_LIMB_POINTS] for point in range(points))


def essence_of(build: Build, rules: Ruleset) -> Total:
    def costs() -> Iterator[Term]:
        for item in build.owned("implant"):
            yield Term(item.label, -item.essence, "SR3-ATT-2")
            points, factor = limb_points(build, rules, item), item.grade.essence if item.grade else 1
            if points and rules.on(NATURAL_LIMBS):
                yield Term(
                    item.label, -points * factor * Decimal(rules.number("limb-essence")) / 10, "HR-42", NATURAL_LIMBS
                )
            elif points:
                yield Term(item.label, -max(0, points - _FREE_LIMB_POINTS) * factor * _LIMB_POINT, "HR-42")

    return Total.of(Term(msg("Essence"), ESSENCE, "SR3-ATT-2")).plus(costs())


def bio_index(build: Build) -> Total:
    bioware = (item for item in build.owned("implant") if "bio_index" in item.entry.stats)
    return Total().plus(
        Term(item.label, Decimal(item.entry.stats["bio_index"]) * max(1, item.rating)) for item in bioware
    )


def attribute_lines(build: Build, rules: Ruleset, bonuses: Bonuses, essence: Total) -> dict[str, AttributeLine]:
    lines = {}
    for key in BOUGHT:
        low, limit = _bounds(metatype_of(build, rules), key)
        limit, name, value = limit + bonuses.total(f"maximum:{key}"), ATTRIBUTES[key].label, natural(build, rules, key)
        total = (
            Total.of(Term(name, value))
            .plus(bonuses.terms(f"attribute:{key}"))
            .at_least(0, msg("An attribute stops at 0"))
        )
        text = msg("%(low)s to %(limit)s, and %(most)s with karma", low=low, limit=limit, most=natural_maximum(limit))
        lines[key] = AttributeLine(key, name, False, value, total, low, limit, None, text)
    lines["REA"] = _derived("REA", *_reaction(lines, bonuses), msg("Half of Quickness + Intelligence"))
    magic = _magic(build, bonuses, essence)
    lines["MAG"] = _derived(
        "MAG", magic.value, magic, msg("Essence, rounded down") if magic.terms else msg("needs a talent")
    )
    return lines


def _derived(key: str, value: int, total: Total, text: Label) -> AttributeLine:
    row = ATTRIBUTES[key]
    return AttributeLine(
        key, row.label, row.special, value, total, 0, max(value, USUAL_LIMIT), None, text, derived=True
    )


def _reaction(lines: Mapping[str, AttributeLine], bonuses: Bonuses) -> tuple[int, Total]:
    """Natural Reaction, and Reaction with its bonuses."""
    quickness, wits = lines["QUI"], lines["INT"]
    base = Term(
        msg("Half of Quickness + Intelligence"),
        (quickness.value - bonuses.total("not_reaction") + wits.value) // 2,
        "SR3-ATT-1",
    )
    return (quickness.natural + wits.natural) // 2, Total.of(base).plus(bonuses.terms("attribute:REA"))


def _magic(build: Build, bonuses: Bonuses, essence: Total) -> Total:
    if not talent_of(build):
        return Total()
    terms = (
        Term(msg("Initiation"), chosen(build, "magic_gained"), "SR3-ADV-4"),
        Term(msg("Magic lost"), -chosen(build, "magic_lost"), "SR3-ATT-3"),
        *bonuses.terms("attribute:MAG"),
    )
    base = Term(msg("Essence, rounded down"), max(0, int(essence.amount)), "SR3-ATT-2")
    return Total.of(base).plus(terms).at_least(0, msg("An attribute stops at 0"))


def metatype_fields(rules: Ruleset, metatype: Metatype) -> list[Field]:
    priority = msg("0 for E, 1 for D, and so on.")
    return [
        number_field("priority", msg("Priority needed"), metatype.figures.get("priority", 0), 0, 4, help=priority),
        number_field("points", msg("Build points"), metatype.figures.get("points", 0), 0, 100),
    ]
