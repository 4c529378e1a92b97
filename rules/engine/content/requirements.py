"""What a runner must be or have to take an entry, as a tree.

An entry stores this as text, in `requires` and `excludes`. A new sort of requirement is one more leaf here, and one
more case where `rules/all_systems/requirements.py` judges and names the leaves.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.engine.base.text import msg

TRAITS = {
    "magic": msg("Magic"),
    "resonance": msg("Resonance"),
    "adept": msg("adept powers"),
    "magician": msg("a magician's talent"),
    "mundane": msg("no Magic"),
}
_METATYPE, _EITHER = "metatype:", "|"


@dataclass(frozen=True, slots=True)
class Owns:
    entry_id: str


@dataclass(frozen=True, slots=True)
class IsMetatype:
    key: str


@dataclass(frozen=True, slots=True)
class HasTrait:
    key: str
    """One of `TRAITS`."""


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Requirement", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Requirement", ...]


@dataclass(frozen=True, slots=True)
class Not:
    part: "Requirement"


Leaf = Owns | IsMetatype | HasTrait
Requirement = Leaf | AllOf | AnyOf | Not


@lru_cache(maxsize=1024)
def read_requires(requires: tuple[str, ...]) -> AllOf:
    """Every item must be met, and `a|b` is met by either."""
    return AllOf(tuple(AnyOf(tuple(map(_leaf, item.split(_EITHER)))) for item in requires))


@lru_cache(maxsize=1024)
def read_excludes(excludes: tuple[str, ...]) -> Not:
    return Not(AnyOf(tuple(map(Owns, sorted(set(excludes))))))


def _leaf(text: str) -> Leaf:
    if text.startswith(_METATYPE):
        return IsMetatype(text.removeprefix(_METATYPE))
    return HasTrait(text) if text in TRAITS else Owns(text)


def renamed(item: str, names: Mapping[str, str]) -> str:
    """One stored item, with some of its leaves under new names."""
    return _EITHER.join(names.get(name, name) for name in item.split(_EITHER))


def leaves_of(requirement: Requirement) -> Iterator[Leaf]:
    match requirement:
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from leaves_of(part)
        case Not(part):
            yield from leaves_of(part)
        case _:
            yield requirement
