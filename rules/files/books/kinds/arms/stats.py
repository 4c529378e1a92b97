"""Sets the stats and effects that a record holds among its figures, rather than as bonuses."""

import re
from typing import Any

from rules.engine.base.text import titled
from rules.files.books.bonuses.bonus import Bonus
from rules.files.books.reading import Draft
from rules.files.chummer.save.node import Node, clipped
from rules.sr5_sra.content.possession_kinds import STATS

_NOTHING = ("", "0", "-")


def set_stat(draft: Draft, key: str, text: str) -> None:
    """A figure that no rule can read is left to the table."""
    if text in _NOTHING:
        return
    if re.fullmatch(STATS[key].pattern or ".*", text):
        draft.stats[key] = clipped(text)
    else:
        draft.by_hand.append(titled(STATS[key].label, text))


def add_effect(draft: Draft, target: str, formula: str, **more: Any) -> None:
    if formula not in _NOTHING:
        Bonus(Node.of(target.rpartition(":")[2]), Node.of("bonus"), draft).add(target, formula, **more)
