"""Says what kind of possession an element of a save is, and finds its entry in the catalogue."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from rules.engine.base.parsing import fold
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.files.chummer.save.node import Node

_KINDS = {
    **dict.fromkeys(("quality", "critterpower", "martialart", "martialarttechnique"), "quality"),
    **dict.fromkeys(("mod", "weaponmount"), "vehicle-mod"),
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
# Where else the catalogue may have shelved it.
_ALSO = {
    "gear": ("gear", "ammunition", "weapon", "armour-mod", "accessory", "electronics", "program", "drug", "focus"),
    "armormod": ("gear",),
    "weapon": ("ammunition", "gear", "armour", "implant"),
}
_SAME = {"medium": "middle", "silencer": "silencersuppressor"}


def kind_of(node: Node) -> str:
    if node.tag == "gear":
        return _GEAR_KINDS.get(node.word("category"), "gear")
    if node.tag == "spell":
        return "ritual" if node.word("category") == "rituals" else "preparation" if node.flag("alchemical") else "spell"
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


def stock_for(library: Library, node: Node, kind: str = "") -> Entry | None:
    name = _plain(node.line("baselifestyle", "name"))
    names = (name, _SAME[name]) if name in _SAME else (name,)
    for key in product((kind or kind_of(node), *_ALSO.get(node.tag, ())), (_plain(node.line("category")), ""), names):
        if entries := library.find(_by_plain_name, key):
            return entries[0]
    return None
