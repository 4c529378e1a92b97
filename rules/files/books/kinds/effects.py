"""Effects that a record holds among its figures, rather than as bonuses."""

from typing import Any

from rules.files.books.arms.stats import NOTHING
from rules.files.books.bonuses.bonus import Bonus
from rules.files.books.reading import Draft
from rules.files.chummer.save.node import Node


def add_effect(draft: Draft, target: str, formula: str, **more: Any) -> None:
    if formula not in NOTHING:
        Bonus(Node.of(target.rpartition(":")[2]), Node.of("bonus"), draft).add(target, formula, **more)
