"""An NPC written in a few lines. It is read as the character file that says the same."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Field, Option, choice_field, one_of
from rules.engine.base.parsing import read_text, unknown_name
from rules.engine.base.text import msg
from rules.engine.character.build import PLAY
from rules.engine.character.kinds import CharacterKind
from rules.engine.content.library import Library
from rules.engine.content.ruleset import Ruleset
from rules.engine.system import System
from rules.files.character.format import FORMAT, VERSION
from rules.files.character.reading import LoadedCharacter, read_character

_RATED = re.compile(r"(.+?)[\s:]+(\d{1,2})")
_SPECIALIZED = re.compile(r"(.*\d)\s?\(([^\W\d][^()]*)\)")
_BONUS = re.compile(r"\+\s?\d+$")
_LONGEST_LIST = 5_000
EXTRAS = {
    "armour": msg("More armour"),
    "initiative": msg("More initiative"),
    "initiative_dice": msg("More initiative dice"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class StatBlock:
    name: str
    metatype: str = ""
    """Empty for the first one."""
    attributes: Mapping[str, int]
    kind: str = ""
    """One of the options of `kind_field`. Empty for a person."""
    extras: Mapping[str, int]
    """By the keys of `EXTRAS`."""
    skills: str = ""
    """As a GM writes them: `Pistols 4 (Revolvers), Sneaking 3`."""
    gear: str = ""
    """Names from the catalogue, each with its rating if it has one."""


def kind_field(system: System) -> Field:
    kinds = (kind for kind in system.sheets if kind.has_body and kind is not CharacterKind.RUNNER)
    options = [Option(kind.value, kind.label) for kind in kinds]
    return choice_field("kind", msg("What it is"), CharacterKind.NPC.value, options)


def read_stat_block(system: System, rules: Ruleset, block: StatBlock) -> LoadedCharacter:
    """A fault is put at the field that holds it."""
    if not (name := read_text(block.name, limits.NAME - 3)):
        raise RuleError(msg("Give it a name."), "name")
    file: dict[str, Any] = {"format": FORMAT, "version": VERSION, "system": system.key, "stage": PLAY, "name": name}
    metatypes = {key: metatype.name for key, metatype in rules.metatypes.items()}
    file["metatype"] = one_of("metatype", msg("Metatype"), metatypes).read(block.metatype)
    file["attributes"] = dict(block.attributes)
    file["kind"] = kind_field(system).read(block.kind)
    effects = [{"target": target, "value": value} for target in EXTRAS if (value := block.extras.get(target))]
    fixed = [{"kind": "quality", "name": str(msg("Stat block")), "entry": {"effects": effects}}] if effects else []
    loaded = read_character(file, rules)
    for field, key, written in (("skills", "skills", block.skills), ("gear", "possessions", block.gear)):
        try:
            items = _items(read_text(written, _LONGEST_LIST, lines=True), rules.library)
            rows = [_skill(item) if field == "skills" else _thing(item, rules.library) for item in items if item]
            file[key] = rows + fixed if field == "gear" else rows
            loaded = read_character(file, rules)
        except RuleError as error:
            raise RuleError(error.message, field) from None
    return loaded


def _items(text: str, library: Library) -> Iterator[str]:
    """A comma parts two items, unless it is in brackets or in an entry's name."""
    for line in re.split(r"[;\n]", text):
        pieces = [piece.strip() for piece in re.split(r",(?![^(]*\))", line)]
        while pieces:
            both = ", ".join(pieces[:2])
            unrated = match[1] if (match := _RATED.fullmatch(both)) else both
            count = 2 if library.named(both) or library.named(unrated) else 1
            yield ", ".join(pieces[:count])
            del pieces[:count]


def _skill(text: str) -> dict[str, Any]:
    """What a specialization adds is the system's to say, so a written bonus is passed over."""
    rated, listed = specialized.groups() if (specialized := _SPECIALIZED.fullmatch(text)) else (text, "")
    if not (match := _RATED.fullmatch(rated)):
        raise RuleError(msg("Give “%(name)s” a rating, as in “%(name)s 3”.", name=text[: limits.NAME]))
    names = (_BONUS.sub("", name.strip()).strip() for name in listed.split(","))
    return {"name": match[1], "rating": match[2], "specializations": [name for name in names if name]}


def _thing(text: str, library: Library) -> dict[str, Any]:
    match = None if library.named(text) else _RATED.fullmatch(text)
    name, rating = match.groups() if match else (text, 0)
    if not (entry := next(iter(library.named(name)), None)):
        raise RuleError(unknown_name(name, (entry.name for entry in library.offered()), msg("catalogue entry")))
    return {
        "kind": entry.kind,
        "name": entry.name,
        "rating": rating,
        "entry": None if entry.is_stock else entry.stored(),
    }
