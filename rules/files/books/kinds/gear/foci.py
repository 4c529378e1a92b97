"""A focus of another book is one of the core book's sorts, which only its name tells."""

import re

from rules.files.books.kinds.figures import ratings_of
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.goods.matching import stock_for
from rules.files.chummer.save.node import Node

_VARIANT = re.compile(r", Individualized, (Partial|Complete)$| \([^()]*\)$")
_LESS_KARMA = {"Partial": 1, "Complete": 2}
_AS_THE_SORT = ("category", "subject", "subjects", "fits", "requires")


def read_focus(draft: Draft, reading: Reading) -> None:
    name = draft.record.name
    sort = stock_for(reading.core, Node.of("gear", name=_VARIANT.sub("", name)), "focus")
    sort = sort if sort and sort.kind == "focus" else None
    each = sort.karma[0] // max(1, sort.lowest_rating) if sort and sort.karma else 1
    less = _LESS_KARMA.get(variant[1], 0) if (variant := _VARIANT.search(name)) else 0
    draft.fields["karma"] = [max(0, each * max(1, force) - less) for force in ratings_of(draft)]
    if not sort or draft.record.core:
        return
    draft.fields |= {field: getattr(sort, field) for field in _AS_THE_SORT}
    if not sort.subject and draft.node.all("bonus/selecttradition"):
        draft.fields["subject"] = "text"
    # Ours has effects for which Chummer has no bonus, and stacks them with those of other foci.
    draft.effects += sort.effects
    draft.by_hand += sort.by_hand
    draft.has_read_bonuses = True
