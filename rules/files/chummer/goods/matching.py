"""Says what kind of possession an element of a save is, and finds its entry in the catalogue."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from rules.core.entries import Entry
from rules.core.typed import fold
from rules.fifth.catalogue import CATALOGUE
from rules.files.chummer.node import Node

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


@cache
def _index() -> dict[tuple[str, str, str], list[Entry]]:
    """`Camera (sensor function)` is also a plain `Camera`, but only within its category."""
    index = defaultdict(list)
    for entry in CATALOGUE.values():
        for name in (entry.name, *entry.aliases):
            index[entry.kind, _plain(name), ""].append(entry)
        index[entry.kind, _plain(entry.name.partition(" (")[0]), _plain(entry.category)].append(entry)
    return dict(index)


def rating_of(node: Node) -> int:
    """Chummer has an entry for each rating of some things, such as “Bow (Rating 6)”."""
    if named := re.search(r"\(rating ([0-9]{1,2})\)$", node.word("name")):
        return int(named[1])
    return node.whole("force" if node.tag == "spirit" else "rating")


def stock_for(node: Node) -> Entry | None:
    name = _plain(node.line("baselifestyle", "name"))
    for kind in (kind_of(node), *_ALSO.get(node.tag, ())):
        for category in (_plain(node.line("category")), ""):
            if entries := _index().get((kind, name, category)) or _index().get((kind, _SAME.get(name, name), category)):
                return entries[0]
    return None
