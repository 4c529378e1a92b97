"""Merged skills (SRA-CNV-2)."""

from collections import defaultdict
from dataclasses import dataclass

from rules.core.build import Skill
from rules.core.definitions import SkillDefinition
from rules.core.house_rules import HouseRules
from rules.core.sheet import Sheet, SkillLine
from rules.core.typed import fold
from rules.sra.borrowing import ATTRIBUTE_OF, SPECIALIZATIONS, merged_rating, skills_for
from rules.sra.skills import specialization_cap

_ALSO = {"gymnastics": ("dodge",)}


@dataclass(frozen=True, slots=True)
class Merger:
    skill: Skill
    sources: tuple[SkillLine, ...]
    """The best comes first."""
    dropped: tuple[str, ...]
    """The specializations that its rating has no room for."""


def merged(old: Sheet, rules: HouseRules) -> dict[str, Merger]:
    sources: dict[str, list[SkillLine]] = defaultdict(list)
    known = (line for line in old.skills.values() if line.known and not line.definition.is_group)
    for line in sorted(known, key=lambda line: (-line.skill.native, -line.skill.rating)):
        for key in (*skills_for(line.key), *_ALSO.get(line.key, ())):
            sources[key].append(line)
    mergers = (_merger(rules.skills[key.partition(":")[0]], lines, rules) for key, lines in sources.items())
    return {merger.skill.key: merger for merger in mergers}


def _merger(definition: SkillDefinition, lines: list[SkillLine], rules: HouseRules) -> Merger:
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


def _placed(line: SkillLine, name: str, rules: HouseRules) -> tuple[str, str]:
    """A specialization goes to one skill: the one that lists it, in that one's spelling, or else the first."""
    keys = skills_for(line.skill.base)
    wanted = fold(SPECIALIZATIONS.get(name.casefold(), name)).removesuffix("s")
    listed = ((key, usual) for key in keys for usual in rules.skills[key].specializations)
    return next((pair for pair in listed if fold(pair[1]).removesuffix("s") == wanted), (keys[0], name))
