"""Merged skills (SRA-CNV-2)."""

from collections import defaultdict
from dataclasses import dataclass

from rules.engine.base.parsing import fold
from rules.engine.character.build import Skill
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.content.definitions import SkillDefinition
from rules.engine.content.ruleset import Ruleset
from rules.sra.content.from_sr5 import ATTRIBUTE_OF, SPECIALIZATIONS, merged_rating, skills_for
from rules.sra.sheet.skills import specialization_cap

_ALSO = {"gymnastics": ("dodge",)}


@dataclass(frozen=True, slots=True)
class Merger:
    skill: Skill
    sources: tuple[SkillLine, ...]
    """The best comes first."""
    dropped: tuple[str, ...]
    """The specializations that its rating has no room for."""


def merged(old: Sheet, rules: Ruleset) -> dict[str, Merger]:
    sources: dict[str, list[SkillLine]] = defaultdict(list)
    known = (line for line in old.skills.values() if line.known and not line.definition.is_group)
    for line in sorted(known, key=lambda line: (-line.skill.native, -line.skill.rating)):
        for key in (*skills_for(line.key), *_ALSO.get(line.key, ())):
            sources[key].append(line)
    mergers = (_merger(rules.skills[key.partition(":")[0]], lines, rules) for key, lines in sources.items())
    return {merger.skill.key: merger for merger in mergers}


def _merger(definition: SkillDefinition, lines: list[SkillLine], rules: Ruleset) -> Merger:
    best = lines[0]
    attribute = ATTRIBUTE_OF.get(best.attribute, best.attribute)
    skill = Skill(
        base=definition.key,
        detail=best.skill.detail or best.definition.name if definition.named else "",
        rating=merged_rating(best.skill.rating),
        attribute=attribute if attribute in definition.other_attributes and attribute != definition.attribute else "",
        native=best.skill.native,
    )
    placed = (_placed(line, name, rules) for line in lines for name in line.skill.specializations)
    names = tuple({fold(name): name for key, name in placed if key == definition.key}.values())
    room = specialization_cap(skill)
    return Merger(skill.model_copy(update={"specializations": names[:room]}), tuple(lines), names[room:])


def _placed(line: SkillLine, name: str, rules: Ruleset) -> tuple[str, str]:
    """The SRA skill that a specialization goes to, and its spelling there.

    That is the skill which lists it, or the first.
    """
    keys = skills_for(line.skill.base)
    wanted = fold(SPECIALIZATIONS.get(name.casefold(), name)).removesuffix("s")
    listed = ((key, usual) for key in keys for usual in rules.skills[key].specializations)
    return next((pair for pair in listed if fold(pair[1]).removesuffix("s") == wanted), (keys[0], name))
