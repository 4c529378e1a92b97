"""Selling gear (SR5-ADV-2)."""

from rules.engine.base.fields import Field, Option, Values, choice_field, number_field
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import msg
from rules.engine.character.sheet import Sheet

RULE = "SR5-ADV-2"
STRANGER = "buyer"
BASE_SHARE = 25
STEP = 5


def sale_fields(sheet: Sheet) -> list[Field]:
    contacts = (
        Option(key, msg("%(name)s, Loyalty %(loyalty)s", name=item.label, loyalty=item.entry.loyalty))
        for key, item in sheet.possessions.items()
        if item.entry.kind == "contact"
    )
    finding = msg("Finding a buyer is an extended Etiquette test for 10 hits. A contact buys at once.")
    haggling = msg("From opposed Negotiation with a buyer. Negative if the buyer won.")
    return [
        choice_field("to", msg("Sold to"), STRANGER, (Option(STRANGER, msg("A buyer")), *contacts), help=finding),
        number_field("net-hits", msg("Net hits"), 0, -BASE_SHARE // STEP, (100 - BASE_SHARE) // STEP, help=haggling),
    ]


def sale_share(sheet: Sheet, values: Values) -> Total:
    if contact := sheet.possessions.get(str(values["to"])):
        label = msg("%(name)s, Loyalty %(loyalty)s", name=contact.label, loyalty=contact.entry.loyalty)
        return Total.of(Term(label, min(100, STEP * contact.entry.loyalty), RULE))
    haggled = Term(msg("Net hits"), STEP * int(values["net-hits"]), RULE)
    return Total.of(Term(msg("A buyer"), BASE_SHARE, RULE)).plus([haggled])
