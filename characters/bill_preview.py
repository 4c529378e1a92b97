"""What a bill shows: the price, what moves on the sheet, and what the thing does."""

from typing import Any

from characters.comparison import differences
from characters.presenters import facts_of
from characters.purchases import Purchase, bill_for
from characters.store import Runner
from rules.core.catalogue import target_names
from rules.core.errors import RuleError


def bill_context(runner: Runner, purchase: Purchase) -> dict[str, Any]:
    try:
        bill = bill_for(runner, purchase)
    except RuleError as error:
        return {"unpriced": error.message}
    facts = facts_of(purchase.item, target_names(runner.system, runner.sheet)) if purchase.item else []
    return {"bill": bill, "differences": differences(runner, bill.after), "facts": facts}
