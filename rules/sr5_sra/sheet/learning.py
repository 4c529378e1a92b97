"""What qualities and powers do to a skill: its price, defaulting on it, and how far it can be improved."""

from collections.abc import Collection, Iterator
from functools import partial

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.terms import Term
from rules.engine.base.text import Label, msg, rated, titled
from rules.engine.building.findings import Finding
from rules.engine.character.build import Skill
from rules.engine.character.effects import Bonus
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.content.definitions import KNOWLEDGE

RANKS, SPECIALIZATIONS, POINTS = "rank_cost", "specialization_cost", "point_cost"
"""Each point of one of these adds the usual price once more."""
NO_DEFAULT, NO_GROUPS, NO_SPECIALIZATION = "no_default", "no_groups", "no_specialization"
SCHOOLING = "schooling"
"""Academic and professional knowledge: the sorts that go with Logic, or in SRA with Mental."""


def _on(sheet: Sheet, skill: Skill, family: str) -> list[Bonus]:
    definition = sheet.rules.skills[skill.base]
    targets = [f"{family}:{definition.category}"]
    is_knowledge = definition.category == KNOWLEDGE and not definition.can_be_native
    if is_knowledge and (skill.attribute or definition.attribute) in ("LOG", "MEN"):
        targets.append(f"{family}:{SCHOOLING}")
    return [bonus for bonus in sheet.bonuses.on(targets) if bonus.value > 0]


def price_factor(sheet: Sheet, skill: Skill, family: str) -> int:
    """`family` is RANKS or SPECIALIZATIONS for a price in karma, and POINTS for one in creation points."""
    return 1 + sum(bonus.value for bonus in _on(sheet, skill, family))


def surcharges(sheet: Sheet, skill: Skill, family: str, usual: int) -> list[Term]:
    """What is due on top of the `usual` price, named for its cause."""
    return [Term(bonus.label, bonus.value * usual) for bonus in _on(sheet, skill, family)]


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
