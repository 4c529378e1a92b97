"""A table's own skills and metatypes in SRA's terms (SRA-CNV-2)."""

from collections.abc import Iterator

from rules.engine.catalogue.entry_checks import EntryChecker
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet
from rules.engine.content.definitions import Customs, Metatype, SkillDefinition
from rules.engine.content.entries import Entry
from rules.engine.content.library import Pack
from rules.engine.system import ruleset_of
from rules.files.conversion.possessions import known_effects
from rules.files.conversion.report import SR5, SRA
from rules.sra.content.from_sr5 import ATTRIBUTE_OF
from rules.sra.content.metatypes import borrowed_metatype

_CATEGORIES = {"vehicle": "piloting", "resonance": "magical"}


def customs_for(old: Sheet) -> Customs:
    """Only those that the character has or points at."""
    metatype = metatype_of(old.build, old.rules)
    items = [*old.build.possessions.values(), *filter(None, [metatype.innate])]
    mentions = {name.partition(":")[0] for item in items for name in (item.subject, *_mentions(item.entry))}
    needed = mentions | {line.skill.base for line in old.skills.values() if line.known}
    own = needed - SR5.content.library.skills.keys() - SRA.content.library.skills.keys()
    skills = tuple(_skill(skill) for key, skill in old.rules.skills.items() if key in own)
    if not metatype.key or (not metatype.custom and metatype.key in SRA.content.library.metatypes):
        return Customs(skills=skills)
    checker = EntryChecker.under(SRA, ruleset_of(SRA).adding(Pack.of(Customs(skills=skills))))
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
    parent = SR5.content.library.metatypes.get(metatype.parent)
    new = borrowed_metatype(metatype, parent)
    is_priced_by_rule = metatype.key in SRA.content.library.metatypes
    return new.model_copy(
        update={
            "custom": True,
            "effects": known_effects(new.effects, checker),
            "figures": {key: value for key, value in new.figures.items() if not (is_priced_by_rule and key == "karma")},
        }
    )
