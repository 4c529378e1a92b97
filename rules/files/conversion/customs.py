"""A table's own skills and metatypes in SRA's terms (SRA-CNV-2)."""

from collections.abc import Iterator

from rules.core.catalogue import EntryChecker
from rules.core.definitions import Customs, Metatype, SkillDefinition
from rules.core.entries import Entry
from rules.core.sheet import Sheet
from rules.core.system import house_rules_of
from rules.files.conversion.possessions import effects_for
from rules.files.conversion.report import SR5, SRA
from rules.sra.attributes import FAVOURED_BOUNDS
from rules.sra.borrowing import ATTRIBUTE_OF, merged_attributes
from rules.sra.definitions import STANDARD

_CATEGORIES = {"vehicle": "piloting", "resonance": "magical"}


def customs_for(old: Sheet) -> Customs:
    """Only those that the character has or points at."""
    metatype = old.rules.metatypes[old.build.metatype]
    items = [*old.build.possessions.values(), *filter(None, [metatype.innate])]
    mentions = {name.partition(":")[0] for item in items for name in (item.subject, *_mentions(item.entry))}
    needed = mentions | {line.skill.base for line in old.skills.values() if line.known}
    own = needed - SR5.content.skills.keys() - SRA.content.skills.keys()
    skills = tuple(_skill(skill) for key, skill in old.rules.skills.items() if key in own)
    if not metatype.custom and metatype.key in SRA.content.metatypes:
        return Customs(skills=skills)
    checker = EntryChecker.under(SRA, house_rules_of(SRA, customs=Customs(skills=skills)))
    return Customs(skills=skills, metatypes=(_metatype(metatype, checker),))


def _mentions(entry: Entry) -> Iterator[str]:
    yield entry.skill
    yield from (effect.target.partition(":")[2] for effect in entry.effects)
    for part in entry.includes:
        yield from _mentions(part)


def _skill(skill: SkillDefinition) -> SkillDefinition:
    return skill.model_copy(
        update={
            "category": _CATEGORIES.get(skill.category, skill.category),
            "attribute": ATTRIBUTE_OF.get(skill.attribute, skill.attribute),
            "custom": True,
            "group": "",
        }
    )


def _metatype(metatype: Metatype, checker: EntryChecker) -> Metatype:
    lows, highs = (merged_attributes({key: pair[end] for key, pair in metatype.bounds.items()}) for end in (0, 1))
    return metatype.model_copy(
        update={
            "custom": True,
            "bounds": {key: (lows.get(key, 1), highs.get(key, 1)) for key in STANDARD},
            "effects": effects_for(metatype.effects, checker),
            "figures": {"favours_special": 1} if highs.get("CHC", 0) >= FAVOURED_BOUNDS[1] else {},
        }
    )
