"""What qualities and powers do to a skill: its price, defaulting on it, and how far it can be improved."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise
from math import ceil

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.terms import Term
from rules.engine.base.text import Label, joined, msg, rated, titled
from rules.engine.building.findings import Finding
from rules.engine.character.bonus import Bonus
from rules.engine.character.build import Skill
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.content.definitions import KNOWLEDGE

RANKS, SPECIALIZATIONS, POINTS = "rank_cost", "specialization_cost", "point_cost"
"""Each point of one of these adds the usual price once more."""
PERCENTS = {RANKS: "rank_percent", SPECIALIZATIONS: "specialization_percent", POINTS: "point_percent"}
"""Of several discounts, only the best counts."""
RANK_KARMA, ATTRIBUTE_KARMA = "rank_karma", "attribute_karma"
"""Added to the price of each rank, which stays 1 at least."""
NO_DEFAULT, NO_GROUPS, NO_SPECIALIZATION = "no_default", "no_groups", "no_specialization"
ACTIVE = "active"
SCHOOLING, LIFE = "schooling", "life"
"""The sorts of knowledge that go with Logic, or in SRA with Mental; and the others."""
KNOWLEDGE_SORTS = ("academic", "professional", "street", "interest", "language")


def _in_force(sheet: Sheet, targets: Iterable[str]) -> list[Bonus]:
    other_phase = "play" if sheet.build.is_draft else "creation"
    return [bonus for bonus in sheet.bonuses.on(targets) if bonus.only_in != other_phase]


def _sorts(sheet: Sheet, skill: Skill) -> list[str]:
    definition = sheet.rules.skills[skill.base]
    if definition.category != KNOWLEDGE:
        return [definition.category, ACTIVE]
    sorts = [KNOWLEDGE, *([skill.base] if skill.base in KNOWLEDGE_SORTS else [])]
    is_schooling = (skill.attribute or definition.attribute) in ("LOG", "MEN")
    return sorts if definition.can_be_native else [*sorts, SCHOOLING if is_schooling else LIFE]


def _families(sheet: Sheet) -> set[str]:
    return {target.partition(":")[0] for target in sheet.bonuses.targets}


def _about(sheet: Sheet, skill: Skill, family: str) -> list[Bonus]:
    if family not in sheet.derived(_families):
        return []
    return _in_force(sheet, (f"{family}:{sort}" for sort in _sorts(sheet, skill)))


def _on(sheet: Sheet, skill: Skill, family: str) -> list[Bonus]:
    return [bonus for bonus in _about(sheet, skill, family) if bonus.value > 0]


def price_factor(sheet: Sheet, skill: Skill, family: str) -> int | Fraction:
    """`family` is RANKS or SPECIALIZATIONS for a price in karma, and POINTS for one in creation points."""
    times = 1 + sum(bonus.value for bonus in _on(sheet, skill, family))
    if not (percents := [bonus.value for bonus in _about(sheet, skill, PERCENTS[family])]):
        return times
    more = Fraction(sum(percent for percent in percents if percent > 0), 100)
    return (times + more) * Fraction(max(0, 100 + min(0, *percents)), 100)


def surcharges(sheet: Sheet, skill: Skill, family: str, usual: int) -> list[Term]:
    """What is due on top of the `usual` price, or comes off it, named for its cause."""
    terms = [Term(bonus.label, bonus.value * usual) for bonus in _on(sheet, skill, family)]
    if percents := _about(sheet, skill, PERCENTS[family]):
        rest = ceil(usual * price_factor(sheet, skill, family)) - usual - sum(term.value for term in terms)
        terms.append(Term(joined(bonus.label for bonus in percents), rest))
    return terms


def rank_changes(sheet: Sheet, skill: Skill) -> list[Bonus]:
    changes = _about(sheet, skill, RANK_KARMA)
    return [] if changes and sheet.rules.skills[skill.base].is_group else changes


def attribute_changes(sheet: Sheet, key: str) -> list[Bonus]:
    return _in_force(sheet, [f"{ATTRIBUTE_KARMA}:{key}"])


def rank_prices(start: int, end: int, factor: int, changes: Collection[Bonus] = ()) -> list[int]:
    """The karma for each rank above `start`, up to `end`."""
    usual = ((rank, factor * max(1, rank)) for rank in range(start + 1, end + 1))
    if not changes:
        return [price for _, price in usual]
    return [
        max(min(1, price), price + sum(b.value for b in changes if b.from_rank <= rank <= (b.to_rank or rank)))
        for rank, price in usual
    ]


def scaled(prices: Sequence[int], factor: int | Fraction) -> list[int]:
    """Rounded up once for the last one, the last two, and so on, since karma pays for the highest ranks."""
    if isinstance(factor, int):
        return [price * factor for price in prices]
    owed = [ceil(total * factor) for total in accumulate(reversed(prices), initial=0)]
    return [higher - lower for lower, higher in pairwise(owed)][::-1]


def why_no_default(sheet: Sheet, line: SkillLine) -> Label:
    if line.rating or line.skill.native or not (bars := _on(sheet, line.skill, NO_DEFAULT)):
        return ""
    return msg("With %(cause)s, %(name)s cannot be rolled untrained.", cause=bars[0].label, name=line.name)


def improvement_terms(
    gear_rules: GearRules, sheet: Sheet, line: SkillLine | None, targets: Collection[str], conditions: Collection[str]
) -> Iterator[Term]:
    """Takes off what Improved Ability gives beyond its cap."""
    held = (b for b in sheet.bonuses.on(targets) if b.improves and (not b.condition or b.condition in conditions))
    if line and (gained := sum(bonus.value for bonus in held)) > (most := _most_improved(gear_rules, line)):
        label = msg("%(skill)s can be improved by %(most)s at most", skill=_own(line), most=most)
        yield Term(label, most - gained, gear_rules.cites["powers"])


def _most_improved(gear_rules: GearRules, line: SkillLine) -> int:
    return -(-line.skill.rating * gear_rules.ranks_in_one // 2)


def _own(line: SkillLine) -> Label:
    return rated(line.name, line.skill.rating)


def learning_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    for target in sheet.bonuses.targets:
        if target.startswith("skill:") and (line := sheet.skills.get(target.removeprefix("skill:"))):
            yield from _overimproved(gear_rules, line, sheet.bonuses.on([target]))
    for key, skill in sheet.build.skills.items():
        if skill.rating and sheet.rules.skills[skill.base].is_group and (bars := _on(sheet, skill, NO_GROUPS)):
            yield Finding(
                rule=gear_rules.cites["qualities"],
                code="group",
                step="skills",
                subject=f"skill:{key}",
                message=titled(sheet.skills[key].name, msg("does not go with %(other)s", other=bars[0].label)),
                remedy=msg("Raise its skills one by one"),
                size=skill.rating,
            )
    for key, item in sheet.build.possessions.items():
        line = sheet.skills.get(item.subject) if item.entry.subject_rating else None
        if line and line.skill.rating < item.entry.subject_rating:
            yield Finding(
                rule=gear_rules.cites["requirement"],
                code="unskilled",
                step=gear_rules.kinds[item.entry.kind].step,
                subject=f"possession:{key}",
                message=titled(item.label, msg("needs %(what)s", what=rated(line.name, item.entry.subject_rating))),
                remedy=msg("Meet that, or remove it"),
            )


def _overimproved(gear_rules: GearRules, line: SkillLine, bonuses: list[Bonus]) -> Iterator[Finding]:
    held = [bonus for bonus in bonuses if bonus.improves and not bonus.condition]
    if (excess := sum(bonus.value for bonus in held) - (most := _most_improved(gear_rules, line))) > 0:
        finding = partial(Finding, rule=gear_rules.cites["powers"], code="improved", step="magic", size=excess)
        cause = msg("%(skill)s can be improved by %(most)s at most", skill=_own(line), most=most)
        yield finding(
            subject=f"possession:{held[-1].owner}",
            message=titled(held[-1].label, cause),
            remedy=msg("Take a lower level, or raise the skill"),
        )
