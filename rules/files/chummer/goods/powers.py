"""An adept's powers: the levels that were bought, those that a mentor gives, and those that a Qi focus lends."""

from dataclasses import dataclass, field
from decimal import Decimal

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.catalogue.entry_checks import completed
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Effect, Entry
from rules.engine.content.links.lending import LENT_QUARTERS
from rules.engine.content.possessions import Possession
from rules.files.chummer.effects.aims import sort_of
from rules.files.chummer.effects.improvements import Improvements
from rules.files.chummer.goods.matching import stock_for
from rules.files.chummer.goods.stock import adapted
from rules.files.chummer.save.node import Node
from rules.sr5_sra.sheet.magic.ways import discounts

LENDING = Effect(target=LENT_QUARTERS, value=1, per_rating=True)


@dataclass(frozen=True, slots=True)
class Powers:
    sheet: Sheet
    improvements: Improvements
    _lent: set[tuple[str, str]] = field(default_factory=set)
    """The powers that a focus holds here, by name and subject. The sheet adds their levels itself."""

    def held_by(self, focus: Node, owned: list[Node]) -> Possession | None:
        """The power that a focus holds, with the subject that the focus needs.

        None unless the catalogue has that power.
        """
        gift = next((node for node in owned if sort_of(node) == "adeptpowerfreepoints"), None)
        if not gift and not (focus.word("category") == "foci" and focus.word("name").startswith("qi focus")):
            return None
        name, subject = (gift.line("improvedname"), gift.line("unique")) if gift else (focus.line("extra"), "")
        power = stock_for(self.sheet.rules.library, Node.of("power", name=name))
        written = f"{power.name} ({subject})" if power and subject and power.subject != "text" else name
        try:
            holder = Possession(entry=Entry(kind="focus", name=focus.name, subject="power"), subject=written)
            holder = completed(self.sheet, holder)
        except RuleError:
            return None
        self._lent.add((fold(name), fold(subject)))
        return holder

    def is_lent(self, node: Node) -> bool:
        return (node.word("name"), node.word("extra")) in self._lent

    def is_only_lent(self, node: Node) -> bool:
        return self.is_lent(node) and not self.level(node)

    def level(self, node: Node) -> int:
        level = node.whole("rating") + self._given("adeptpowerfreelevels", node)
        if not self.is_lent(node) and (price := node.number("pointsperlevel", 0, 100)):
            level += int(Decimal(self._given("adeptpowerfreepoints", node)) / 4 / max(price, Decimal("0.01")))
        return level

    def _given(self, sort: str, node: Node) -> int:
        """The free levels of a power. If the power is for one skill or attribute, only those given for it count."""
        return self.improvements.values(sort, node.name, "rating").by_subject[node.word("extra")]


def power_points(node: Node) -> Decimal:
    """The power points of the levels that were paid for."""
    levels = node.whole("rating", 0, limits.RATING)
    points = node.number("pointsperlevel", 0, 100) * levels + (
        node.number("extrapointcost", -100, 100) if levels else 0
    )
    discount = node.number("adeptway", 0, 100) if node.flag("discounted") else 0
    return round(max(Decimal(0), min(Decimal(100), points - discount - node.number("freepoints"))), 4)


def with_way_discounts(sheet: Sheet) -> dict[str, Possession]:
    """The possessions, less the discounts that were worked into prices, where the sheet now takes them itself."""
    possessions, library = dict(sheet.build.possessions), sheet.rules.library
    favoured = [each.power for each in discounts(sheet)]
    for key, item in possessions.items() if favoured else ():
        if (stock := library.entries.get(item.entry.replaces)) and any(item is each for each in favoured):
            usual = item.model_copy(update={"entry": stock})
            given = usual.power_points - item.power_points - stock.way_discount
            if not given:
                possessions[key] = usual
            elif given in stock.power_points:
                possessions[key] = adapted(usual, power_points=prices_by_level(usual, usual.power_points - given))
    return possessions


def prices_by_level(item: Possession, paid: Decimal) -> tuple[Decimal, ...]:
    """A power's price at each level. What was free or discounted stays so, and further levels have the usual price."""
    saved = item.power_points - paid
    return tuple(max(Decimal(0), min(Decimal(100), usual - saved)) for usual in item.entry.power_points) or (paid,)
