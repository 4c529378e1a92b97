"""Goes through a record's bonuses, and hands each to the reader of its tag."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from rules.files.books.bonuses import tags
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.node import Node

HOLDERS = ("bonus", "wirelessbonus", "pairbonus", "wirelesspairbonus")


@cache
def readers() -> Mapping[str, BonusReader]:
    modules = (import_module(f"{tags.__name__}.{module.name}") for module in iter_modules(tags.__path__))
    return {tag: read for module in modules for tag, read in module.READERS.items()}


def has_bonuses(draft: Draft) -> bool:
    return any(draft.node.first(holder).is_filled for holder in HOLDERS)


def read_bonuses(draft: Draft, reading: Reading) -> None:
    for name in HOLDERS:
        read_holder(draft.node.first(name), draft, reading)


def read_holder(holder: Node, draft: Draft, reading: Reading, only_for: tuple[str, ...] = ()) -> None:
    """Reads one list of bonuses. `only_for` ties them to some of the entry's subjects."""
    for node in (node for tag in holder.tags for node in holder.all(tag)):
        bonus = Bonus(node, holder, draft, only_for)
        if read := readers().get(node.tag):
            read(bonus, reading)
        else:
            bonus.by_hand(node.tag)
