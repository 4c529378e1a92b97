"""Figures that go by what a possession is in, or by what is in it: see `Entry.formulas`."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal

from rules.engine.base import limits
from rules.engine.base.formulas import away_from_zero, calculated
from rules.engine.content.entries import Dependent, Entry
from rules.engine.content.possession_kinds import ENLARGES
from rules.engine.content.possessions import Possession

Possessions = Mapping[str, Possession]
_NUMBER = re.compile(r"\d{1,9}")
_OF_HOST: dict[str, Callable[[Possession], Decimal | int]] = {
    "price": lambda host: host.list_price / host.entry.pack,
    "rating": lambda host: host.rating or _stat(host, "device_rating"),
    "capacity": lambda host: host.capacity,
    "takes": lambda host: host.takes,
    "quantity": lambda host: host.quantity,
}
_OWN = ("rating", "min_rating", "contents_price", "contents_availability", "beside_price")
_BOUNDS: dict[Dependent, tuple[int, int]] = {
    "min_rating": (1, limits.RATING),
    "max_rating": (0, limits.RATING),
    "availability": (-1000, 1000),
    "takes": (-100, 100),
    "nuyen": (-limits.NUYEN, limits.NUYEN),
}


def is_readable(formula: str, stats: Collection[str]) -> bool:
    """Whether it can be worked out, where a host may have those stats."""
    names = {*_OWN, *(f"host_{name}" for name in (*_OF_HOST, *stats)), *(f"total_{name}" for name in stats)}
    # Each gets a value of its own, so that no difference of two is a zero to divide by.
    values = {name: 2 + Decimal(number) / 97 for number, name in enumerate(sorted(names))}
    return calculated(formula, values.get) is not None


def can_vary(item: Possession) -> bool:
    return bool(item.entry.formulas or item.figures or (item.host and item.entry.kind == "accessory") or enlarges(item))


def enlarges(item: Possession) -> bool:
    return bool(item.host) and ENLARGES in item.entry.stats


def _stat(item: Possession, key: str) -> int:
    """Of a pair such as `4/3`, the first."""
    number = _NUMBER.match(item.figure(item.entry.stats.get(key, "")))
    return int(number[0]) if number else 0


def _price_of(parts: Possessions, holder: Entry) -> Decimal:
    """An implant's contents are the goods in it, not its own extensions. Nor does a price count that goes by it."""
    goods = (part for part in parts.values() if not (part.entry.kind == holder.kind and holder.essence))
    return sum((part.nuyen for part in goods if "nuyen" not in part.entry.formulas), Decimal(0))


@dataclass(frozen=True, slots=True)
class Surroundings:
    host: Possession | None
    beside: Possessions
    """The host's other parts."""
    parts: Possessions

    def figured(self, item: Possession) -> Possession:
        """The possession with its formulas worked out. One that needs a host gives nothing without one."""
        figures: dict[str, Decimal] = {}
        for name, (low, high) in _BOUNDS.items():
            if not (formulas := item.entry.formulas.get(name)):
                continue
            formula = formulas[min(max(item.rating - item.entry.min_rating, 0), len(formulas) - 1)]
            if (value := calculated(formula, lambda word: self._named(item, word, figures))) is not None:
                value = round(value, 2) if name == "nuyen" else Decimal(away_from_zero(value))
                figures[name] = max(Decimal(low), min(Decimal(high), value))
        if (markup := self._markup(item)) != 1:
            price = item.model_copy(update={"figures": figures, "price": None}).list_price
            figures["nuyen"] = min(price * markup, Decimal(limits.NUYEN))
        figures |= self._enlarged(item, figures)
        return item if figures == item.figures else item.model_copy(update={"figures": figures})

    def _enlarged(self, item: Possession, figures: Mapping[str, Decimal]) -> dict[str, Decimal]:
        """An implanted gun and its accessories go into a limb as one thing."""
        if enlarges(item) and self.host and self.host.host and not self.host.essence:
            return {"essence": Decimal(0)}
        more = sum(_stat(part, ENLARGES) * part.quantity for part in self.parts.values())
        if more and item.host and item.entry.takes:
            return {"takes": item.model_copy(update={"figures": figures, "quantity": 1}).takes + more}
        return {}

    def _markup(self, item: Possession) -> int:
        """How many times its price an accessory costs on a weapon that is hard to fit."""
        if not self.host or item.entry.kind != "accessory":
            return 1
        others = (*self.host.entry.includes, *(part.entry for part in self.beside.values()))
        return max((int(other.stats.get("accessory_price", 1)) for other in others), default=1)

    def _named(self, item: Possession, name: str, figures: Mapping[str, Decimal]) -> Decimal | None:
        family, _, key = name.partition("_")
        if name == "rating":
            return Decimal(item.rating)
        if name == "min_rating":
            return figures.get(name, Decimal(item.entry.min_rating))
        if name == "contents_price":
            return _price_of(self.parts, item.entry)
        if name == "contents_availability":
            return Decimal(max((part.availability for part in self.parts.values()), default=0))
        if not (host := self.host):
            return None
        if name == "beside_price":
            return _price_of(self.beside, host.entry)
        if family == "total":
            return Decimal(_stat(host, key) + self._added(f"{host.entry.kind}:{key}"))
        return Decimal(_OF_HOST[key](host) if key in _OF_HOST else _stat(host, key))

    def _added(self, target: str) -> int:
        return sum(part.adds_to(target) for part in self.beside.values())
