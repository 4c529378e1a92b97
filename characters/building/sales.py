"""What a possession would fetch: the share of its price that the system gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from characters.building.possession_edits import owned
from characters.storage.store import Runner
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Answers, Field, Value, number_field, read_fields
from rules.engine.base.terms import Total
from rules.engine.base.text import msg
from rules.engine.character.nesting import within
from rules.engine.content.possessions import Possession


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


def sale_of(runner: Runner, key: str, answers: Answers) -> Sale:
    """`answers` give the `count` to sell, and the system's own terms."""
    item, possessions = owned(runner, key), runner.build.possessions
    if runner.build.is_draft or not runner.system.content.possession_kinds[item.entry.kind].is_sold:
        raise RuleError(msg("%(name)s cannot be sold now.", name=item.label))
    count = number_field("count", msg("How many"), item.quantity, 1, item.quantity)
    terms = runner.system.advancement.sale_fields(runner.sheet)
    values = read_fields([count, *terms], answers)
    fields = [count, *terms] if item.quantity > 1 else terms
    sold = item.model_copy(update={"quantity": int(values["count"])})
    parts = within(possessions, key) if sold.quantity == item.quantity else ()
    worth = sold.nuyen + sum(possessions[part].nuyen for part in parts)
    return Sale(
        sold,
        [(field, values[field.key]) for field in fields],
        worth,
        runner.system.advancement.sale_share(runner.sheet, values),
    )
