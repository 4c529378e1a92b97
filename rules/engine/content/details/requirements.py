"""What a runner must be or have to take an entry, as a tree.

An entry stores this as text, in `requires` and `excludes`. A leaf is written `family:key=detail>=least`, with what it
does not need left out, and with a key or a detail in double quotes if it has any of the signs in it. Leaves are joined
by `|` (either), `&` (both), `!` (not) and brackets. A new sort of requirement is one more `Fact` here, and one more
case where `rules/all_systems/requirements.py` judges and names them.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from rules.engine.base.text import msg

TRAITS = {
    "magic": msg("Magic"),
    "resonance": msg("Resonance"),
    "adept": msg("adept powers"),
    "magician": msg("a magician's talent"),
    "mundane": msg("no Magic"),
}
_DEEPEST = 12
_TOKEN = re.compile(r'[|&!()]|(?:[^|&!()"]|"[^"]*")+|"')
_WORD = r'"[^"]*"|[^"=>]*'
_LEAF = re.compile(rf"(?:([a-z-]+):)?({_WORD})(?:=({_WORD}))?(?:>=([0-9]{{1,3}}(?:\.[0-9]{{1,4}})?))?")
_NONE = Decimal(0)


class Fact(StrEnum):
    """What a leaf asks about."""

    ENTRY = ""
    """Owning the entry with that id. The detail is its subject, and `least` its rating."""
    NAME = "name"
    """Owning anything of that name."""
    TRAIT = "trait"
    """One of `TRAITS`, which is written without its family."""
    TALENT = "talent"
    METATYPE = "metatype"
    METATYPES = "metatypes"
    """A category of metatypes."""
    LEVEL = "level"
    """The power level that the runner is built at."""
    RULE = "rule"
    """A house rule that must be on."""
    SKILL = "skill"
    """The detail is a specialization."""
    KNOWLEDGE = "knowledge"
    ATTRIBUTE = "attribute"
    NATURAL = "natural"
    ESSENCE = "essence"
    WARE = "ware"
    """The Essence that went on implants of some grades, which commas separate."""
    GRADE = "grade"
    """Of initiation or submersion."""
    SPELLS = "spells"
    """How many it knows of a category, or with a keyword."""


@dataclass(frozen=True, slots=True)
class Leaf:
    fact: Fact
    key: str = ""
    detail: str = ""
    least: Decimal = _NONE


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Requirement", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Requirement", ...]


@dataclass(frozen=True, slots=True)
class Not:
    part: "Requirement"


Requirement = Leaf | AllOf | AnyOf | Not
ALWAYS, NEVER = AllOf(()), AnyOf(())


def owns(entry_id: str) -> Leaf:
    return Leaf(Fact.ENTRY, entry_id)


def all_of(parts: Iterable[Requirement]) -> Requirement:
    return _joined(AllOf, parts, NEVER)


def any_of(parts: Iterable[Requirement]) -> Requirement:
    return _joined(AnyOf, parts, ALWAYS)


def _joined(sort: type[AllOf] | type[AnyOf], parts: Iterable[Requirement], decisive: Requirement) -> Requirement:
    """With no repeats, and no more nesting than it needs."""
    flat = tuple(dict.fromkeys(each for part in parts for each in (part.parts if isinstance(part, sort) else (part,))))
    return decisive if decisive in flat else flat[0] if len(flat) == 1 else sort(flat)


def negated(part: Requirement) -> Requirement:
    return NEVER if part == ALWAYS else ALWAYS if part == NEVER else part.part if isinstance(part, Not) else Not(part)


@lru_cache(maxsize=2048)
def read_requires(requires: tuple[str, ...]) -> Requirement:
    """Every item must be met. One that cannot be read is taken as an id, and so is never met."""
    return all_of(_read(item) or owns(item) for item in requires)


@lru_cache(maxsize=1024)
def read_excludes(excludes: tuple[str, ...]) -> Requirement:
    return negated(any_of(map(owns, sorted(excludes))))


def _read(item: str) -> Requirement | None:
    tokens = [token for token in map(str.strip, reversed(_TOKEN.findall(item))) if token]

    def took(sign: str) -> bool:
        return bool(tokens and tokens[-1] == sign and tokens.pop())

    def either(depth: int) -> Requirement:
        choices = [[one(depth)]]
        while tokens and tokens[-1] in "|&":
            if tokens.pop() == "|":
                choices.append([])
            choices[-1].append(one(depth))
        return any_of(map(all_of, choices))

    def one(depth: int) -> Requirement:
        if depth > _DEEPEST or not tokens or tokens[-1] in "|&)":
            raise ValueError(item)
        if took("!"):
            return negated(one(depth + 1))
        if not took("("):
            return _leaf(tokens.pop())
        inner = either(depth + 1)
        if not took(")"):
            raise ValueError(item)
        return inner

    try:
        read = either(0)
    except ValueError:
        return None
    return None if tokens else read


def _leaf(text: str) -> Leaf:
    if not (match := _LEAF.fullmatch(text)):
        raise ValueError(text)
    family, key, detail, least = (part.strip().strip('"') for part in match.groups(""))
    return Leaf(Fact.TRAIT if key in TRAITS and not family else Fact(family), key, detail, Decimal(least or 0))


def written(requirement: Requirement) -> tuple[str, ...]:
    """As an entry stores it. It must be one that can be met."""
    return tuple(map(_written, requirement.parts if isinstance(requirement, AllOf) else (requirement,)))


def _written(requirement: Requirement, *, bracketed: bool = False) -> str:
    match requirement:
        case Leaf(fact, key, detail, least):
            family = "" if fact in (Fact.ENTRY, Fact.TRAIT) else f"{fact}:"
            return family + _word(key) + (f"={_word(detail)}" if detail else "") + (f">={least}" if least else "")
        case Not(part):
            return "!" + _written(part, bracketed=True)
        case AllOf(parts):
            text = "&".join(_written(part, bracketed=True) for part in parts)
        case AnyOf(parts):
            text = "|".join(map(_written, parts))
    return f"({text})" if bracketed else text


def _word(text: str) -> str:
    text = text.replace('"', "")
    return f'"{text}"' if re.search("[|&!()=>:]", text) else text


def rewritten(requires: tuple[str, ...], change: Callable[[Leaf], Leaf]) -> tuple[str, ...]:
    """The stored items, with each leaf changed."""

    def changed(requirement: Requirement) -> Requirement:
        match requirement:
            case AllOf(parts) | AnyOf(parts):
                return replace(requirement, parts=tuple(map(changed, parts)))
            case Not(part):
                return Not(changed(part))
            case _:
                return change(requirement)

    read = ((item, read_requires((item,))) for item in requires)
    return tuple(item if (new := changed(old)) == old else _written(new) for item, old in read)


def renamed(requires: tuple[str, ...], names: Mapping[str, str]) -> tuple[str, ...]:
    """`names` go by an entry's id, and by `metatype:KEY` and `skill:KEY`."""

    def change(leaf: Leaf) -> Leaf:
        family = "" if leaf.fact is Fact.ENTRY else f"{leaf.fact}:"
        return replace(leaf, key=names.get(family + leaf.key, leaf.key).removeprefix(family))

    return rewritten(requires, change)


def leaves_of(requirement: Requirement) -> Iterator[Leaf]:
    match requirement:
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from leaves_of(part)
        case Not(part):
            yield from leaves_of(part)
        case _:
            yield requirement
