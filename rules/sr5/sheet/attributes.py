"""Attribute bounds and values, and Essence (SR5-GEN-5, 7 and 16)."""

from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from math import ceil

from rules.engine.base import limits
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import msg
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.metatypes import own_bounds, shifted, without_maximums
from rules.engine.character.sheet import AttributeLine
from rules.engine.content.ruleset import Ruleset
from rules.sr5.content.definitions import ATTRIBUTES, GIFTS
from rules.sr5.sheet.talents import grade_of, grant_of, talent_of
from rules.sr5_sra.sheet.magic.targets import opened
from rules.sr5_sra.sheet.ware import MAGIC_LOSS, SPARES_MAGIC, essence_terms

ESSENCE = 6
GIFT_MAXIMUM = 6
LOST_AT_CREATION = "essence_lost_at_creation"
_ENCUMBERED = ("AGI", "REA")
_WITH_NO_METATYPE = {key: (2 if key == "EDG" else 1, limits.RATING) for key in ATTRIBUTES}
"""A stat block that leaves out Edge has always had 2."""
Bounds = dict[str, tuple[int, int]]


def essence_of(build: Build, bonuses: Bonuses) -> Total:
    implants = (replace(term, value=-term.value) for term in essence_terms(build, bonuses, "SR5-GEN-16"))
    return Total.of(Term(msg("Essence"), ESSENCE, "SR5-GEN-5")).plus(implants)


def magic_lost(essence: Total, bonuses: Bonuses) -> int:
    lost = ESSENCE - essence.amount - Decimal(bonuses.total(SPARES_MAGIC)) / 100
    return max(0, ceil(lost * (100 + bonuses.total(MAGIC_LOSS)) / 100))


def bounds_of(build: Build, rules: Ruleset) -> Bounds:
    talent = talent_of(build)
    gifts = dict.fromkeys(GIFTS, (0, GIFT_MAXIMUM))
    if talent:
        gifts[talent.attribute] = (grant_of(build, rules).rating, GIFT_MAXIMUM + grade_of(build))
    known = _WITH_NO_METATYPE | own_bounds(build, rules) | gifts
    bounds = {key: known[key] for key in ATTRIBUTES}
    return bounds if build.kind.is_person else without_maximums(bounds)


def inborn_gifts(build: Build, bonuses: Bonuses) -> list[str]:
    """Magic or Resonance that an effect gives. A talent takes its place."""
    return [] if talent_of(build) else [key for key in GIFTS if opened(bonuses, key)]


def _with_inborn_gifts(bounds: Bounds, build: Build, bonuses: Bonuses) -> Bounds:
    return bounds | {key: (1, bounds[key][1] + grade_of(build)) for key in inborn_gifts(build, bonuses)}


def attribute_total(
    key: str, natural: int, rules: Ruleset, bonuses: Bonuses, strength: int, conditions: Collection[str] = ()
) -> Total:
    """`strength` is what carries armour accessories."""
    total = Total.of(Term(ATTRIBUTES[key].label, natural))
    target = f"attribute:{key}"
    if terms := bonuses.attribute_terms(key, natural, conditions):
        linked = {b.linked: b.value for b in sorted(bonuses.on([target]), key=lambda b: b.value) if b.linked}
        cap = max(rules.number("augmentation-cap"), sum(linked.values()) if len(linked) > 1 else 0)
        gained = sum(term.value for term in terms if term.value > 0 and not term.ignored)
        label = msg("Augmentation adds %(most)s at most", most=cap)
        total = total.plus([*terms, Term(label, min(0, cap - gained), "SR5-GEN-7", rules.changed("augmentation-cap"))])
    if key in _ENCUMBERED and (excess := bonuses.total("armour_accessory") - strength) > 1:
        total = total.plus([Term(msg("Too much armour for this Strength"), -(excess // 2), "SR5-CBT-12")])
    total = total.plus(bonuses.terms(f"total:{key}", conditions=conditions))
    return total.at_least(0, msg("An attribute stops at 0")) if len(total.terms) > 1 else total


def strength_of(build: Build, rules: Ruleset, bonuses: Bonuses) -> int:
    """For the choice of armour, which is made before the attributes are worked out."""
    lowest, _ = shifted(bounds_of(build, rules), bonuses)["STR"]
    return attribute_total("STR", build.attributes.get("STR", lowest), rules, bonuses, 0).value


def attribute_lines(build: Build, rules: Ruleset, bonuses: Bonuses, essence: Total) -> dict[str, AttributeLine]:
    bounds = shifted(_with_inborn_gifts(bounds_of(build, rules), build, bonuses), bonuses)
    naturals = {key: build.attributes.get(key, minimum) for key, (minimum, _) in bounds.items()}
    strength = attribute_total("STR", naturals["STR"], rules, bonuses, 0).value
    lines = {}
    for key, (minimum, maximum) in bounds.items():
        special = ATTRIBUTES[key].special
        line = AttributeLine(
            key=key,
            name=ATTRIBUTES[key].label,
            special=special,
            natural=naturals[key],
            total=attribute_total(key, naturals[key], rules, bonuses, strength),
            minimum=minimum,
            maximum=maximum,
            augmented_maximum=None if special else maximum + rules.number("augmentation-cap"),
            bounds_text=msg("%(low)s to %(high)s", low=minimum, high=maximum),
        )
        lines[key] = _gift(line, build, rules, magic_lost(essence, bonuses)) if key in GIFTS else line
    return lines


def _gift(line: AttributeLine, build: Build, rules: Ruleset, lost: int) -> AttributeLine:
    talent = talent_of(build)
    if not line.natural:
        return replace(line, barred="" if talent and talent.attribute == line.key else msg("needs its talent"))
    if not lost:
        return line
    off, setting = lost, "essence-loss-lowers-maximum-only"
    if rules.on(setting):
        early = lost if build.is_draft else min(lost, int(build.choices.get(LOST_AT_CREATION, lost)))
        off = max(0, line.natural - (line.maximum - early)) + lost - early
    loss = Term(msg("Essence lost"), -min(off, line.natural), "SR5-GEN-16", rules.changed(setting))
    maximum = max(0, line.maximum - lost)
    return replace(
        line,
        total=line.total.plus([loss]),
        maximum=maximum,
        lost=line.maximum - maximum,
        bounds_text=msg("up to %(high)s, after Essence lost", high=maximum),
    )
