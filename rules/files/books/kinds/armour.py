"""Armour and its modifications."""

import re

from rules.engine.base.text import msg
from rules.engine.character.effects import WORN
from rules.engine.content.entries import SUBJECT
from rules.files.books.arms.fit import read_fit
from rules.files.books.grants import include_or_tell, included
from rules.files.books.kinds.effects import add_effect
from rules.files.books.kinds.figures import read_availability, read_capacity, read_figures, read_price, read_ratings
from rules.files.books.reading import Draft, Reading, Section

MODS = "armor/mods"
_CATEGORIES = {
    "Armor": "Body armour",
    "Specialty Armor": msg("Specialty armour").key,
    "High-Fashion Armor Clothing": msg("High-fashion armour").key,
    "General": "Armour modifications",
}
_LINERS = re.compile(r"Custom Liners \(Rating (\d)\)")
_HELD = {
    **dict.fromkeys(("drugs", "toxins"), "drug"),
    **dict.fromkeys(("commlinks", "cyberdecks", "rigger command consoles"), "electronics"),
}


def _category_for(written: str) -> str:
    return _CATEGORIES.get(written, _LINERS.sub(r"Lined armour (\1)", written))


def _read_armour(draft: Draft, reading: Reading) -> None:
    node = draft.node
    read_figures(draft, capacity="armorcapacity")
    draft.fields["category"] = _category_for(node.line("category"))
    extras = (*node.all("addmodcategory"), *node.all("selectmodsfromcategory/category"))
    draft.fields["counts_as"] = [_category_for(each.own_text) for each in extras]
    if (value := node.line("armor")).startswith(("+", "-")):
        add_effect(draft, "armour_accessory", value)
    elif value:
        add_effect(draft, "armour", value, group=WORN)
    if stacked := node.line("armoroverride"):
        draft.fields["subject"] = "armour"
        add_effect(draft, "armour_accessory", stacked, worn_with=SUBJECT)
    for name in node.all("mods/name"):
        rating = name.element.get("rating", "")
        record = reading.records.find(name.own_text, MODS)
        part = included(record, reading, rating=int(rating[:2]) if rating.isdecimal() else 0)
        include_or_tell(draft, part, name.own_text)


def _read_mod(draft: Draft, reading: Reading) -> None:
    node = draft.node
    if node.line("maxrating") != "1":
        read_ratings(draft, "maxrating")
    read_price(draft)
    read_availability(draft)
    read_capacity(draft, "armorcapacity")
    read_capacity(draft, "gearcapacity")
    is_general, category = node.word("category") in ("", "general"), _category_for(node.line("category"))
    draft.fields |= {"category": category, "fits": ["armour" if is_general else category], "needs_host": True}
    sorts = (each.own_text.lower() for each in node.all("addoncategory"))
    draft.fields["holds"] = list(dict.fromkeys(_HELD[sort] for sort in sorts if sort in _HELD))
    add_effect(draft, "armour", node.line("armor"))
    read_fit(draft, reading, _category_for)


SECTIONS = (Section("armor/armors", "armour", _read_armour), Section(MODS, "armour-mod", _read_mod))
