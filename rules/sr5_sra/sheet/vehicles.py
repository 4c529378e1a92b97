"""A vehicle's figures with its modifications, and the room that it has for them (SR5-VEH)."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from rules.engine.base.fields import Option
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, nuyen_text, qualified
from rules.engine.character.effects import local
from rules.engine.character.nesting import Possessions
from rules.engine.character.sheet import Figure, Sheet
from rules.engine.content.possessions import Possession
from rules.sr5_sra.content.possession_kinds import SLOTS, STATS
from rules.sr5_sra.settings.house_rules import DRONE_MODS

FIGURES_RULE, SLOTS_RULE, DRONES_RULE = "SR5-VEH-1", "SR5-VEH-9", "SR5-VEH-10"
WEAPON_SLOTS = "weapons"
MOUNTS = "Weapon mounts"
ANTHRO = msg("Anthro drones")
DRONE_SHELF, DOWNGRADES = msg("Drone modifications"), msg("Drone downgrades")
MOVING = {"handling": 3, "speed": 3, "acceleration": 6}
"""The figures that have a second one off the road, each with the points of excess Armour that cost one of it."""
STILL = ("body", "armour", "pilot", "sensor", "seats")
OFF_ROAD = "off_road_"
_FIGURE = re.compile(r"(\d{1,4})(?:/(\d{1,4}))?")
_BOXES, _ANTHRO_BOXES, _DRONE_BOXES = 12, 8, 6
_ARMOUR_A_POINT_OF_BODY = 3


def off_road(key: str) -> Label:
    return qualified(STATS[key].label, msg("off the road"))


def vehicle_targets() -> list[Option]:
    names = {key: STATS[key].label for key in (*MOVING, *STILL)} | {OFF_ROAD + key: off_road(key) for key in MOVING}
    others = {
        "seats_percent": msg("Seats, in percent"),
        "boxes": msg("Boxes"),
        "device_rating": STATS["device_rating"].label,
    }
    return [
        *(Option(f"vehicle:{key}", name) for key, name in (names | others).items()),
        *(Option(f"vehicle_base:{key}", msg("%(name)s at least", name=name)) for key, name in names.items()),
    ]


@dataclass(frozen=True, slots=True)
class Room:
    """Slots of one category, or a drone's mod points."""

    name: Label
    size: Total
    used: Total

    @property
    def figure(self) -> Figure:
        taken = (replace(term, value=-term.value) for term in self.used.terms)
        text = msg("%(used)s/%(size)s", used=self.used.value, size=self.size.value) if self.used.terms else ""
        return Figure(self.name, self.size.plus(taken), text, msg("The total is what is still free."))


@dataclass(frozen=True)
class Vehicle:
    sheet: Sheet
    key: str
    parts: Mapping[str, Possessions]
    """Of everything that the runner owns, by what it is directly in."""

    @cached_property
    def item(self) -> Possession:
        return self.sheet.possessions[self.key]

    @property
    def is_drone(self) -> bool:
        return "drone" in self.item.entry.category.casefold()

    @property
    def has_mod_points(self) -> bool:
        return self.is_drone and self.sheet.rules.on(DRONE_MODS)

    def base(self, stat: str, *, is_off_road: bool = False) -> int:
        found = _FIGURE.match(self.item.entry.stats.get(stat, ""))
        return int((is_off_road and found[2]) or found[1]) if found else 0

    def _modified(self, stat: str, *, is_off_road: bool = False) -> Total:
        """The best replacement comes first, if it is higher, and then all that adds."""
        name, base = OFF_ROAD * is_off_road + stat, self.base(stat, is_off_road=is_off_road)
        total = Total.of(Term(self.item.label, base, FIGURES_RULE))
        for bonus in sorted(self.sheet.bonuses.on([local(f"vehicle_base:{name}", self.key)]), key=lambda b: -b.value):
            if bonus.value > total.value:
                total = total.plus([Term(bonus.label, bonus.value - base, FIGURES_RULE)])
            else:
                total = total.plus([Term(bonus.label, bonus.value, ignored=msg("the figure is already as high"))])
        return total.plus(self.sheet.bonuses.terms(local(f"vehicle:{name}", self.key)))

    def total(self, stat: str, *, is_off_road: bool = False) -> Total:
        total = self._modified(stat, is_off_road=is_off_road)
        if stat == "armour" and not self.has_mod_points:
            cap = self.base("body") + self.base("armour")
            total = total.at_most(cap, msg("Body and Armour together at most"), FIGURES_RULE)
        elif stat == "seats":
            shares = self.sheet.bonuses.terms(local("vehicle:seats_percent", self.key))
            total = total.plus(replace(term, value=ceil(self.base(stat) * term.value / 100)) for term in shares)
        elif stat in MOVING and _FIGURE.match(self.item.entry.stats.get("body", "")):
            total = total.plus([self._burden(stat)])
        return total.at_least(0, msg("It stops at 0"))

    @cached_property
    def body(self) -> int:
        return self.total("body").value

    def _burden(self, stat: str) -> Term:
        armour = self.total("armour").value if self.has_mod_points else self.base("armour")
        lost = max(0, armour - _ARMOUR_A_POINT_OF_BODY * self.body) // MOVING[stat]
        return Term(msg("Too much Armour for this Body"), -lost, FIGURES_RULE, DRONE_MODS * self.has_mod_points)

    def boxes(self) -> Total:
        entry = self.item.entry
        base = _DRONE_BOXES if self.is_drone else _BOXES
        base = _ANTHRO_BOXES if ANTHRO.key in (entry.category, *entry.counts_as) else base
        half = Term(msg("Half of %(name)s, rounded up", name=STATS["body"].label), ceil(self.body / 2), FIGURES_RULE)
        more = self.sheet.bonuses.terms(local("vehicle:boxes", self.key))
        return Total.of(Term(msg("Base"), base, FIGURES_RULE)).plus([half, *more])

    def mods(self) -> Iterator[tuple[Possession, int]]:
        """Each with the slots that it takes, and that the modifications in it do."""
        for key, part in self.parts.get(self.key, {}).items():
            if part.entry.kind == "vehicle-mod":
                yield part, slots_of(part, self.parts.get(key, {})).value

    def rooms(self) -> dict[str, Room]:
        if self.has_mod_points:
            return {"mod_points": self._mod_points()}
        used: dict[str, list[Term]] = {category: [] for category in SLOTS}
        for mod, slots in self.mods():
            category = mod.entry.category.casefold()
            if slots > 0 and mod.entry.category != DRONE_SHELF.key:
                used[category if category in SLOTS else WEAPON_SLOTS].append(Term(mod.label, slots, SLOTS_RULE))
        return {f"{key}_slots": Room(SLOTS[key], self._slots(key), Total(tuple(terms))) for key, terms in used.items()}

    def _slots(self, category: str) -> Total:
        body = self.base("body")
        own = int(self.item.entry.stats.get(f"{category}_slots", 0))
        if category == WEAPON_SLOTS and self.item.entry.capacity:
            own = int(self.item.capacity) - body
        total = Total.of(Term(STATS["body"].label, body, SLOTS_RULE)).plus([Term(self.item.label, own)])
        return total.at_least(0, msg("It stops at 0"))

    def _mod_points(self) -> Room:
        own = int(self.item.entry.stats.get("mod_points", self.base("body")))
        size, used, is_downgraded = [Term(self.item.label, own, DRONES_RULE, DRONE_MODS)], [], False
        for mod, slots in self.mods():
            if slots > 0:
                used.append(Term(mod.label, slots, DRONES_RULE))
            elif slots:
                is_downgrade = mod.entry.category == DOWNGRADES.key
                ignored = msg("all downgrades together give 1") if is_downgrade and is_downgraded else ""
                size.append(Term(mod.label, -slots, DRONES_RULE, ignored=ignored))
                is_downgraded |= is_downgrade
        return Room(msg("Mod points"), Total(tuple(size)), Total(tuple(used)))

    def limb(self, key: str) -> dict[str, Figure]:
        """The Strength and Agility of one of its arms or legs."""
        figures, bonuses = {}, self.sheet.bonuses
        for attribute, name, stat in (("STR", msg("Strength"), "body"), ("AGI", msg("Agility"), "pilot")):
            base = self.total(stat).value
            total = Total.of(Term(STATS[stat].label, base, DRONES_RULE))
            made = max((bonus.value for bonus in bonuses.on([local(f"limb_base:{attribute}", key)])), default=base)
            total = total.plus([Term(msg("Customised"), made - base), *bonuses.terms(local(f"limb:{attribute}", key))])
            total = total.at_most(2 * max(base, 1), msg("Twice the drone's own at most"), DRONES_RULE)
            figures[attribute] = Figure(name, total, str(total.value))
        return figures

    def figures(self) -> dict[str, Figure]:
        """A figure that a table wrote in words is left as it is."""
        figures, stats = {}, self.item.entry.stats
        for stat in (stat for stat in (*MOVING, *STILL) if _FIGURE.fullmatch(stats.get(stat, ""))):
            total = self.total(stat)
            rough = self.total(stat, is_off_road=True) if stat in MOVING else total
            is_pair = stat in MOVING and ("/" in stats[stat] or rough.value != total.value)
            text = f"{total.value}/{rough.value}" if is_pair else str(total.value)
            figures[stat] = Figure(STATS[stat].label, total, text)
            figures |= {OFF_ROAD + stat: Figure(off_road(stat), rough)} if is_pair else {}
        if "body" not in figures:
            return figures
        if raised := self.sheet.bonuses.terms(local("vehicle:device_rating", self.key)):
            total = Total.of(Term(STATS["pilot"].label, self.total("pilot").value)).plus(raised)
            figures["device_rating"] = Figure(STATS["device_rating"].label, total, str(total.value))
        boxes = self.boxes()
        figures["boxes"] = Figure(msg("Boxes"), boxes, str(boxes.value))
        if any(part.stats.get("drone_limb") == "arm" for part in self.item.entry.includes):
            for key, figure in self.limb(self.key).items():
                figures[key] = replace(figure, name=qualified(figure.name, msg("built-in arms")))
        return figures | {key: room.figure for key, room in self.rooms().items()}


def slots_of(mod: Possession, parts: Possessions) -> Total:
    own = (mod, *(part for part in parts.values() if part.entry.kind == mod.entry.kind))
    return Total().plus(Term(each.label, int(each.takes), SLOTS_RULE) for each in own)


def mod_figures(sheet: Sheet, key: str, parts: Mapping[str, Possessions]) -> dict[str, Figure]:
    """What a modification comes to with those that are in it, as a weapon mount does with its options."""
    possessions, inside, figures = sheet.build.possessions, parts.get(key, {}), {}
    mod = sheet.possessions[key]
    if (slots := slots_of(mod, inside)).terms:
        figures["slots"] = Figure(msg("Slots"), slots, str(slots.value))
    if options := [part for part in inside.values() if part.entry.kind == mod.entry.kind]:
        price = Total().plus(Term(each.label, each.nuyen) for each in (mod, *options))
        figures["price"] = Figure(msg("Price with its options"), price, nuyen_text(price.amount))
    if "drone_limb" in mod.entry.stats and mod.host in possessions:
        figures |= Vehicle(sheet, mod.host, parts).limb(key)
    return figures
