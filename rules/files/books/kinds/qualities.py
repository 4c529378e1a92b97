"""Qualities."""

from rules.engine.base import limits
from rules.engine.base.text import msg
from rules.files.books.conditions import QUALITIES, TALENT_QUALITIES, requirement_of
from rules.files.books.kinds.magic.talents import read_talent
from rules.files.books.reading import Draft, Reading, Section


def _read(draft: Draft, reading: Reading) -> None:
    node, fields = draft.node, draft.fields
    karma = node.whole("karma", -1000, 1000) if node.flag("contributetobp", default=True) else 0
    levels = node.whole("limit", 0, limits.RATING) if node.text("limit").isdecimal() and not node.has("nolevels") else 1
    fields.update(
        category=node.line("category"),
        karma=[karma * level for level in range(1, max(1, levels) + 1)],
        max_rating=levels if levels > 1 else 0,
        outside_cap=not node.flag("contributetolimit", default=True),
        same_in_play=not node.flag("doublecareer", default=True),
        metagenic=node.flag("metagenic"),
        mastery=node.flag("canbuywithspellpoints"),
    )
    if node.word("name") in TALENT_QUALITIES:
        fields["hidden"] = True
    else:
        read_talent(draft, reading)
    if (discount := node.first("costdiscount")).is_filled:
        # Chummer changes the size of the price, whichever way that goes.
        sign = -1 if node.word("category") == "negative" else 1
        fields.update(karma_if=requirement_of(discount, reading), karma_change=sign * discount.whole("value"))
    if not node.flag("implemented", default=True):
        draft.by_hand.append(msg("its rule as the book gives it, since the data has only part of it"))
    if node.flag("stagedpurchase"):
        words = msg("in play it can be paid for in stages: the GM gives it, and its karma goes in the ledger as earned")
        draft.by_hand.append(words)
    if node.has("refundkarmaonremove"):
        draft.by_hand.append(msg("its karma comes back when it is given up"))


SECTIONS = (Section(QUALITIES, "quality", _read),)
