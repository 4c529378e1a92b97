"""Vehicles, their modifications and their weapon mounts."""

import re

from rules.engine.base import limits
from rules.engine.base.text import msg
from rules.engine.character.fitting import BESIDE, EITHER, NOT
from rules.engine.content.details.requirements import Fact
from rules.engine.content.entries import Included
from rules.files.books.arms.attacks import WEAPONS, built_in_weapon
from rules.files.books.arms.fit import read_fit
from rules.files.books.arms.sorts import category_for as weapon_category
from rules.files.books.arms.stats import set_stat
from rules.files.books.conditions import WARE
from rules.files.books.contents import contents_of
from rules.files.books.grants import filled, include_or_tell, included
from rules.files.books.kinds.effects import add_effect
from rules.files.books.kinds.figures import MOST_CAPACITY, read_figures, read_takes
from rules.files.books.kinds.ware.sorts import LIMBS, category_of
from rules.files.books.kinds.ware.sorts import category_for as ware_category
from rules.files.books.reading import Draft, Reading, Section
from rules.files.books.source.folder import CORE
from rules.files.books.source.records import Record, Records
from rules.files.chummer.save.node import Node, clipped
from rules.sr5_sra.content.possession_kinds import SLOTS
from rules.sr5_sra.settings.house_rules import DRONE_MODS
from rules.sr5_sra.sheet.vehicles import ANTHRO, DOWNGRADES, DRONE_SHELF, MOUNTS, WEAPON_SLOTS

MODS, MOUNT_PARTS, MOUNT_MODS = "vehicles/mods", "vehicles/weaponmounts", "vehicles/weaponmountmods"
_CATEGORIES = {
    "Fixed-Wing Aircraft": "Fixed-wing aircraft",
    "VTOL/VSTOL": "VTOL and VSTOL aircraft",
    "Drones: Micro": "Microdrones",
    "Drones: Mini": "Minidrones",
    "Drones: Small": "Small drones",
    "Drones: Medium": "Medium drones",
    "Drones: Large": "Large drones",
    "Drones: Huge": msg("Huge drones").key,
    "Drones: Missile": msg("Missile drones").key,
    "Drones: Anthro": ANTHRO.key,
}
_FIGURES = {"acceleration": "accel", "armour": "armor"}
_UP_TO_DOUBLE = ("handling", "speed", "acceleration", "sensor")
_LEAST_SENSOR = 2
_MELEE_REACH = re.compile(r'[(\s]*type != "Melee"[)\s]*or[(\s]*type = "Melee" and reach = "(\d)"[)\s]*')
_DRONE_MOUNTS = "Drone weapon mounts"
_OPTIONS = {
    "visibility": msg("Mount visibility"),
    "flexibility": msg("Mount flexibility"),
    "control": msg("Mount control"),
}


def _category_for(written: str) -> str:
    return _CATEGORIES.get(written, written)


def _read_vehicle(draft: Draft, reading: Reading) -> None:
    node = draft.node
    read_figures(draft)
    draft.fields["category"] = _category_for(node.line("category"))
    for key in ("handling", "speed", "acceleration", "body", "armour", "pilot", "sensor"):
        draft.stats[key] = node.line(_FIGURES.get(key, key)) or "0"
    set_stat(draft, "seats", node.line("seats"))
    everywhere = node.first("mods").whole("addslots", 0, MOST_CAPACITY)
    for category in SLOTS:
        more = node.whole(f"{category.removesuffix('s')}modslots", -MOST_CAPACITY, MOST_CAPACITY) + everywhere
        if category == WEAPON_SLOTS:
            draft.fields["capacity"] = [max(0, min(MOST_CAPACITY, node.whole("body") + more))]
        else:
            set_stat(draft, f"{category}_slots", str(more))
    if node.line("modslots"):
        draft.stats["mod_points"] = node.line("modslots")
    if limit := max((each.whole("maxrating", 0, limits.RATING) for each in node.all("gears/gear")), default=0):
        draft.stats["sensor_limit"] = str(max(limit, node.whole("sensor", 0, limits.RATING), _LEAST_SENSOR))
    for each in (*node.all("mods/name"), *node.all("mods/mod")):
        name, how = each.name or each.own_text, each.element.attrib
        part = _built_in(reading.records.find(name, MODS), reading, how.get("rating", ""), how.get("select", ""))
        include_or_tell(draft, part and filled(part, contents_of(draft, each, reading)), name)
    for mount in node.all("weaponmounts/weaponmount"):
        include_or_tell(draft, _built_in_mount(mount, reading), mount.line("size"))
    for weapon in node.all("weapons/weapon"):
        include_or_tell(draft, built_in_weapon(reading.records.find(weapon.name, WEAPONS), reading), weapon.name)


def _built_in(record: Record | None, reading: Reading, rating: str = "", taken_for: str = "") -> Included | None:
    """The vehicle's own figures already allow for it."""
    if not (entry := record and (record.core or reading.entry_of(record))):
        return None
    effects = [effect for effect in entry.effects if not effect.target.startswith("vehicle")]
    level = int(rating[:2]) if rating.isdecimal() and entry.max_rating else 0
    held = {"holds": entry.holds, "holds_if": entry.holds_if} if entry.category == MOUNTS else {}
    return included(record, reading, rating=level, taken_for=taken_for, effects=effects, **held)


def _built_in_mount(mount: Node, reading: Reading) -> Included | None:
    find = reading.records.find
    records = [find(mount.line(option), MOUNT_PARTS) for option in _OPTIONS]
    records = [record for record in records if record and not _is_free(record.node)]
    records += [find(mod.own_text, MOUNT_MODS) for mod in mount.all("mods/mod")]
    parts = tuple(filter(None, (_built_in(record, reading) for record in records)))
    size = _built_in(find(mount.line("size"), MOUNT_PARTS), reading)
    # It takes the weapon that it was made for, whatever else its size takes.
    own = [each.id for name in mount.line("allowedweapons").split(",") if (each := find(name, WEAPONS))]
    return size and size.model_copy(update={"includes": parts, "holds": (*own, *size.holds)[: limits.NAMES]})


def _is_free(option: Node) -> bool:
    return option.line("cost") in ("", "0") and option.line("slots") in ("", "0")


def _read_part(draft: Draft, reading: Reading, category: str, fits: list[str]) -> None:
    """What every part of a vehicle has."""
    node = draft.node
    read_figures(draft)
    if node.line("slots") not in ("", "0"):
        read_takes(draft, node.line("slots"))
    draft.fields |= {"category": category, "fits": fits, "needs_host": True}
    if node.has("optionaldrone"):
        draft.fields["requires"] = [f"{Fact.RULE}:{DRONE_MODS}"]
    if held := node.text("weaponcategories", "weaponmountcategories"):
        sized = reading.records.derived(_by_size)
        names = [clipped(weapon_category(name)) for name in held.split(",")]
        names += [weapon for name in held.split(",") for weapon in sized.get(name.strip(), ())]
        draft.fields["holds"] = list(dict.fromkeys(names))[: limits.NAMES]
    if reach := _MELEE_REACH.fullmatch(node.text("weaponfilter")):
        draft.fields["holds_if"] = [f"{NOT}range={EITHER}reach<={reach[1]}"]
    elif node.text("weaponfilter"):
        draft.by_hand.append(msg("it takes only some weapons, as its page says"))


def _by_size(records: Records) -> dict[str, list[str]]:
    """The weapons that a mount takes as if they were of another category, by that category."""
    sized: dict[str, list[str]] = {}
    for weapon in records.of(WEAPONS):
        if weapon.node.has("sizecategory") and not weapon.is_hidden:
            sized.setdefault(weapon.node.line("sizecategory"), []).append(weapon.id)
    return sized


def _limb_ware(records: Records) -> set[str]:
    """Chummer's categories of the implants that some cyberlimb takes."""
    limbs = (each for section in WARE for each in records.of(section) if category_of(each) == LIMBS)
    return {category.own_text for limb in limbs for category in limb.node.all("allowsubsystems/category")}


def _read_mod(draft: Draft, reading: Reading) -> None:
    node, category = draft.node, draft.node.line("category")
    if node.has("optionaldrone"):
        category = (DOWNGRADES if node.has("downgrade") else DRONE_SHELF).key
    _read_part(draft, reading, msg("Other modifications").key if category == "All" else category, ["vehicle"])
    read_fit(draft, reading, _category_for)
    add_effect(draft, "vehicle:boxes", node.line("conditionmonitor"))
    if (figure := node.word("category")) in _UP_TO_DOUBLE and draft.fields.get("max_rating"):
        draft.fields.setdefault("formulas", {})["max_rating"] = [f"max(2 * host_{figure}, 1)"]
    if node.has("subsystems"):
        limb = "arm" if "arm" in node.word("name").split() else "leg"
        refused = reading.records.derived(_limb_ware) - {each.own_text for each in node.all("subsystems/subsystem")}
        clauses = [f"{NOT}category={ware_category(name)}" for name in sorted(refused)]
        draft.fields |= {"counts_as": [LIMBS, f"implant.obvious-full-{limb}"], "holds_if": clauses[: limits.NAMES]}
        draft.stats["drone_limb"] = limb


def _read_mount_part(draft: Draft, reading: Reading) -> None:
    """A mount is its size, and the rest go in it. Their bare names, such as “Standard”, would say nothing in a list."""
    node, option = draft.node, draft.node.word("category")
    title = _OPTIONS.get(option, msg("Weapon mount")).key
    draft.fields |= {"name": clipped(f"{title}: {node.name}"), "aliases": [node.name]}
    if option not in _OPTIONS:
        _read_part(draft, reading, MOUNTS, ["vehicle"])
        read_fit(draft, reading, _category_for)
        draft.fields["counts_as"] = [_DRONE_MOUNTS] * node.has("optionaldrone")
        return
    sizes = reading.records.derived(_sizes)
    _read_part(draft, reading, title, [size.id for size in sizes if _allows(size.node, option, node.name)])
    draft.fields |= {"adds_availability": True, "fits_if": [f"{NOT}{BESIDE}={title}"]}
    # The only choice that the core book's mounts and those of drones have is no choice.
    draft.fields["hidden"] |= _is_free(node) and (draft.record.book == CORE or node.has("optionaldrone"))


def _sizes(records: Records) -> list[Record]:
    offered = (each for each in records.of(MOUNT_PARTS) if not each.is_hidden)
    return [each for each in offered if each.node.word("category") == "size"][: limits.NAMES]


def _allows(size: Node, option: str, name: str) -> bool:
    required, forbidden = (
        [each.own_text for each in size.all(f"{holder}/weaponmountdetails/{option}")]
        for holder in ("required", "forbidden")
    )
    return name not in forbidden and (not required or name in required)


def _read_mount_mod(draft: Draft, reading: Reading) -> None:
    node = draft.node
    _read_part(draft, reading, msg("Mount modifications").key, [_DRONE_MOUNTS if node.has("optionaldrone") else MOUNTS])
    set_stat(draft, "ammo", node.line("ammoreplace"))
    add_effect(draft, "weapon:ammo_percent", node.line("ammobonuspercent"))
    if rounds := node.whole("ammobonus", 0, 999):
        draft.stats["more_rounds"] = str(rounds)


SECTIONS = (
    Section("vehicles/vehicles", "vehicle", _read_vehicle),
    Section(MODS, "vehicle-mod", _read_mod),
    Section(MOUNT_PARTS, "vehicle-mod", _read_mount_part),
    Section(MOUNT_MODS, "vehicle-mod", _read_mount_mod),
)
