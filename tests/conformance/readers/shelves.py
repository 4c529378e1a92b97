"""Where Chummer keeps each kind of player option, and which of our entries each of its records is."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from xml.etree.ElementTree import Element

from rules.engine.content.entries import Entry
from rules.sr5.sheet.talents import TALENTS
from tests.conformance.chummer_data import core_records
from tests.rules.helpers import SR5

# For each shelf: our kinds, the likeliest first, and Chummer's sections.
# A section takes the categories named after a colon, or else all those that no other shelf names.
SHELVES = {
    "qualities": ("quality", ["qualities/qualities"]),
    "weapons": ("weapon ammunition implant", ["weapons/weapons"]),
    "weapon accessories": ("accessory", ["weapons/accessories"]),
    "ammunition": ("ammunition weapon accessory", ["gear/gears:Ammunition"]),
    "armour": ("armour", ["armor/armors"]),
    "armour modifications": ("armour-mod gear", ["armor/mods", "gear/gears:Armor Enhancements"]),
    "cyberware": ("implant", ["cyberware/cyberwares"]),
    "cyberlimbs": ("implant", ["cyberware/cyberwares:Cyberlimb,Cyberlimb Enhancement,Cyberlimb Accessory"]),
    "bioware": ("implant", ["bioware/biowares"]),
    "commlinks and decks": ("electronics", ["gear/gears:Commlinks,Cyberdecks,Rigger Command Consoles"]),
    "programs": ("program", ["gear/gears:Common Programs,Hacking Programs,Software,Skillsofts,Autosofts"]),
    "gear": ("gear weapon", ["gear/gears"]),
    "drugs and toxins": ("drug", ["gear/gears:Drugs,Toxins,BTLs"]),
    "vehicles and drones": ("vehicle", ["vehicles/vehicles"]),
    "vehicle modifications": ("vehicle-mod", ["vehicles/mods", "vehicles/weaponmounts"]),
    "spells": ("spell", ["spells/spells"]),
    "rituals": ("ritual", ["spells/spells:Rituals"]),
    "adept powers": ("power", ["powers/powers"]),
    "complex forms": ("complex-form", ["complexforms/complexforms"]),
    "foci": ("focus", ["gear/gears:Foci"]),
    "mentor spirits": ("mentor", ["mentors/mentors"]),
    "metamagics": ("metamagic", ["metamagic/metamagics"]),
    "echoes": ("echo", ["echoes/echoes"]),
    "lifestyles": ("lifestyle gear", ["lifestyles/lifestyles", "lifestyles/qualities"]),
}


@dataclass(frozen=True)
class Pair:
    """One of Chummer's records, and our entry for it if there is one."""

    section: str
    record: Element
    entry: Entry | None

    def text(self, tag):
        return (self.record.findtext(tag) or "").strip()

    @property
    def name(self):
        return self.text("name")

    @property
    def is_covered(self):
        return self.entry is not None or (self.section == "qualities/qualities" and _plain(self.name) in _TALENT_NAMES)


def _plain(name):
    return re.sub(r"[^a-z0-9]", "", name.casefold())


_TALENT_NAMES = {_plain(name) for talent in TALENTS.values() for name in (talent.key, *talent.aliases)}


@cache
def _index():
    """Entries by kind and name. `Camera (sensor function)` is also a plain `Camera`, but only within its category."""
    index = defaultdict(list)
    for entry in SR5.content.library.entries.values():
        for name in {_plain(name) for name in (entry.name, *entry.aliases)}:
            index[entry.kind, name, ""].append(entry)
        if " (" in entry.name:
            index[entry.kind, _plain(entry.name.partition(" (")[0]), _plain(entry.category)].append(entry)
    return dict(index)


def _entry_for(record, kinds):
    name, category = (_plain(record.findtext(tag) or "") for tag in ("name", "category"))
    keys = ((kind, name, within) for kind in kinds for within in (category, ""))
    found = next(filter(None, map(_index().get, keys)), [None])
    assert len(found) == 1, f"Several entries answer to {record.findtext('name')}"
    return found[0]


def _categories(source):
    return set(filter(None, source.partition(":")[2].split(",")))


@cache
def pairs(shelf):
    kinds, sources = SHELVES[shelf]
    found = []
    for source in sources:
        section, wanted = source.partition(":")[0], _categories(source)
        others = (other for _, others in SHELVES.values() for other in others if other.startswith(f"{section}:"))
        claimed = set().union(*map(_categories, others))
        for record in core_records(section):
            category = record.findtext("category")
            if (category in wanted) if wanted else (category not in claimed):
                found.append(Pair(section, record, _entry_for(record, kinds.split())))
    return found


def matched():
    """Every core record that we have an entry for."""
    return [pair for shelf in SHELVES for pair in pairs(shelf) if pair.entry]


@cache
def entry_named(name):
    """The quality, implant or power that Chummer calls so; None if it is not in the core book."""
    kinds = ("quality", "implant", "power")
    return next((pair.entry for pair in matched() if pair.name == name and pair.entry.kind in kinds), None)
