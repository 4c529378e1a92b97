"""Skill ratings and specializations (SRA-SKL, SRA-TEST-9)."""

from math import ceil

from rules.engine.base.terms import Total
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build, Skill
from rules.engine.character.effects import Bonuses
from rules.engine.character.sheet import SkillLine
from rules.engine.content.definitions import SkillDefinition
from rules.engine.content.library import Library
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.sheet.magic.targets import opened
from rules.sr5_sra.sheet.skill_use import with_other_uses
from rules.sr5_sra.sheet.softs import with_softs
from rules.sra.content.definitions import ATTRIBUTES, SKILL_CATEGORIES, TOP_RATING
from rules.sra.content.from_sr5 import merged_rating
from rules.sra.sheet.paths import why_closed

CONSENT_RATING = 4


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


def _untrained_lines(library: Library) -> dict[str, SkillLine]:
    return {key: _line(key, Skill(base=key), row) for key, row in library.skills.items() if not row.named}


def _halved(soft: Total) -> Total:
    return soft.at_most(merged_rating(soft.value), msg("Half, rounded up"))


def skill_lines(build: Build, rules: Ruleset, bonuses: Bonuses) -> dict[str, SkillLine]:
    lines, untrained = {}, rules.library.derived(_untrained_lines)
    listed = [(key, key) for key in untrained]
    for key, base in (*listed, *((key, skill.base) for key, skill in sorted(build.skills.items()) if skill.detail)):
        definition, skill = rules.skills[base], build.skills.get(key)
        barred = why_closed(build, base) if definition.needs_magic else ""
        barred = "" if barred and build.attributes.get("MAG") and opened(bonuses, base) else barred
        lines[key] = _line(key, skill or Skill(base=key), definition, barred) if skill or barred else untrained[key]
    lines = with_other_uses(lines, bonuses, ATTRIBUTES)
    return with_softs(
        lines, bonuses, "knowledge", lambda skill: _line(skill.key, skill, rules.skills[skill.base]), _halved
    )
