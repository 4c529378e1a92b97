"""Chummer lists what a thing or a metatype gives beside it. Here the giver includes it, so it must not count twice."""

from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import product

from rules.engine.base.parsing import fold
from rules.engine.character.fitting import fits
from rules.engine.character.nesting import SLOTTED, Possessions, parts_by_host, seated
from rules.engine.content.definitions import Metatype
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.engine.content.links.grants import BUILT_IN, given_by
from rules.engine.content.possessions import Possession
from rules.files.chummer.goods.placing import fitted
from rules.files.chummer.goods.stock import adapted, stock_id
from rules.files.chummer.save.prose import paragraphs
from rules.sr5_sra.building.martial_arts import MARTIAL_ART, TECHNIQUE

_IN_LEVELS = ("quality", "power")
_NO_HOSTS = ("quality", "mentor", "tradition")
_LISTED_APART = (*_IN_LEVELS, "critter-power", "spell", "metamagic", "weapon", "vehicle")


class Untwinned:
    """The possessions, less what another or the metatype gives."""

    def __init__(self, library: Library, listed: Possessions, metatype: Metatype | None, new: Set[str]) -> None:
        """Of a giver and what it gives, one must be `new`: a thing that was never listed for it is the runner's own."""
        self.possessions = dict(listed)
        self.folded_into: dict[str, str] = {}
        """By the key of each one that is gone, that of its giver. A metatype's is empty."""
        self._library, self._new = library, {"", *new}
        self._kept: set[str] = set()
        self._parts = defaultdict(list, {host: list(parts) for host, parts in parts_by_host(listed).items()})
        self._within: dict[tuple[str, str], list[str]] = defaultdict(list)
        """By a host at any depth, or none, and an entry's id or name. The cheapest come first."""
        for key, item in sorted(listed.items(), key=lambda pair: (abs(pair[1].karma), pair[1].nuyen)):
            hosts = [item.host]
            while hosts[-1] and (outer := listed[hosts[-1]].host):
                hosts.append(outer)
            for host in hosts:
                self._within[host, stock_id(item.entry) or fold(item.entry.name)].append(key)
        self._house_techniques()
        if metatype and metatype.innate:
            self._take_from("", metatype.innate)
        for key, item in listed.items():
            if item.entry.includes and key in self.possessions:
                self._take_from(key, self.possessions[key])

    def _house_techniques(self) -> None:
        """A hidden style stands for the quality that teaches its technique."""
        held = self.possessions
        for key in [key for key, item in held.items() if item.entry.kind == MARTIAL_ART and item.entry.hidden]:
            name = held[key].entry.name
            if teacher := next((k for k, i in held.items() if i.entry.kind == "quality" and i.entry.name == name), ""):
                self._fold(key, teacher)
        teachers = [
            key for key, item in held.items() if item.entry.kind in (MARTIAL_ART, "quality") and item.entry.holds
        ]
        for key, item in held.items():
            if item.entry.kind == TECHNIQUE and not item.host:
                host = next((each for each in teachers if fits(item.entry, held[each].entry)), "")
                held[key] = item.model_copy(update={"host": host})

    def _take_from(self, giver: str, item: Possession) -> None:
        given = given_by(giver, item)
        # A sheet takes no second copy beside an included one, so copies are kept all together or not at all.
        kept = {
            part.entry.id
            for part_key, part in given.items()
            if giver and part_key.count(BUILT_IN) == 1
            for key in self._twins(giver, part)
            if _says_more(self.possessions[key], part) or self._holds_ware(key)
        }
        for part in given.values():
            if key := next(self._twins(giver, part), ""):
                self._settle(key, giver, part, is_kept=part.entry.id in kept and part.host == giver)
        for part in given.values():  # An earlier book may have built in more of them.
            for key in list(self._twins(giver, part)):
                twin = self.possessions[key]
                if giver and twin.host == giver and not (twin.nuyen or twin.entry.skill or part.entry.id in kept):
                    self._fold(key, giver)

    def _twins(self, giver: str, part: Possession) -> Iterator[str]:
        """Those in the giver first. What is not a part, such as a quality, is listed by itself."""
        is_apart = not giver or self.possessions[giver].entry.kind in _NO_HOSTS or part.entry.kind in _LISTED_APART
        hosts = dict.fromkeys((giver, "") if is_apart else (giver,))
        for place in product(hosts, filter(None, (part.entry.id, fold(part.entry.name)))):
            for key in self._within.get(place, ()):
                is_free = key in self.possessions and key != giver and key not in self._kept
                if is_free and _may_be(self.possessions[key], part) and not self._new.isdisjoint((key, giver)):
                    yield key

    def _settle(self, key: str, giver: str, part: Possession, *, is_kept: bool) -> None:
        item = self.possessions[key]
        if giver and part.entry.skill and stock_id(item.entry) and fold(item.entry.name) == fold(part.entry.name):
            return  # A weapon that is owned takes the place of the built-in one.
        if item.entry.kind in _IN_LEVELS and item.rating > max(1, part.rating):
            self.possessions[key] = self._with_fewer_levels(item, max(1, part.rating))
        elif item.quantity > part.quantity:
            self.possessions[key] = item.model_copy(update={"quantity": item.quantity - part.quantity})
        elif is_kept:
            host = self.possessions[giver]
            others: list[Entry] = list(host.entry.includes)
            others.remove(part.entry)
            self.possessions[giver] = adapted(host, includes=tuple(others))
            for each, inside in self._inside(giver).items():
                if inside.socket:  # The built-in parts are numbered anew.
                    self.possessions[each] = seated(inside.model_copy(update={"socket": ""}), self.possessions[giver])
            self._kept.add(key)
            self.possessions[key] = _in_place_of(item, part)
        else:
            self._fold(key, giver)

    def _holds_ware(self, key: str) -> bool:
        """Ware works only in its own limb, so it must not be moved to the first that it fits."""
        return any(part.entry.kind == "implant" for part in self._inside(key).values())

    def _inside(self, host: str) -> dict[str, Possession]:
        return {key: self.possessions[key] for key in self._parts[host] if key in self.possessions}

    def _with_fewer_levels(self, item: Possession, levels: int) -> Possession:
        """Its entry was adapted to make those levels free, and need not be any more."""
        stock = self._library.entries.get(stock_id(item.entry))
        entry = stock if stock and item.entry.kind == "power" else item.entry
        return item.model_copy(update={"entry": entry, "rating": item.rating - levels})

    def _fold(self, key: str, giver: str) -> None:
        item = self.possessions.pop(key)
        self.folded_into[key] = giver
        if giver:
            self.possessions[giver] = with_notes_of(item, self.possessions[giver])
        for each, part in self._inside(key).items():
            moved = part.model_copy(update={"host": giver, "socket": ""})
            if host := self.possessions.get(giver):
                moved = fitted(moved, host, came_with_it=not seated(moved, host).socket)
            self.possessions[each] = moved
            self._parts[giver].append(each)


def with_notes_of(gone: Possession, giver: Possession) -> Possession:
    notes = paragraphs([giver.notes, gone.notes and f"{gone.entry.name}: {gone.notes}"])
    return giver.model_copy(update={"notes": notes})


def _in_place_of(item: Possession, part: Possession) -> Possession:
    """As free as what was included. A vehicle's own figures already allow for what it comes with."""
    price: dict[str, object] = {"nuyen": (), "formulas": {}} if item.rating <= part.rating else {}
    effects = part.entry.effects if item.entry.kind == SLOTTED else item.entry.effects
    return adapted(item, karma=(), essence=(), power_points=(), takes=(), effects=effects, **price)


def _may_be(item: Possession, part: Possession) -> bool:
    if item.entry.kind == SLOTTED and item.nuyen:
        return False  # A vehicle may well have bought a second mount.
    return not part.subject or part.entry.subject == "text" or item.subject in ("", part.subject)


def _says_more(item: Possession, part: Possession) -> bool:
    """Whether the listed one has a rating or a choice that the included one would lose."""
    is_better = item.rating > part.rating > 0 and item.entry.kind not in _IN_LEVELS
    return is_better or bool(item.subject and not part.subject)
