"""Skill ratings, with what a group or a talent gives (SR5-SKILL)."""

from dataclasses import replace

from rules.engine.base.text import Label, msg, qualified
from rules.engine.character.build import Build, Skill
from rules.engine.character.effects import Bonuses
from rules.engine.character.sheet import SkillLine
from rules.engine.content.definitions import SkillDefinition
from rules.engine.content.library import Library
from rules.engine.content.ruleset import Ruleset
from rules.sr5.content.definitions import ATTRIBUTES, SKILL_CATEGORIES
from rules.sr5.sheet.talents import ASTRAL_SIGHT, free_ratings, traits_of, why_skill_closed
from rules.sr5_sra.sheet.magic.targets import opened
from rules.sr5_sra.sheet.skill_use import with_other_uses
from rules.sr5_sra.sheet.softs import with_softs

_GROUP, _TALENT = msg("its group"), msg("the talent")


def is_active(line: SkillLine) -> bool:
    return SKILL_CATEGORIES[line.definition.category].active


def _line(key: str, skill: Skill, definition: SkillDefinition) -> SkillLine:
    text: Label = msg("native") if skill.native else str(skill.rating)
    name = qualified(definition.label, msg("group")) if definition.is_group else definition.label_for(skill.detail)
    return SkillLine(key, name, definition, skill, skill.attribute or definition.attribute, text)


def _untrained_lines(library: Library) -> dict[str, SkillLine]:
    return {key: _line(key, Skill(base=key), row) for key, row in library.skills.items() if not row.named}


def _raised(line: SkillLine, floor: int, source: Label) -> SkillLine:
    skill = line.skill if line.skill.rating >= floor else line.skill.model_copy(update={"rating": floor})
    return replace(line, skill=skill, rating_text=str(skill.rating), floor=floor, floor_source=source)


def skill_lines(build: Build, rules: Ruleset, bonuses: Bonuses) -> dict[str, SkillLine]:
    learnt = {key: _line(key, skill, rules.skills[skill.base]) for key, skill in sorted(build.skills.items())}
    listed = rules.library.derived(_untrained_lines) | learnt
    for key, rating in free_ratings(build, rules).items():
        if key in listed:
            listed[key] = _raised(listed[key], rating, _TALENT)
    barred = {target.removeprefix("barred:") for target in bonuses.targets if target.startswith("barred:")}
    for key, line in listed.items():
        definition = line.definition
        if definition.group and (floor := listed[definition.group].skill.rating) > line.floor:
            line = listed[key] = _raised(line, floor, _GROUP)
        if barred and (key in barred or definition.group in barred):
            listed[key] = replace(line, barred=bonuses.on([f"barred:{key}", f"barred:{definition.group}"])[0].label)
        elif (definition.needs_magic or definition.custom) and (cause := why_skill_closed(build, definition)):
            listed[key] = line if opened(bonuses, key, definition.group) else replace(line, barred=cause)
    has_sight = bonuses.on([ASTRAL_SIGHT]) or opened(bonuses, "assensing")
    if "assensing" in listed and traits_of(build) == {"magic", "adept"} and not has_sight:
        listed["assensing"] = replace(listed["assensing"], barred=msg("needs Astral Perception"))
    listed = with_other_uses(listed if build.is_draft else _with_mended_groups(listed), bonuses, ATTRIBUTES)
    return with_softs(listed, bonuses, "professional", lambda skill: _line(skill.key, skill, rules.skills[skill.base]))


def _with_mended_groups(lines: dict[str, SkillLine]) -> dict[str, SkillLine]:
    """In play, skills that were raised one by one make a group again at their lowest rating (SR5-SKILL-4)."""
    lowest: dict[str, int] = {}
    for line in lines.values():
        if group := line.definition.group:
            lowest[group] = min(lowest.get(group, line.skill.rating), line.skill.rating)
    for group, rating in lowest.items():
        if rating > lines[group].skill.rating:
            lines[group] = _raised(lines[group], rating, msg("its skills"))
    return lines
