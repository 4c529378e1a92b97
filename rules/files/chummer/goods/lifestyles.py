"""What a lifestyle costs with its own extras, and for how long it is paid."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import prod

from rules.engine.base import limits
from rules.engine.base.text import Label, joined, msg, nuyen_text
from rules.engine.content.library import Library
from rules.files.chummer.effects.words import percent
from rules.files.chummer.goods.matching import stock_for
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node

EXTRAS = ("lifestylequalities/lifestylequality", "freegrids/lifestylequality")
_DAYS = {"day": 1, "week": 7}
_MONTH = 30
_ASPECTS = ("area", "comforts", "security")
_TENTH = Decimal("0.1")


@dataclass(frozen=True, slots=True)
class Rent:
    """For one month, week or day, before the runner's own surcharges."""

    home: Decimal
    services: Decimal
    """With the contracts. No surcharge applies to it."""


def period_of(node: Node) -> str:
    """The period that a lifestyle is paid by, or empty for a month."""
    return node.word("increment") if node.word("increment") in _DAYS else ""


def _cost(node: Node) -> Decimal:
    return worked_out(node.text("cost"), 0) or Decimal(0)


def _factor(extras: Iterable[Node], tag: str = "multiplier") -> Decimal:
    return prod((1 + extra.number(tag, -100, 1000) / 100 for extra in extras), start=Decimal(1))


def _sort(extra: Node) -> str:
    category = extra.word("category") or extra.word("lifestylequalitytype")
    return next((sort for sort in ("contracts", "service", "outing", "entertainment") if sort in category), "quality")


def _is_free(extra: Node, lifestyle: Node) -> bool:
    """Whether an extra costs no nuyen. Those that a lifestyle allows are paid for with its points."""
    is_allowed = lifestyle.word("baselifestyle") in (name.strip() for name in extra.word("allowed").split(","))
    is_grid = extra.flag("isfreegrid") or extra.listed_in == "freegrids"
    is_given = is_grid or extra.flag("free") or extra.word("lifestylequalitysource") == "builtin"
    return is_given or (is_allowed and _sort(extra) != "quality" and extra.flag("uselpcost", default=True))


def _bounded(amount: Decimal) -> Decimal:
    return round(max(Decimal(0), min(Decimal(limits.NUYEN // 2), amount)), 2)


def rent_of(library: Library, node: Node) -> Rent:
    share = Decimal(_DAYS.get(period_of(node), _MONTH)) / _MONTH
    extras = [extra for extra in node.all(EXTRAS[0]) if not _is_free(extra, node)]

    def with_extras(amount: Decimal, *sorts: str) -> Decimal:
        chosen = [extra for extra in extras if _sort(extra) in sorts]
        return amount * _factor(chosen) + sum(map(_cost, chosen)) * share

    stock = stock_for(library, node)
    home = _cost(node) if node.text("cost") or not stock else sum(stock.nuyen[:1]) * share
    home *= _factor(extras, "basemultiplier") * (1 + _TENTH * sum(node.whole(aspect, 0, 100) for aspect in _ASPECTS))
    home += sum(node.whole(aspect) * node.number(f"costfor{aspect}") for aspect in _ASPECTS)
    roommates = node.whole("roommates", 0, 100)
    home = max(Decimal(0), with_extras(with_extras(home, "entertainment"), "quality") * (1 + _TENTH * roommates))
    if node.flag("splitcostwithroommates", default=not node.flag("primarytenant")):
        home /= roommates + 1
    paid = node.number("percentage", 0, 1000) / 100 if node.text("percentage") else Decimal(1)
    services = with_extras(Decimal(0), "service", "outing")
    home = Decimal(0) if node.flag("trustfund") else with_extras(home, "service", "outing") - services
    return Rent(_bounded(home * paid), _bounded(services * paid + with_extras(Decimal(0), "contracts")))


def share_of(extra: Node) -> Iterator[Label]:
    """What an extra adds to its lifestyle, for its notes."""
    lifestyle = extra.host or Node.of("lifestyle")
    amounts = [percent(extra, tag) for tag in ("basemultiplier", "multiplier") if extra.number(tag)]
    amounts += [nuyen_text(round(_cost(extra), 2))] if _cost(extra) else []
    if amounts and not _is_free(extra, lifestyle):
        yield msg("Counted in the lifestyle's price: %(amounts)s", amounts=joined(amounts))
