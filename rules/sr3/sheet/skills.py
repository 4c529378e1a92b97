"""Skill ratings, specializations and merged gun skills (SR3-SKL-3, SR3-ADV-3, HR-17).

A draft keeps the rank that was bought and the name of its specialization. In play a specialization has a rating of its
own, so it is stored as a skill whose detail is its name.
"""

from dataclasses import replace
from functools import lru_cache

from rules.engine.base.parsing import fold
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build, Skill
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.content.definitions import SkillDefinition
from rules.engine.content.ruleset import Ruleset
from rules.sr3.sheet.talents import why_closed

MERGING = "merged-firearm-skills"
MERGED = {"light-guns": ("pistols", "submachine-guns"), "medium-guns": ("rifles", "assault-rifles", "shotguns")}
_MERGED_INTO = {member: key for key, members in MERGED.items() for member in members}
_WITHIN = " / "
"""Separates a freely named skill from its specialization."""


def _line(build: Build, skill: Skill, definition: SkillDefinition) -> SkillLine:
    given_up = int(build.is_draft and bool(skill.specializations and skill.rating))
    text: Label = f"{skill.rating - 1} ({skill.rating + 1})" if given_up else str(skill.rating)
    if definition.key == "language" and not given_up:
        text = msg("%(rating)s, reads %(half)s", rating=skill.rating, half=skill.rating // 2)
    closed = why_closed(build, "focus" if definition.is_added else definition.key) if definition.needs_magic else ""
    name = definition.label_for(skill.detail)
    return SkillLine(skill.key, name, definition, skill, definition.attribute, text, closed, given_up=given_up)


@lru_cache(maxsize=1024)
def _untrained(key: str) -> Skill:
    return Skill(base=key)


def skill_lines(build: Build, rules: Ruleset) -> dict[str, SkillLine]:
    skills = {key: _untrained(key) for key, row in rules.skills.items() if not row.named and key not in MERGED}
    skills |= {key: skill for key, skill in sorted(build.skills.items()) if skill.base not in MERGED}
    lines = {key: _line(build, skill, rules.skills[skill.base]) for key, skill in skills.items()}
    for key, members in MERGED.items() if rules.on(MERGING) else ():
        held = [lines[member].skill for member in members]
        merged = Skill(
            base=key,
            rating=max(skill.rating for skill in held),
            specializations=tuple(name for skill in held for name in skill.specializations),
            # So that lowering it to 0 still counts as a change.
            attribute="QUI",
        )
        lines |= {member: replace(lines[member], hidden=True) for member in members}
        lines[key] = _line(build, merged, rules.skills[key])
    return lines


def line_for(sheet: Sheet, key: str) -> SkillLine:
    line = sheet.skills[key]
    return sheet.skills[_MERGED_INTO[key]] if line.hidden else line


def is_specialization(line: SkillLine) -> bool:
    return _WITHIN in line.skill.detail if line.definition.named else bool(line.skill.detail)


def parent_of(sheet: Sheet, line: SkillLine) -> SkillLine:
    if not is_specialization(line):
        return line
    key = Skill(base=line.skill.base, detail=line.skill.detail.partition(_WITHIN)[0] * line.definition.named).key
    return line_for(sheet, key) if key in sheet.skills else line


def rank_of(line: SkillLine) -> int:
    return line.skill.rating - line.given_up


def specializations_of(sheet: Sheet, line: SkillLine) -> dict[str, int]:
    if line.given_up:
        return dict.fromkeys(line.skill.specializations, line.skill.rating + 1)
    bases = (line.skill.base, *MERGED.get(line.key, ()))
    rows = (sheet.skills[key] for key, skill in sheet.build.skills.items() if skill.detail and skill.base in bases)
    own = (row for row in rows if row is not line and parent_of(sheet, row) is line)
    return {row.skill.detail.rpartition(_WITHIN)[2]: row.skill.rating for row in own}


def unmerged(build: Build) -> Build:
    """Passes changes to a merged skill on to its best member, so that the house rule can be switched off again."""
    for key, members in MERGED.items():
        if merged := build.skills.get(key):
            held = [build.skills.get(member) or Skill(base=member) for member in members]
            best, known = (
                max(held, key=lambda skill: skill.rating),
                {n for skill in held for n in skill.specializations},
            )
            for skill in held:
                names = [
                    name
                    for name in merged.specializations
                    if name in skill.specializations or (skill is best and name not in known)
                ]
                rating = merged.rating if skill is best else min(skill.rating, merged.rating)
                updated = Skill(base=skill.base, rating=rating, specializations=tuple(names))
                build = put(build, "skills", skill.base, updated if rating or names else None)
            build = put(build, "skills", key, None)
    return build


def with_rated_specializations(build: Build, rules: Ruleset, *, from_creation: bool) -> Build:
    """Turns named specializations into rated ones.

    One from creation takes a rank from its skill; a later one does not.
    """
    for key, skill in build.skills.items():
        if skill.specializations:
            named = rules.skills[skill.base].named
            prefix = skill.detail.partition(_WITHIN)[0] + _WITHIN if named else ""
            for name in skill.specializations:
                row = Skill(base=skill.base, detail=prefix + name, rating=skill.rating + 1)
                build = put(build, "skills", row.key, build.skills.get(row.key, row))
            rating = max(0, skill.rating - from_creation)
            build = put(build, "skills", key, skill.model_copy(update={"rating": rating, "specializations": ()}))
    return build


def rank_in(sheet: Sheet, key: str, specialization: str) -> int:
    """The skill's rank, or that specialization's if it is better."""
    line = sheet.skills[key]
    held = specializations_of(sheet, line)
    return max([rank_of(line), *(rank for name, rank in held.items() if fold(name) == fold(specialization))])
