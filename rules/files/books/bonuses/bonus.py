"""One bonus of a record, as the reader of its tag gets it."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.content.entries import Effect
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node


@dataclass(frozen=True, slots=True)
class Bonus:
    node: Node
    holder: Node
    """The element that lists it, such as `wirelessbonus`."""
    draft: Draft

    def add(self, target: str, formula: str = "1", *, condition: str = "") -> None:
        """Gives the entry an effect, with this bonus's stacking and situation. The formula may go by the rating."""
        if (value := worked_out(formula, 1)) is None:
            self.draft.by_hand.append(self.node.tag)
            return
        per_rating = "rating" in formula.lower()
        self.draft.effects.append(Effect(target=target, value=int(value), per_rating=per_rating, condition=condition))


BonusReader = Callable[[Bonus, Reading], None]
