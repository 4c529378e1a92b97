"""The figures of a thing that the catalogue lacks, as the fields of an entry."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from rules.core import limits
from rules.core.customs import key_for
from rules.core.entries import Effect
from rules.core.typed import fold
from rules.fifth.kinds import DAMAGE, KINDS, STATS
from rules.files.chummer.formulas import at_rating, worked_out
from rules.files.chummer.improvements import effect
from rules.files.chummer.node import Node, clipped
from rules.sr5.definitions import SKILLS

# By Chummer's category: ours, its skill and its ranges.
_WEAPONS = {
    "blades": ("Blades", "blades", ""),
    "clubs": ("Clubs", "clubs", ""),
    "improvised weapons": ("Clubs", "clubs", ""),
    "bows": ("Bows", "archery", "bow"),
    "crossbows": ("Crossbows", "archery", "medium crossbow"),
    "tasers": ("Tasers", "pistols", "taser"),
    "holdouts": ("Hold-outs", "pistols", "light pistol"),
    "light pistols": ("Light pistols", "pistols", "light pistol"),
    "heavy pistols": ("Heavy pistols", "pistols", "heavy pistol"),
    "machine pistols": ("Machine pistols", "automatics", "light pistol"),
    "submachine guns": ("Submachine guns", "automatics", "smg"),
    "carbines": ("Assault rifles", "automatics", "smg"),
    "assault rifles": ("Assault rifles", "automatics", "assault rifle"),
    "sporting rifles": ("Sniper rifles", "longarms", "sporting rifle"),
    "sniper rifles": ("Sniper rifles", "longarms", "sniper rifle"),
    "shotguns": ("Shotguns", "longarms", "shotgun"),
    "light machine guns": ("Machine guns", "heavy-weapons", "light machine gun"),
    "medium machine guns": ("Machine guns", "heavy-weapons", "machine gun"),
    "heavy machine guns": ("Machine guns", "heavy-weapons", "machine gun"),
    "assault cannons": ("Assault cannons", "heavy-weapons", "cannon"),
    "grenade launchers": ("Grenade launchers", "heavy-weapons", "grenade launcher"),
    "missile launchers": ("Missile launchers", "heavy-weapons", "missile launcher"),
    "exotic melee weapons": ("Other melee weapons", "exotic-melee-weapon", ""),
    **dict.fromkeys(
        ("exotic ranged weapons", "flamethrowers", "laser weapons"), ("Special weapons", "exotic-ranged-weapon", "")
    ),
}
_RANGES = {name: row[2] for name, row in _WEAPONS.items()} | {"standard grenade": "grenade", "thrown knife": "knife"}
_FIREARMS = [name for name, skill, _ in _WEAPONS.values() if skill in ("pistols", "automatics", "longarms")]
_TAGS = {
    "weapon": {"accuracy": "accuracy", "ap": "ap", "recoil": "rc", "ammo": "ammo", "reach": "reach"}
    | {"modes": "mode", "conceal": "conceal"},
    "vehicle": {"acceleration": "accel", "armour": "armor"}
    | {key: key for key in ("handling", "speed", "body", "pilot", "sensor", "seats")},
    "spell": {"type": "type", "reach_of": "range", "harm": "damage", "duration": "duration"}
    | {"drain": "dv", "keywords": "descriptors"},
    "complexform": {"target": "target", "duration": "duration", "fading": "fv"},
    "power": {"action": "action"},
    "lifestyle": {"starting_dice": "dice", "starting_factor": "multiplier"},
    "gear": {"device_rating": "devicerating"},
}
_SPELT_OUT = {
    "type": {"P": "Physical", "M": "Mana"},
    "duration": {"I": "Instant", "S": "Sustained", "P": "Permanent"},
    "reach_of": {"T": "Touch", "T (A)": "Touch (A)", "S": "Self", "S (A)": "Self (A)"},
    "accuracy": {"PHYSICAL": "Physical"},
}
_DAMAGE = re.compile(r"(.*?[PS](?:\([ef]\))?) ?(?:\((.*/m|.*radius)\))?", re.IGNORECASE)
_MATRIX = ("attack", "sleaze", "dataprocessing", "firewall")
_MOUNTS = ("top", "barrel", "under", "stock", "side")
_LIMBS = ("arm", "leg", "torso", "skull")


@dataclass(slots=True)
class Figures:
    node: Node
    rating: int
    fields: dict[str, Any] = field(default_factory=dict)
    stats: dict[str, str] = field(default_factory=dict)
    effects: list[Effect] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """The figures that no rule can read, as Chummer wrote them."""

    def amount(self, name: str, formula: str, most: int, places: int, names: Mapping[str, int] | None = None) -> None:
        value = worked_out(formula, self.rating, names)
        if value is not None and 0 <= value <= most:
            self.fields |= {name: [round(value, places)]} if value else {}
        elif formula:
            self.unread.append(f"{name.capitalize()} {formula}")

    def whole(self, tag: str) -> int:
        return int(worked_out(self.node.line(tag), self.rating) or 0)

    def stat(self, key: str, text: str) -> None:
        text = _SPELT_OUT.get(key, {}).get(text.upper(), text)
        if text in ("", "0", "-"):
            return
        if re.fullmatch(STATS[key].pattern or ".*", text):
            self.stats[key] = text
        else:
            self.unread.append(f"{key.replace('_', ' ').capitalize()} {text}")

    def bonus(self, target: str, value: int, group: str = "") -> None:
        if value:
            self.effects.append(effect(target, value, group=group))


def figures_of(node: Node, kind: str, rating: int, host: Node | None) -> Figures:
    figures = Figures(node, rating)
    page = node.line("page")
    figures.fields |= {"category": node.line("category"), "book": node.line("source")}
    figures.fields["page"] = int(page) if re.fullmatch("[0-9]{1,4}", page) else 0
    if "nuyen" in KINDS[kind].fields:
        _price(figures, host)
    if "capacity" in KINDS[kind].fields and "[" not in (
        capacity := node.line("armorcapacity" if kind == "armour" else "capacity")
    ):
        figures.amount("capacity", capacity, 100, 4)
    for key, tag in _TAGS.get(node.tag, {}).items():
        figures.stat(key, node.line(tag))
    if read := _READERS.get(kind):
        read(figures)
    return figures


def _price(figures: Figures, host: Node | None) -> None:
    node = figures.node
    names = {"minrating": 1, "body": Figures(host, 0).whole("body")} if host else {}
    figures.amount("nuyen", node.text("cost"), limits.NUYEN, 2, names)
    figures.fields["pack"] = max(1, min(limits.QUANTITY, figures.whole("costfor")))
    written = at_rating(node.line("avail"), figures.rating)
    figures.fields["legality"] = written[-1].upper() if written.endswith(("r", "f")) else ""
    figures.fields["adds_availability"] = written.startswith("+")
    figures.amount("availability", written.rstrip("rf"), 1000, 0, names)


def _quality(figures: Figures) -> None:
    node = figures.node
    is_paid = node.word("qualitysource") in ("", "selected")
    figures.fields["karma"] = [max(-1000, min(1000, figures.whole("bp") or figures.whole("cost"))) if is_paid else 0]
    sorts = {"critterpower": "Critter power", "martialart": "Martial art", "martialarttechnique": "Technique"}
    figures.fields["category"] = sorts.get(node.tag, node.line("qualitytype").capitalize())


def _weapon(figures: Figures) -> None:
    node = figures.node
    usual = "throwing-weapons" if node.word("type") == "ranged" else "unarmed-combat"
    category, skill, ranges = _WEAPONS.get(node.word("category"), (node.line("category"), usual, ""))
    skill = named if (named := key_for(node.line("useskill"))) in SKILLS and not SKILLS[named].is_group else skill
    skill = f"{skill}:{fold(node.name)}" if SKILLS[skill].named else skill
    figures.fields |= {
        "category": category,
        "skill": skill,
        "specialization": node.line("spec").lower() or category.lower(),
    }
    figures.stat("range", _RANGES.get(node.word("range"), node.word("range")) or ranges)
    figures.fields["mounts"] = _MOUNTS
    written = re.sub("[{}]", "", node.line("damage"))
    match = _DAMAGE.fullmatch(written)
    if match and re.fullmatch(DAMAGE.pattern, match[1]):
        figures.fields["damage"] = match[1]
        figures.stat("blast", match[2] or "")
    elif written:
        figures.unread.append(f"Damage {written}")
        if plain := re.match(DAMAGE.pattern, written):
            figures.fields["damage"] = plain[0]


def _accessory(figures: Figures) -> None:
    is_smart = "smartgun" in figures.node.word("name")
    figures.bonus("weapon:accuracy", figures.whole("accuracy"), "sight" if is_smart else "")
    figures.bonus("weapon:smartgun", int(is_smart))
    figures.bonus("weapon:recoil", figures.whole("rc"))
    figures.bonus("weapon:dice", figures.whole("dicepool"))
    figures.unread += _written(figures.node, "damage", "ap", "conceal", "ammobonus", "reach")


def _ammunition(figures: Figures) -> None:
    bonus = figures.node.first("weaponbonus")
    figures.fields["consumable"] = True
    if gun := _WEAPONS.get(figures.node.word("extra")):
        figures.fields["fits"] = [gun[0]]
    elif figures.node.word("name").startswith("ammo"):
        figures.fields["fits"] = list(dict.fromkeys([*_FIREARMS, "Machine guns"]))
    for key, tag in {
        "ap": "ap",
        "ap_becomes": "apreplace",
        "damage_change": "damage",
        "damage_type": "damagetype",
    }.items():
        figures.stat(key, bonus.line(tag))
    figures.unread += _written(bonus, "damagereplace", "userange", "accuracy")


def _armour(figures: Figures) -> None:
    is_accessory = figures.node.line("armor").startswith(("+", "-"))
    figures.bonus(
        "armour_accessory" if is_accessory else "armour", figures.whole("armor"), "" if is_accessory else "worn"
    )
    figures.unread += _written(figures.node, "armoroverride")


def _implant(figures: Figures) -> None:
    node = figures.node
    if node.word("improvementsource") == "bioware":
        figures.fields["category"] = "Cultured bioware" if node.word("category") == "cultured" else "Bioware"
    if node.word("category") == "cyberlimb":
        figures.fields["category"] = "Cyberlimbs"
        figures.stat("limb", node.word("limbslot") if node.word("limbslot") in _LIMBS else "")


def _device(figures: Figures) -> None:
    node = figures.node
    array = node.line("attributearray").split(",") if node.line("attributearray") else list(map(node.line, _MATRIX))
    numbers = [int(worked_out(text, figures.rating) or 0) for text in array]
    if len(numbers) == len(_MATRIX) and numbers[0] > 0:
        figures.stat("array", " ".join(map(str, numbers)))
    else:
        figures.stat("data_processing", str(figures.whole("dataprocessing")))
        figures.stat("firewall", str(figures.whole("firewall")))
    figures.stat("programs", str(figures.whole("programlimit")))


def power_points(node: Node) -> Decimal:
    """For the levels that were paid for."""
    levels = node.whole("rating", 0, limits.RATING)
    points = node.number("pointsperlevel", 0, 100) * levels + (
        node.number("extrapointcost", -100, 100) if levels else 0
    )
    discount = node.number("adeptway", 0, 100) if node.flag("discounted") else 0
    return round(max(Decimal(0), min(Decimal(100), points - discount - node.number("freepoints"))), 4)


def _written(node: Node, *tags: str) -> Iterator[str]:
    return (clipped(f"{tag.capitalize()} {text}") for tag in tags if (text := node.line(tag)) not in ("", "0"))


_READERS: dict[str, Callable[[Figures], None]] = {
    "quality": _quality,
    "weapon": _weapon,
    "accessory": _accessory,
    "ammunition": _ammunition,
    "armour": _armour,
    "armour-mod": lambda figures: figures.bonus("armour", figures.whole("armor")),
    "implant": _implant,
    "electronics": _device,
    "drug": lambda figures: figures.fields.update(consumable=True),
}
