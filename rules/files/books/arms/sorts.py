"""Chummer's categories of weapons, their ranges and their ammunition, in our terms."""

import re
from decimal import Decimal

from rules.engine.base.text import msg
from rules.files.books.reading import Reading
from rules.files.books.source.records import Records
from rules.files.chummer.goods.figures import RANGE_NAMES, WEAPON_SORTS
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node
from rules.sr5_sra.content.possession_kinds import RANGES

# The core book has none of these, so they keep a category of their own, and count as the nearest of ours.
_OWN_CATEGORIES = {
    "carbines": msg("Carbines"),
    "sporting rifles": msg("Sporting rifles"),
    "flamethrowers": msg("Flamethrowers"),
    "laser weapons": msg("Laser weapons"),
    "improvised weapons": msg("Improvised weapons"),
}
_OTHER_CATEGORIES = {
    "underbarrel weapons": "Underbarrel weapons",
    "special weapons": "Special weapons",
    "gear": "Throwing weapons",
    "cyberweapon": "Implant weapons",
    **dict.fromkeys(("unarmed", "quality", "bio-weapon"), "Other melee weapons"),
}
# For each sort of ammunition that our catalogue has, an entry that says what fires it.
_USUAL_LOADS = {
    "gun": "regular-ammo",
    "cannon": "assault-cannon-rounds",
    "taser": "taser-darts",
    "dartgun": "injection-darts",
    "squirtgun": "dmso-rounds",
    "bow": "arrow",
    "crossbow": "bolt",
    "glauncher": "smoke-minigrenade",
    "mlauncher": "high-explosive-rocket",
}
_SCATTERING = ("grenade", "aerodynamic grenade", "grenade launcher", "missile launcher")
_BANDS = ("short", "medium", "long", "extreme")


def category_for(written: str) -> str:
    word = written.strip().casefold()
    if word in _OWN_CATEGORIES:
        return _OWN_CATEGORIES[word].key
    return WEAPON_SORTS[word][0] if word in WEAPON_SORTS else _OTHER_CATEGORIES.get(word, written.strip())


def counts_as(written: str) -> list[str]:
    word = written.casefold()
    return [WEAPON_SORTS[word][0]] if word in _OWN_CATEGORIES else []


def guns_for(sort: str, reading: Reading) -> tuple[str, ...]:
    """The `fits` of ammunition of that sort."""
    usual = reading.core.entries.get(f"ammunition.{_USUAL_LOADS.get(sort)}")
    return usual.fits if usual else (sort,)


def fires(weapon: Node, reading: Reading) -> str:
    """One of the names that the weapon's ammunition fits."""
    category = weapon.line("ammocategory", "category")
    sort = weapon.word("weapontype") or _sort_of(category, reading)
    if weapon.word("requireammo") not in ("", "true", "false"):
        sort = weapon.word("requireammo")
    if not sort:
        return ""
    guns = guns_for(sort, reading)
    return next((name for name in (category_for(category), *counts_as(category)) if name in guns), guns[0])


def _sort_of(category: str, reading: Reading) -> str:
    return reading.records.derived(_sorts_by_category).get(category, "")


def _sorts_by_category(records: Records) -> dict[str, str]:
    listed = records.files.root("weapons").all("categories/category")
    return {each.own_text: each.element.get("type", "") for each in reversed(listed)}


def range_named(name: str, reading: Reading, *, may_scatter: bool = False) -> str:
    """Ours of that name, or else its bands. A javelin flies as far as a grenade, but does not scatter like one."""
    ours = RANGE_NAMES.get(name, name)
    if ours in RANGES.split("|") and (may_scatter or ours not in _SCATTERING):
        return ours
    if not (row := reading.files.root("ranges").called("ranges/range", name)):
        return ""
    ends = [worked_out(row.line(band), 0, lambda _: Decimal(1)) for band in _BANDS]
    written = "/".join(f"{end.normalize():f}" for end in ends if end and end > 0)
    return written and f"{written} {'× STR' if re.search('[A-Z]', row.line('short')) else 'm'}"
