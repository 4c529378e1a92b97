"""Effects on how a skill is used: the attribute that it is rolled with, and the specializations that it offers."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine.base.text import in_english
from rules.engine.character.effects import Bonuses
from rules.engine.character.sheet import SkillLine

ROLL_WITH = "roll_with"
"""A family of targets, by attribute. The effect's `only_on` names the skill."""
STYLE = "style"
"""A family of targets, by skill. The effect's condition is the name of the specialization."""
_FAMILIES = (f"{ROLL_WITH}:", f"{STYLE}:")


def with_other_uses(lines: dict[str, SkillLine], bonuses: Bonuses, attributes: Collection[str]) -> dict[str, SkillLine]:
    for bonus in bonuses.on(target for target in bonuses.targets if target.startswith(_FAMILIES)):
        family, _, key = bonus.target.partition(":")
        skill = bonus.only_on.partition(":")[2]
        if family == STYLE and bonus.condition and (line := lines.get(key)):
            offered = tuple(dict.fromkeys((*line.definition.specializations, in_english(bonus.situation))))
            lines[key] = replace(line, definition=line.definition.model_copy(update={"specializations": offered}))
        elif family == ROLL_WITH and key in attributes and not bonus.condition and (line := lines.get(skill)):
            lines[line.key] = replace(line, attribute=key)
    return lines
