"""An NPC written in a few lines. It is read as the character file that says the same."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.core import limits
from rules.core.build import PLAY
from rules.core.entries import Entry
from rules.core.errors import RuleError
from rules.core.fields import one_of, read_fields
from rules.core.house_rules import HouseRules
from rules.core.system import System
from rules.core.text import msg
from rules.core.typed import fold, read_integer, read_text, unknown_name
from rules.files.character import LoadedCharacter, read_character
from rules.files.format import FORMAT, VERSION

_RATED = re.compile(r"(.+?)[\s:]+(\d{1,2})")
_SPECIALIZED = re.compile(r"(.*\d)\s?\(([^\W\d][^()]*)\)")
_BONUS = re.compile(r"\+\s?\d+$")
_LONGEST_LIST = 5_000
EXTRAS = {
    "armour": msg("More armour"),
    "initiative": msg("More initiative"),
    "initiative_dice": msg("More initiative dice"),
}


def read_stat_block(system: System, rules: HouseRules, own: list[Entry], typed: Mapping[str, str]) -> LoadedCharacter:
    """`own` are the table's entries. A fault is put at the field that holds it."""
    if not (name := read_text(typed.get("name", ""), limits.NAME - 3)):
        raise RuleError(msg("Give it a name."), "name")
    file: dict[str, Any] = {"format": FORMAT, "version": VERSION, "system": system.key, "stage": PLAY, "name": name}
    metatypes = {key: metatype.name for key, metatype in rules.metatypes.items()}
    file["metatype"] = one_of("metatype", msg("Metatype"), metatypes).read(typed.get("metatype") or None)
    file["attributes"] = {key: _whole(typed, key, 0) for key in system.content.attributes if typed.get(key, "").strip()}
    file["choices"] = read_fields(system.fighting.npc_fields, typed)
    effects = [
        {"target": target, "value": value} for target in EXTRAS if (value := _whole(typed, target, -limits.RATING))
    ]
    fixed = [{"kind": "quality", "name": str(msg("Stat block")), "entry": {"effects": effects}}] if effects else []
    entries = {
        fold(name): entry
        for entry in (*reversed(list(system.content.catalogue.values())), *own)
        for name in (*entry.aliases, entry.name)
    }
    loaded = read_character(file, rules)
    for field, key in (("skills", "skills"), ("gear", "possessions")):
        try:
            items = _items(read_text(typed.get(field, ""), _LONGEST_LIST, lines=True), entries)
            rows = [_skill(item) if field == "skills" else _thing(item, entries) for item in items if item]
            file[key] = rows + fixed if field == "gear" else rows
            loaded = read_character(file, rules)
        except RuleError as error:
            raise RuleError(error.message, field) from None
    return loaded


def _items(text: str, entries: Mapping[str, Entry]) -> Iterator[str]:
    """A comma parts two items, unless it is in brackets or in an entry's name."""
    for line in re.split(r"[;\n]", text):
        pieces = [piece.strip() for piece in re.split(r",(?![^(]*\))", line)]
        while pieces:
            both = ", ".join(pieces[:2])
            unrated = match[1] if (match := _RATED.fullmatch(both)) else both
            count = 2 if fold(both) in entries or fold(unrated) in entries else 1
            yield ", ".join(pieces[:count])
            del pieces[:count]


def _whole(typed: Mapping[str, str], key: str, least: int) -> int:
    try:
        return read_integer(typed.get(key, "").strip() or 0, least, limits.RATING)
    except RuleError as error:
        raise RuleError(error.message, key) from None


def _skill(text: str) -> dict[str, Any]:
    """What a specialization adds is the system's to say, so a written bonus is passed over."""
    rated, listed = specialized.groups() if (specialized := _SPECIALIZED.fullmatch(text)) else (text, "")
    if not (match := _RATED.fullmatch(rated)):
        raise RuleError(msg("Give “%(name)s” a rating, as in “%(name)s 3”.", name=text[: limits.NAME]))
    names = (_BONUS.sub("", name.strip()).strip() for name in listed.split(","))
    return {"name": match[1], "rating": match[2], "specializations": [name for name in names if name]}


def _thing(text: str, entries: Mapping[str, Entry]) -> dict[str, Any]:
    match = None if fold(text) in entries else _RATED.fullmatch(text)
    name, rating = match.groups() if match else (text, 0)
    if not (entry := entries.get(fold(name))):
        raise RuleError(unknown_name(name, (entry.name for entry in entries.values()), msg("catalogue entry")))
    return {
        "kind": entry.kind,
        "name": entry.name,
        "rating": rating,
        "entry": None if entry.is_stock else entry.stored(),
    }
