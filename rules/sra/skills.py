"""Skill ratings and specializations (SRA-SKL, SRA-TEST-9)."""

from math import ceil

from rules.core.build import Build, Skill
from rules.core.sheet import SkillLine
from rules.core.text import Label, msg
from rules.sra.definitions import SKILL_CATEGORIES, SKILLS
from rules.sra.paths import why_closed

TOP_RATING = 5
CONSENT_RATING = 4
SPECIALIZATION_DICE = 2

_UNTRAINED = {key: Skill(base=key) for key, definition in SKILLS.items() if not definition.named}


def rating_text(rating: int) -> str:
    return f"{TOP_RATING} (6+{rating - TOP_RATING})" if rating > TOP_RATING else str(rating)


def effective_rating(skill: Skill) -> int:
    """A native language has no rating of its own, and is rolled at the best there is."""
    return TOP_RATING if skill.native else skill.rating


def specialization_cap(skill: Skill) -> int:
    return ceil(effective_rating(skill) / 2)


def is_active(line: SkillLine) -> bool:
    return SKILL_CATEGORIES[line.definition.category].active


def skill_lines(build: Build) -> dict[str, SkillLine]:
    lines = {}
    for key, skill in (_UNTRAINED | dict(sorted(build.skills.items()))).items():
        definition = SKILLS[skill.base]
        text: Label = msg("native") if skill.native else rating_text(skill.rating)
        lines[key] = SkillLine(
            key=key,
            name=definition.label_for(skill.detail),
            definition=definition,
            skill=skill,
            attribute=skill.attribute or definition.attribute,
            rating_text=text,
            barred=why_closed(build, skill.base) if definition.needs_magic else "",
        )
    return lines
