"""Judges a tree of requirements against a runner, and says what is missing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.parsing import fold
from rules.engine.base.text import Label, Text, in_english, joined, msg, plural, qualified, rated
from rules.engine.character.limbs import implanted
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.content.definitions import KNOWLEDGE
from rules.engine.content.details.requirements import TRAITS, AllOf, AnyOf, Fact, Leaf, Not, Requirement
from rules.engine.content.links.grants import BUILT_IN
from rules.engine.content.possessions import Possession

METAHUMAN = "metahuman"
TALENTS = {
    "magician": msg("the magician talent"),
    "mystic-adept": msg("the mystic adept talent"),
    "adept": msg("the adept talent"),
    "aspected": msg("an aspected talent"),
    "technomancer": msg("the technomancer talent"),
}
_CATEGORIES = {
    METAHUMAN: msg("a metahuman metatype"),
    "metasapient": msg("a metasapient metatype"),
    "shapeshifter": msg("a shapeshifter metatype"),
}
_LEVELS = {"street": msg("a street-level runner"), "prime": msg("a prime runner")}
_WORDED = {Fact.TRAIT: TRAITS, Fact.TALENT: TALENTS, Fact.METATYPES: _CATEGORIES, Fact.LEVEL: _LEVELS}
_GRADES = {key: f"{key}ware" for key in ("alpha", "beta", "gamma", "delta", "omega")}
_WHOLE_ESSENCE, _TRACE = 6, Decimal("0.01")
_MOST_NAMED = 5
_UUID = re.compile(r"\.[0-9a-f]{8}-")


def owned_by_id(sheet: Sheet) -> Mapping[str, Mapping[str, Possession]]:
    """All that a runner has, where a replacement counts as what it replaces."""
    owned: dict[str, dict[str, Possession]] = defaultdict(dict)
    for key, item in sheet.possessions.items():
        owned[item.entry.replaces or item.entry.id][key] = item
    return dict(owned)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A runner who wants to take something, or to keep it."""

    gear_rules: GearRules
    sheet: Sheet
    key: str = ""
    """Of the possession in question, which with all that it gives is left out of what the runner has."""

    def meets(self, requirement: Requirement) -> bool:
        match requirement:
            case AllOf(parts):
                return all(map(self.meets, parts))
            case AnyOf(parts):
                return any(map(self.meets, parts))
            case Not(part):
                return not self.meets(part)
            case _:
                return self._has(requirement)

    def _has(self, leaf: Leaf) -> bool:
        sheet, build, key = self.sheet, self.sheet.build, leaf.key
        match leaf.fact:
            case Fact.ENTRY:
                return any(_is_as_asked(item, leaf) for item in self._copies(key).values())
            case Fact.NAME:
                return any(fold(item.entry.name) == fold(key) for item in self._others(sheet.possessions).values())
            case Fact.TRAIT:
                return key in self.gear_rules.traits(sheet)
            case Fact.TALENT:
                return key == self.gear_rules.talent(build)
            case Fact.METATYPE:
                return key in (build.metatype, metatype_of(build, sheet.rules).parent)
            case Fact.METATYPES:
                return key == (metatype_of(build, sheet.rules).category or METAHUMAN)
            case Fact.LEVEL:
                return key == self.gear_rules.level(sheet)
            case Fact.RULE:
                return key in sheet.rules.house_rules.settings and sheet.rules.on(key)
            case Fact.SKILL:
                return key in sheet.skills and _is_learnt(sheet.skills[key], leaf)
            case Fact.KNOWLEDGE:
                lines = (sheet.skills[each] for each, skill in build.skills.items() if fold(skill.detail) == fold(key))
                return any(line.definition.category == KNOWLEDGE and _is_learnt(line, leaf) for line in lines)
            case _:
                return self._amount(leaf) >= leaf.least

    def _amount(self, leaf: Leaf) -> int | Decimal:
        sheet, implants = self.sheet, implanted(self.sheet.build.possessions)
        match leaf.fact:
            case Fact.ATTRIBUTE | Fact.NATURAL:
                line = sheet.attributes.get(leaf.key)
                return 0 if not line else line.value if leaf.fact is Fact.ATTRIBUTE else line.natural
            case Fact.ESSENCE if "essence" in sheet.figures:
                return sheet.figures["essence"].total.amount
            case Fact.ESSENCE:
                return _WHOLE_ESSENCE - sum(item.essence for item in implants)
            case Fact.WARE:
                grades = leaf.key.split(",")
                return sum(i.essence for i in implants if (i.grade.base if i.grade else "standard") in grades)
            case Fact.GRADE:
                return self.gear_rules.grade(sheet)
            case _:
                spells = (item.entry for item in sheet.possessions.values() if item.entry.kind == "spell")
                return sum(fold(leaf.key) in fold(f"{e.category} {e.stats.get('keywords', '')}") for e in spells)

    def _copies(self, entry_id: str) -> Mapping[str, Possession]:
        return self._others(self.sheet.derived(owned_by_id).get(entry_id, {}))

    def _others(self, possessions: Mapping[str, Possession]) -> Mapping[str, Possession]:
        if not (self.key and possessions):
            return possessions
        return {key: item for key, item in possessions.items() if key.partition(BUILT_IN)[0] != self.key}

    def why_not(self, requirement: Requirement) -> Label:
        """The first thing that stands in the way; empty if nothing does."""
        if self.meets(requirement):
            return ""
        match requirement:
            case AllOf(parts):
                return self.why_not(next(part for part in parts if not self.meets(part)))
            case Not(AnyOf(parts)):
                return msg("does not go with %(other)s", other=self.names(filter(self.meets, parts)))
            case Not(part) if not _is_ceiling(requirement):
                return msg("does not go with %(other)s", other=self._name(part))
            case AnyOf(parts):
                return msg("needs one of %(what)s", what=self.names(parts))
            case _:
                return msg("needs %(what)s", what=self._name(requirement))

    def names(self, parts: Iterable[Requirement]) -> Label:
        """A long list is cut short."""
        # An art and its metamagic share a name.
        names = list({in_english(name): name for name in map(self._name, parts)}.values())
        if (more := len(names) - _MOST_NAMED) > 1:
            names[_MOST_NAMED:] = [plural("%(count)s other", "%(count)s others", more)]
        return joined(names)

    def _name(self, requirement: Requirement) -> Label:
        match requirement:
            case AllOf((first, *rest)):
                others = self._name(rest[0] if len(rest) == 1 else AllOf(tuple(rest)))
                return msg("%(first)s with %(rest)s", first=self._name(first), rest=others)
            case AllOf(parts) | AnyOf(parts):
                return qualified(msg("any of these"), self.names(parts))
            case Not(Leaf(Fact.ESSENCE, least=least)) if 0 < least % 1 < _TRACE:
                return msg("Essence %(amount)s or less", amount=int(least))
            case Not(Leaf(Fact.ESSENCE, least=least)):
                return msg("Essence below %(amount)s", amount=least)
            case Not(part):
                return msg("not %(what)s", what=self._name(part))
            case _:
                return self._leaf_name(requirement)

    def _leaf_name(self, leaf: Leaf) -> Label:
        least, name = leaf.least, self._subject_of(leaf)
        match leaf.fact:
            case Fact.NATURAL:
                return msg("unaugmented %(what)s", what=rated(name, int(least)))
            case Fact.ESSENCE:
                return msg("Essence %(amount)s", amount=least)
            case Fact.WARE if least < _TRACE:
                return msg("an implant")
            case Fact.WARE:
                grades = joined(Text(_GRADES.get(key, key)) for key in leaf.key.split(","))
                return msg("%(amount)s Essence of implants in a grade among %(grades)s", amount=least, grades=grades)
            case Fact.GRADE:
                return msg("grade %(grade)s", grade=least)
            case Fact.SPELLS:
                return plural("%(count)s %(sort)s spell", "%(count)s %(sort)s spells", int(least), sort=Text(leaf.key))
            case _:
                return qualified(rated(name, int(least)) if least else name, leaf.detail)

    def _subject_of(self, leaf: Leaf) -> Label:
        key, library = leaf.key, self.sheet.rules.library
        match leaf.fact:
            case Fact.ENTRY:
                owned = (item.entry for item in self._copies(key).values())
                entry = library.entries.get(key) or next(owned, None)
                return entry.label if entry else msg("something from another book") if _UUID.search(key) else key
            case Fact.METATYPE:
                return library.metatypes[key].label if key in library.metatypes else key
            case Fact.RULE:
                setting = self.sheet.rules.house_rules.settings.get(key)
                return msg("the house rule “%(name)s”", name=setting.label if setting else key)
            case Fact.SKILL:
                return library.skills[key].label if key in library.skills else key
            case Fact.ATTRIBUTE | Fact.NATURAL:
                return self.sheet.attributes[key].name if key in self.sheet.attributes else key
            case _:
                return _WORDED.get(leaf.fact, {}).get(key, key)


def _is_ceiling(requirement: Not) -> bool:
    return isinstance(requirement.part, Leaf) and requirement.part.fact is Fact.ESSENCE


def _is_as_asked(item: Possession, leaf: Leaf) -> bool:
    return item.rating >= leaf.least and (not leaf.detail or fold(leaf.detail) in fold(item.subject))


def _is_learnt(line: SkillLine, leaf: Leaf) -> bool:
    is_specialized = not leaf.detail or any(_words(leaf.detail) <= _words(held) for held in line.skill.specializations)
    return line.skill.rating >= (leaf.least or 1) and is_specialized


def _words(specialization: str) -> set[str]:
    """A player names their own, so “fire spirits” does for “Spirits of Fire”."""
    return {word.removesuffix("s") for word in fold(specialization).split()} - {"of"}
