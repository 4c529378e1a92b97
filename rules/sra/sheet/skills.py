"""Skill ratings and specializations (SRA-SKL, SRA-TEST-9)."""

from math import ceil

from rules.core.build import Build, Skill
from rules.core.definitions import SkillDefinition
from rules.core.effects import Bonuses
from rules.core.house_rules import HouseRules
from rules.core.sheet import SkillLine
from rules.core.terms import Total
from rules.core.text import Label, msg
from rules.fifth.softs import with_softs
from rules.sra.definitions import SKILL_CATEGORIES, SKILLS
from rules.sra.paths import why_closed

TOP_RATING = 5
CONSENT_RATING = 4
RANKS_IN_ONE = 2
"""How many SR5 ranks one rank is worth (SRA-CNV-1)."""


def rating_text(rating: int) -> str:
    return f"{TOP_RATING} (6+{rating - TOP_RATING})" if rating > TOP_RATING else str(rating)


def effective_rating(skill: Skill) -> int:
    """A native language has no rating of its own, and is rolled at the best there is."""
    return TOP_RATING if skill.native else skill.rating


def specialization_cap(skill: Skill) -> int:
    return ceil(effective_rating(skill) / 2)


def is_active(line: SkillLine) -> bool:
    return SKILL_CATEGORIES[line.definition.category].active


def _line(key: str, skill: Skill, definition: SkillDefinition, barred: Label = "") -> SkillLine:
    text: Label = msg("native") if skill.native else rating_text(skill.rating)
    name = definition.label_for(skill.detail)
    return SkillLine(key, name, definition, skill, skill.attribute or definition.attribute, text, barred)


_UNTRAINED = {key: _line(key, Skill(base=key), definition) for key, definition in SKILLS.items()}


def merged_rating(fifth: int) -> int:
    return min(TOP_RATING, ceil(fifth / RANKS_IN_ONE))


def _halved(soft: Total) -> Total:
    return soft.at_most(merged_rating(soft.value), msg("Half, rounded up"))


def skill_lines(build: Build, rules: HouseRules, bonuses: Bonuses) -> dict[str, SkillLine]:
    lines = {}
    listed = [(key, key) for key, definition in rules.skills.items() if not definition.named]
    for key, base in (*listed, *((key, skill.base) for key, skill in sorted(build.skills.items()) if skill.detail)):
        definition, skill = rules.skills[base], build.skills.get(key)
        barred = why_closed(build, base) if definition.needs_magic else ""
        is_plain = not skill and not barred and not definition.custom
        lines[key] = _UNTRAINED[key] if is_plain else _line(key, skill or Skill(base=key), definition, barred)
    return with_softs(
        lines, bonuses, "knowledge", lambda skill: _line(skill.key, skill, rules.skills[skill.base]), _halved
    )
