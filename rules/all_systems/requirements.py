"""Judges a tree of requirements against a runner, and says what is missing."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rules.engine.base.text import Label, joined, msg
from rules.engine.character.sheet import Sheet
from rules.engine.content.library import Library
from rules.engine.content.requirements import (
    TRAITS,
    AllOf,
    AnyOf,
    HasTrait,
    IsMetatype,
    Leaf,
    Not,
    Owns,
    Requirement,
    leaves_of,
)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A runner who wants to take something."""

    sheet: Sheet
    owned: Collection[str]
    """The ids of its entries, where a replacement counts as what it replaces."""
    traits: Collection[str]

    def meets(self, requirement: Requirement) -> bool:
        match requirement:
            case AllOf(parts):
                return all(map(self.meets, parts))
            case AnyOf(parts):
                return any(map(self.meets, parts))
            case Not(part):
                return not self.meets(part)
            case Owns(entry_id):
                return entry_id in self.owned
            case IsMetatype(key):
                return key == self.sheet.build.metatype
            case HasTrait(key):
                return key in self.traits

    def why_not(self, requirement: Requirement) -> Label:
        """The first thing that stands in the way; empty if nothing does."""
        if self.meets(requirement):
            return ""
        library = self.sheet.rules.library
        match requirement:
            case AllOf(parts):
                return self.why_not(next(part for part in parts if not self.meets(part)))
            case Not(part):
                return msg("does not go with %(other)s", other=names_of(library, filter(self.meets, leaves_of(part))))
            case AnyOf(parts) if len(parts) > 1:
                return msg("needs one of %(what)s", what=names_of(library, leaves_of(requirement)))
            case _:
                return msg("needs %(what)s", what=names_of(library, leaves_of(requirement)))


def names_of(library: Library, leaves: Iterable[Leaf]) -> Label:
    return joined(_name_of(library, leaf) for leaf in leaves)


def _name_of(library: Library, leaf: Leaf) -> Label:
    match leaf:
        case Owns(entry_id):
            return entry.label if (entry := library.entries.get(entry_id)) else entry_id
        case IsMetatype(key):
            return metatype.label if (metatype := library.metatypes.get(key)) else key
        case HasTrait(key):
            return TRAITS[key]
