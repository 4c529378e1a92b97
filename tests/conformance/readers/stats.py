"""The figures that are written out, by section. Each reader yields `(figure, ours, Chummer's)`."""

import re
from dataclasses import replace

from tests.conformance.chummer_data import records

_NOTHING = ("0", "-")
# In place of a damage value or AP, where that comes from what the weapon delivers.
_NO_FIGURE = ("Special", "Chemical", "Grenade", "Missile", "As Drug/Toxin")
_WORDS = {
    "type": {"P": "Physical", "M": "Mana"},
    "duration": {"I": "Instant", "S": "Sustained", "P": "Permanent"},
    "reach_of": {"T": "Touch"},
}
_TARGETS = {"recoil": ("weapon:recoil", "weapon:gyro"), "accuracy": ("weapon:accuracy",)}


def _tidy(text):
    """Without the differences in notation: spaces, braces, a plus sign, and the ways to write nothing."""
    text = re.sub(r"[\s{}]", "", text).removeprefix("+").replace("//", "/")
    return "" if text in _NOTHING else text


def _alike(pair, item, **tags):
    """Our stats, each against the tag given for it."""
    for stat, tag in tags.items():
        theirs = _WORDS.get(stat, {}).get(pair.text(tag), pair.text(tag))
        yield stat, _tidy(item.figure(item.entry.stats.get(stat, ""))), _tidy(item.figure(theirs))


def _recoil(pair, entry):
    """With all that is built in: Chummer lists a stock as an accessory, and we count it in the weapon's figure."""
    effects = [effect for part in entry.includes for effect in part.effects if effect.target in _TARGETS["recoil"]]
    built_in = {name.text for name in pair.record.findall("accessories/accessory/name")}
    parts = [part for part in records("weapons/accessories") if part.findtext("name") in built_in]
    ours = int(entry.stats.get("recoil", 0)) + sum(effect.value for effect in effects)
    return "recoil", ours, sum(int(each.findtext("rc") or 0) for each in (pair.record, *parts))


def weapon(pair, item):
    stats = item.entry.stats
    damage, blast = re.fullmatch(r"(.*?) ?(?:\((-\d/m|\d+m)(?: Radius)?\))?", pair.text("damage")).groups("")
    damage, ap = ("" if text in _NO_FIGURE else text for text in (damage, pair.text("ap")))
    yield "damage", _tidy(item.figure(item.entry.damage)), _tidy(damage)
    yield "blast", _tidy(stats.get("blast", "")), blast
    yield "ap", _tidy(item.figure(stats.get("ap", ""))), _tidy(ap)
    if item.entry.kind != "ammunition":
        yield from _alike(pair, item, accuracy="accuracy", reach="reach")
        if not item.entry.consumable:
            yield from _alike(pair, item, modes="mode", ammo="ammo", conceal="conceal")
            yield _recoil(pair, item.entry)


def accessory(pair, item):
    for figure, tag in (("recoil", "rc"), ("accuracy", "accuracy")):
        ours = sum(effect.value for effect in item.entry.effects if effect.target in _TARGETS[figure])
        yield figure, ours, int(pair.text(tag) or 0)
    yield "mounts", set(item.entry.mounted_on), set(filter(None, pair.text("mount").lower().split("/")))


def gear(pair, item):
    if item.entry.kind == "electronics":
        yield from _alike(pair, item, device_rating="devicerating", programs="programs")
        yield "array", item.entry.stats.get("array", ""), pair.text("attributearray").replace(",", " ")
        yield from _alike(pair, item, data_processing="dataprocessing", firewall="firewall")
    if item.entry.kind == "ammunition" and not pair.text("addweapon"):
        tags = {"damage_change": "damage", "damage_type": "damagetype", "ap": "ap", "ap_becomes": "apreplace"}
        yield from _alike(pair, item, **{stat: f"weaponbonus/{tag}" for stat, tag in tags.items()})


def implant(pair, item):
    """An implant weapon's attack is in a hidden record among the weapons."""
    for record in records("weapons/weapons") if pair.text("addweapon") else ():
        if record.findtext("name") == pair.text("addweapon"):
            yield from weapon(replace(pair, record=record), item)


def vehicle(pair, item):
    same = {stat: stat for stat in ("handling", "speed", "body", "pilot", "sensor", "seats")}
    yield from _alike(pair, item, acceleration="accel", armour="armor", **same)


def spell(pair, item):
    yield from _alike(pair, item, keywords="descriptor")
    if item.entry.kind == "spell":
        yield "category", item.entry.category, pair.text("category")
        yield from _alike(pair, item, type="type", reach_of="range", harm="damage", duration="duration", drain="dv")


def complex_form(pair, item):
    yield from _alike(pair, item, target="target", duration="duration", fading="fv")


def power(pair, item):
    yield from _alike(pair, item, action="action")


def lifestyle(pair, item):
    yield from _alike(pair, item, starting_dice="dice", starting_factor="multiplier")


def lifestyle_option(pair, item):
    ours = sum(effect.value for effect in item.entry.effects if effect.target.startswith("lifestyle_"))
    yield "percent", ours, int(pair.text("multiplier") or 0) + int(pair.text("multiplierbaseonly") or 0)


READERS = {
    "weapons/weapons": weapon,
    "weapons/accessories": accessory,
    "gear/gears": gear,
    "cyberware/cyberwares": implant,
    "vehicles/vehicles": vehicle,
    "spells/spells": spell,
    "complexforms/complexforms": complex_form,
    "powers/powers": power,
    "lifestyles/lifestyles": lifestyle,
    "lifestyles/qualities": lifestyle_option,
}
