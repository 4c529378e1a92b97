"""Goes through a record's bonuses, and hands each to the reader of its tag."""

from collections.abc import Mapping

from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.reading import Draft, Reading

HOLDERS = ("bonus", "wirelessbonus", "pairbonus", "wirelesspairbonus")
_READERS: Mapping[str, BonusReader] = {}


def has_bonuses(draft: Draft) -> bool:
    return any(draft.node.first(holder).is_filled for holder in HOLDERS)


def read_bonuses(draft: Draft, reading: Reading) -> None:
    for holder in (draft.node.first(name) for name in HOLDERS):
        for node in (node for tag in holder.tags for node in holder.all(tag)):
            if read := _READERS.get(node.tag):
                read(Bonus(node, holder, draft), reading)
            else:
                draft.by_hand.append(node.tag)
