"""Says what kind of possession an element of a save is, and finds its entry in the catalogue."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product

from rules.engine.base.parsing import fold
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.files.chummer.save.node import Node

_KINDS = {
    **dict.fromkeys(("quality", "critterpower", "martialart", "martialarttechnique"), "quality"),
    **dict.fromkeys(("mod", "weaponmount", "weaponmountoption"), "vehicle-mod"),
    **dict.fromkeys(("lifestyle", "lifestylequality"), "lifestyle"),
    **{"cyberware": "implant", "armor": "armour", "armormod": "armour-mod", "complexform": "complex-form"},
    **{"mentorspirit": "mentor", "aiprogram": "program", "art": "metamagic", "enhancement": "power"},
}
_GEAR_KINDS = {
    **dict.fromkeys(("commlinks", "cyberdecks", "rigger command consoles"), "electronics"),
    **dict.fromkeys(("common programs", "hacking programs", "software", "skillsofts", "autosofts"), "program"),
    **dict.fromkeys(("drugs", "toxins", "btls"), "drug"),
    **dict.fromkeys(("foci", "metamagic foci", "stacked focus"), "focus"),
    "ammunition": "ammunition",
}
_SPELL_KINDS = {"rituals": "ritual", "enchantments": "preparation"}
# Without its book, each of these is kept as a plainer kind.
_IN_A_BOOK = {
    **{"critterpower": "critter-power", "martialart": "martial-art", "martialarttechnique": "technique"},
    "art": "art",
}
# Where else the catalogue may have shelved it.
_ALSO = {
    "gear": ("gear", "ammunition", "weapon", "armour-mod", "accessory", "electronics", "program", "drug", "focus"),
    "armormod": ("gear",),
    "weapon": ("ammunition", "gear", "armour", "implant"),
}
_SAME = {"medium": "middle", "silencer": "silencersuppressor"}
_ALIKE, _CLEARLY, _MISSPELT = 0.6, 0.1, 0.95
"""How alike two names on one page must be, and by how much the best must lead unless only a letter differs."""


def kind_of(node: Node) -> str:
    if node.tag == "gear":
        return _GEAR_KINDS.get(node.word("category"), "gear")
    if node.tag == "spell":
        return _SPELL_KINDS.get(node.word("category"), "preparation" if node.flag("alchemical") else "spell")
    if node.tag == "spirit" and node.word("type") == "sprite":
        return "sprite"
    if node.tag == "metamagic" and node.word("improvementsource") == "echo":
        return "echo"
    return _KINDS.get(node.tag, node.tag)


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def _by_plain_name(entry: Entry) -> Iterator[tuple[str, str, str]]:
    """`Camera (sensor function)` is also a plain `Camera`, but only within its category."""
    yield from ((entry.kind, "", _plain(name)) for name in (entry.name, *entry.aliases))
    yield entry.kind, _plain(entry.category), _plain(entry.name.partition(" (")[0])


def rating_of(node: Node) -> int:
    """Chummer has an entry for each rating of some things, such as “Bow (Rating 6)”."""
    if named := re.search(r"\(rating ([0-9]{1,2})\)$", node.word("name")):
        return int(named[1])
    return node.whole("force" if node.tag == "spirit" else "rating")


def _kinds_for(node: Node, kind: str) -> tuple[str, ...]:
    return kind or _IN_A_BOOK.get(node.tag) or kind_of(node), *_ALSO.get(node.tag, ())


def stock_for(library: Library, node: Node, kind: str = "") -> Entry | None:
    """By name. Several books may use one, so the thing's own book comes first."""
    name, book = _plain(node.line("baselifestyle", "name")), node.line("source")
    names = (name, _SAME[name]) if name in _SAME else (name,)
    keys = product(_kinds_for(node, kind), (_plain(node.line("category")), ""), names)
    found = [entry for key in keys for entry in library.find(_by_plain_name, key)]

    def rank(entry: Entry) -> tuple[bool, ...]:
        is_core = entry.id in library.core.entries
        is_exact = is_core or name in map(_plain, (entry.name, *entry.aliases))
        return entry.is_stock, entry.book != book if book else not is_core, not is_exact, entry.hidden

    return min(found, key=rank, default=None)


def _by_key(entry: Entry) -> Iterator[tuple[str, str]]:
    """A book's entry has Chummer's id in its own."""
    yield entry.kind, (entry.replaces or entry.id).partition(".")[2]


def _by_page(entry: Entry) -> Iterator[tuple[str, str, str]]:
    if entry.book and entry.page:
        yield entry.kind, entry.book, str(entry.page)


def entry_for(library: Library, node: Node, kind: str = "") -> Entry | None:
    """For a thing that someone owns, whose name may be an old one. Its id outlasts that, and so does its page."""
    kinds, name = _kinds_for(node, kind), _plain(node.line("baselifestyle", "name"))
    key = key_for(node.line("sourceid", "id"))
    same_id = [entry for each in kinds for entry in library.find(_by_key, (each, key))] if key else []
    named = stock_for(library, node, kind)
    if same_id:
        # Whatever a player makes up has the id of a blank item.
        is_made_up = node.word("category") == "custom" and name != _plain(same_id[0].name)
        is_other = named and named.book == same_id[0].book and name == _plain(named.name) != _plain(same_id[0].name)
        return named if is_made_up or is_other else same_id[0]
    page = (node.line("source"), node.line("page"))
    return named or _most_alike(name, library.find(_by_page, (kinds[0], *page)))


def _most_alike(name: str, entries: Sequence[Entry]) -> Entry | None:
    scores = [SequenceMatcher(None, name, _plain(entry.name)).ratio() for entry in entries]
    best, second, *_ = (*sorted(scores, reverse=True), 0, 0)
    is_clear = best >= max(_ALIKE, second + _CLEARLY) or best > max(_MISSPELT, second)
    return entries[scores.index(best)] if is_clear else None
