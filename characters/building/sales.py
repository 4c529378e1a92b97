"""Selling what a runner owns, at the share of its price that the system gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from characters.access import Right
from characters.models import Event
from characters.operations.advancement import with_income
from characters.operations.base import Operation, character_operation
from characters.operations.possessions import owned, with_fewer
from characters.store import Runner
from characters.versions import OutdatedError
from rules.core.errors import RuleError
from rules.core.fields import Field, Value, number_field, read_fields
from rules.core.nesting import within
from rules.core.possessions import Possession
from rules.core.terms import Total
from rules.core.text import msg, nuyen_text

KIND = "sale"
TERMS = "terms"
"""In an event's data: what `sale_of` takes to work the sale out again."""


@dataclass(frozen=True, slots=True)
class Sale:
    item: Possession
    """With the quantity that is sold."""
    fields: Sequence[tuple[Field, Value]]
    worth: Decimal
    """The list price, parts included."""
    share: Total

    @property
    def proceeds(self) -> Decimal:
        return (self.worth * self.share.amount / 100).quantize(Decimal(1), ROUND_HALF_UP)


def sale_of(runner: Runner, key: str, typed: Mapping[str, object]) -> Sale:
    item, possessions = owned(runner, key), runner.build.possessions
    if runner.build.is_draft or not runner.system.content.kinds[item.entry.kind].is_sold:
        raise RuleError(msg("%(name)s cannot be sold now.", name=item.label))
    count = number_field("count", msg("How many"), item.quantity, 1, item.quantity)
    terms = runner.system.sale_fields(runner.sheet)
    values = read_fields([count, *terms], typed)
    fields = [count, *terms] if item.quantity > 1 else terms
    sold = item.model_copy(update={"quantity": int(values["count"])})
    parts = within(possessions, key) if sold.quantity == item.quantity else ()
    worth = sold.nuyen + sum(possessions[part].nuyen for part in parts)
    return Sale(
        sold, [(field, values[field.key]) for field in fields], worth, runner.system.sale_share(runner.sheet, values)
    )


@character_operation(Right.PLAY)
def sell(operation: Operation, runner: Runner, key: str, typed: Mapping[str, object]) -> Event:
    sale = sale_of(runner, key, typed)
    if typed.get("proceeds", str(sale.proceeds)) != str(sale.proceeds):
        message = msg("Not sold: it now fetches %(amount)s. Check, and sell again.", amount=nuyen_text(sale.proceeds))
        raise OutdatedError(message, "proceeds", sale.proceeds)
    lighter = Runner(runner.character, with_fewer(runner, key, sale.item.quantity))
    summary = msg(
        "Sold %(name)s ×%(count)s for %(amount)s, %(share)s%% of its price",
        name=sale.item.label,
        count=sale.item.quantity,
        amount=nuyen_text(sale.proceeds),
        share=sale.share.value,
    )
    data = {TERMS: [key, {field.key: value for field, value in sale.fields}]}
    return operation.commit(runner, with_income(lighter, 0, sale.proceeds).build, KIND, summary, data=data)
