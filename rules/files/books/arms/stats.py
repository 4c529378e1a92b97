"""Sets the stats of weapons and vehicles."""

import re

from rules.engine.base.text import titled
from rules.files.books.reading import Draft
from rules.files.chummer.save.node import clipped
from rules.sr5_sra.content.possession_kinds import STATS

NOTHING = ("", "0", "-")


def set_stat(draft: Draft, key: str, text: str) -> None:
    """A figure that no rule can read is left to the table."""
    if text in NOTHING:
        return
    if re.fullmatch(STATS[key].pattern or ".*", text):
        draft.stats[key] = clipped(text)
    else:
        draft.by_hand.append(titled(STATS[key].label, text))
