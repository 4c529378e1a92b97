"""Selling what a runner owns."""

from characters.access import Right
from characters.building.possession_edits import with_fewer
from characters.building.sales import sale_of
from characters.models import Event, EventKind
from characters.operations.base import Operation, character_operation
from characters.operations.building.advancement import with_income
from characters.storage.store import Runner
from characters.storage.versions import OutdatedError
from rules.engine.base.fields import Answers
from rules.engine.base.text import msg, nuyen_text

TERMS = "terms"
"""A key of an event's data: the arguments that `sale_of` needs to price the sale again."""


@character_operation(Right.PLAY)
def sell(operation: Operation, runner: Runner, key: str, answers: Answers, proceeds_seen: str | None = None) -> Event:
    sale = sale_of(runner, key, answers)
    if proceeds_seen not in (None, str(sale.proceeds)):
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
    return operation.commit(runner, with_income(lighter, 0, sale.proceeds).build, EventKind.SALE, summary, data=data)
