"""An adept's way, which lowers the price of some powers (SR5-MAG-9)."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from rules.engine.base.terms import Term
from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession
from rules.sr5_sra.sheet.magic.targets import ANY_WAY

MAGIC_FOR_A_DISCOUNT = 2


@dataclass(frozen=True, slots=True)
class Discount:
    power: Possession
    way: Label
    points: Decimal
    counts: bool


def discounts(sheet: Sheet) -> list[Discount]:
    """One for each power that a way favours. The largest count, so the order of purchases never matters."""
    if not (powers := [item for item in sheet.build.owned("power") if item.entry.way_discount]):
        return []
    qualities = {item.entry.name: item.entry.label for item in sheet.build.owned("quality")}
    for_any = [bonus.label for bonus in sheet.bonuses.on([ANY_WAY])]
    favoured = [(power, way) for power in powers if (way := _way_for(power, qualities, for_any))]
    favoured.sort(key=lambda pair: (-_saved(pair[0]), pair[0].entry.name, pair[0].subject))
    return [Discount(power, way, _saved(power), place < _most(sheet)) for place, (power, way) in enumerate(favoured)]


def _way_for(power: Possession, qualities: Mapping[str, Label], for_any: list[Label]) -> Label:
    return next((qualities[name] for name in power.entry.ways if name in qualities), for_any[0] if for_any else "")


def _saved(power: Possession) -> Decimal:
    return min(power.entry.way_discount, power.power_points)


def _most(sheet: Sheet) -> int:
    return sheet.attributes["MAG"].value // MAGIC_FOR_A_DISCOUNT


def discount_terms(sheet: Sheet) -> list[Term]:
    spare = msg("only the best %(most)s count, one for each 2 points of Magic", most=_most(sheet))
    return [
        Term(
            msg("%(way)s, on %(power)s", way=each.way, power=each.power.label),
            -each.points,
            ignored="" if each.counts else spare,
        )
        for each in discounts(sheet)
    ]


def discount_on(sheet: Sheet, power: Possession) -> Discount | None:
    found = discounts(sheet) if power.entry.way_discount else ()
    return next((each for each in found if each.power is power and each.counts), None)
