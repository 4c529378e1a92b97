"""Weapons and their accessories."""

from decimal import Decimal

from rules.engine.base.text import msg
from rules.engine.character.fitting import NOT
from rules.engine.content.entries import WIRELESS
from rules.files.books.arms.ammunition import read_changes
from rules.files.books.arms.attacks import (
    ACCESSORIES,
    SIGHT,
    WEAPONS,
    built_in_weapon,
    read_attack,
    read_built_in,
    weapons_added,
)
from rules.files.books.arms.fit import read_fit
from rules.files.books.arms.sorts import category_for, counts_as
from rules.files.books.arms.stats import set_stat
from rules.files.books.grants import include
from rules.files.books.kinds.effects import add_effect
from rules.files.books.kinds.figures import read_figures
from rules.files.books.kinds.gear.categories import held_by
from rules.files.books.reading import Draft, Reading, Section
from rules.files.books.source.records import Record, Records
from rules.files.chummer.goods.figures import RECOIL_GROUPS
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node

_STRONGEST_BOW = 12
"""The highest rating of an arrow, for a bow that declares none."""
_ANY_SIZE = Decimal(100)
_WIRELESS = {"accuracy": "weapon:accuracy", "rc": "weapon:recoil", "pool": "weapon:dice"}


def _sold_as_gear(records: Records) -> set[Record]:
    """Chummer lists a grenade twice: as the gear that is bought, and as the weapon that this brings."""
    return {
        weapon
        for gear in records.of("gear/gears")
        for weapon in weapons_added(gear.node, records)
        if weapon.name == gear.name or weapon.node.word("category") == "gear"
    }


def _read_weapon(draft: Draft, reading: Reading) -> None:
    node, category = draft.node, draft.node.line("category")
    read_figures(draft, rating="maxrating")
    if "Rating" in node.line("damage") and not draft.fields.get("max_rating"):
        draft.fields["max_rating"] = _STRONGEST_BOW
    draft.fields |= {"category": category_for(category), "counts_as": counts_as(category)}
    _read_room(draft, reading)
    draft.fields["hidden"] |= draft.record in reading.records.derived(_sold_as_gear)
    read_attack(draft, node, reading)
    if node.has("wirelessweaponbonus"):
        _read_wireless(draft, node.first("wirelessweaponbonus"))
    read_built_in(draft, node, reading)
    if node.line("mount"):
        _read_place(draft, reading)
    if mounts := [mount.own_text.lower() for mount in node.all("doubledcostaccessorymounts/mount")]:
        draft.by_hand.append(msg("accessories cost double on its %(mount)s mount", mount="/".join(mounts)))


def _read_room(draft: Draft, reading: Reading) -> None:
    """A built-in accessory takes a mount only where the weapon says which."""
    node = draft.node
    mounts = [mount.own_text.lower() for mount in node.all("accessorymounts/mount")]
    for taken in (each.word(tag) for each in node.all("accessories/accessory") for tag in ("mount", "extramount")):
        if taken in mounts:
            mounts.remove(taken)
    draft.fields |= {"mounts": mounts, "holds": held_by(node, reading)}
    if not node.flag("allowaccessory", default=True):
        draft.fields["holds_if"] = [f"{NOT}kind=accessory"]


def _read_place(draft: Draft, reading: Reading) -> None:
    draft.fields |= {"fits": ["weapon"], "needs_host": True}
    for field, tag in (("mounted_on", "mount"), ("also_mounted_on", "extramount")):
        places = draft.node.line(tag).lower().split("/")
        draft.fields[field] = [] if "internal" in places else list(filter(None, places))
    read_fit(draft, reading, category_for)


def _read_wireless(draft: Draft, bonus: Node) -> None:
    for tag in bonus.tags:
        if tag in _WIRELESS:
            add_effect(draft, _WIRELESS[tag], bonus.line(tag), condition=WIRELESS)
        else:
            draft.by_hand.append(msg("with wireless on, its figures change as its page says"))


def _read_accessory(draft: Draft, reading: Reading) -> None:
    node = draft.node
    read_figures(draft)
    _read_place(draft, reading)
    draft.fields["mounts"] = [mount.own_text.lower() for mount in node.all("addmount")]
    draft.fields["holds"] = held_by(node, reading)
    read_changes(draft, node, reading)
    set_stat(draft, "conceal", node.line("conceal"))
    _read_aim(draft)
    _read_recoil(draft)
    _read_magazine(draft)
    if factor := node.whole("accessorycostmultiplier", 0, 100):
        draft.stats["accessory_price"] = str(factor)
    if node.flag("specialmodification"):
        needed = (each.line("specialmodificationlimit") for each in node.all("required/oneof"))
        set_stat(draft, "special_points", next(needed, "") or "1")
    draft.fields["category"] = _shelf(draft)
    _read_weapons(draft, reading)


def _read_aim(draft: Draft) -> None:
    node, name = draft.node, draft.node.name
    is_sight = name.startswith("Smartgun") or "Sight" in name
    add_effect(draft, "weapon:accuracy", node.line("accuracy"), group=SIGHT * is_sight)
    add_effect(draft, "weapon:smartgun", str(int("Smartgun" in name)))
    add_effect(draft, "weapon:dice", node.line("dicepool"))
    add_effect(draft, "weapon:range_steps", node.line("rangemodifier"))


def _read_recoil(draft: Draft) -> None:
    node = draft.node
    group = RECOIL_GROUPS.get(node.line("rcgroup"), node.line("rcgroup"))
    deployed = "deployed" * node.flag("rcdeployable")
    group = f"{deployed} {group}".strip() if group else ""
    add_effect(draft, "weapon:recoil", node.line("rc"), group=group, condition=deployed)


def _read_magazine(draft: Draft) -> None:
    add_effect(draft, "weapon:ammo_percent", draft.node.line("ammobonus"))
    if not (arithmetic := draft.node.line("modifyammocapacity")):
        return
    if (size := worked_out(f"Weapon {arithmetic}", 1, lambda _: _ANY_SIZE)) is None:
        draft.by_hand.append(msg("ammunition capacity %(change)s", change=arithmetic))
    else:
        add_effect(draft, "weapon:magazine_percent", str(round(size - _ANY_SIZE)))


def _shelf(draft: Draft) -> str:
    """Chummer gives accessories no category."""
    targets, name = {effect.target for effect in draft.effects}, draft.node.word("name")
    if "special_points" in draft.stats:
        return msg("Special modifications").key
    if "holster" in name or "silencer" in name:
        return "Holsters" if "holster" in name else "Silencers"
    if "weapon:recoil" in targets:
        return "Mounts and recoil compensation"
    if draft.node.has("ammoslots") or "ammo" in draft.stats or "weapon:ammo_percent" in targets:
        return "Magazines and feeds"
    is_aid = targets & {"weapon:accuracy", "weapon:range_steps"} or "sight" in name or "scope" in name
    return "Sights and targeting" if is_aid else msg("Other accessories").key


def _read_weapons(draft: Draft, reading: Reading) -> None:
    """A bayonet does not name its weapon, which has the same name."""
    records = weapons_added(draft.node, reading.records, "addunderbarrels/weapon")
    namesake = reading.records.find(draft.node.name, WEAPONS)
    for record in records or ([namesake] if namesake and namesake.is_hidden else []):
        if part := built_in_weapon(record, reading):
            include(draft, part)


SECTIONS = (Section(WEAPONS, "weapon", _read_weapon), Section(ACCESSORIES, "accessory", _read_accessory))
