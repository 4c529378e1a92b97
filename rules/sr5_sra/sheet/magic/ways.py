"""An adept's way, which lowers the price of some powers (SR5-MAG-9)."""

from dataclasses import dataclass
from decimal import Decimal

from rules.engine.base.terms import Term
from rules.engine.base.text import Label, msg, qualified
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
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
    favoured = [(power, way) for power in sheet.build.owned("power") if (way := _way_for(sheet, power))]
    favoured.sort(key=lambda pair: (-_saved(pair[0]), pair[0].entry.name, pair[0].subject))
    return [Discount(power, way, _saved(power), place < _most(sheet)) for place, (power, way) in enumerate(favoured)]


def _qualities(sheet: Sheet) -> dict[str, Entry]:
    return {item.entry.name: item.entry for item in sheet.possessions.values() if item.entry.kind == "quality"}


def _way_for(sheet: Sheet, power: Possession) -> Label:
    if not power.entry.way_discount:
        return ""
    qualities = sheet.derived(_qualities)
    named = [qualities[name].label for name in power.entry.ways if name in qualities]
    return next(iter(named or [bonus.label for bonus in sheet.bonuses.on([ANY_WAY])]), "")


def _saved(power: Possession) -> Decimal:
    return min(power.entry.way_discount, power.power_points)


def _most(sheet: Sheet) -> int:
    return sheet.attributes["MAG"].value // MAGIC_FOR_A_DISCOUNT


def discount_terms(sheet: Sheet) -> list[Term]:
    spare = msg("only the best count, one for each 2 points of Magic")
    return [
        Term(
            msg("%(way)s, on %(power)s", way=each.way, power=each.power.label),
            -each.points,
            ignored="" if each.counts else spare,
        )
        for each in sheet.derived(discounts)
    ]


def points_text(sheet: Sheet, power: Possession) -> Label:
    """Its price. One that is not owned yet says what the runner's way could make of that."""
    usual = msg("%(points)s PP", points=power.power_points)
    if not (way := _way_for(sheet, power)):
        return usual
    lowered = power.power_points - _saved(power)
    if not (owned := next((each for each in sheet.derived(discounts) if each.power is power), None)):
        return msg("%(price)s, or %(points)s with %(way)s", price=usual, points=lowered, way=way)
    return qualified(msg("%(points)s PP", points=lowered), way) if owned.counts else usual
