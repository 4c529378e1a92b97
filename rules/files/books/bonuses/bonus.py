"""One bonus of a record, as the reader of its tag gets it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import ROUND_UP
from typing import Any

from rules.engine.base.schema import read_schema
from rules.engine.base.text import Label, msg, qualified, titled
from rules.engine.content.entries import Effect
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.effects.conditions import spaced
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node, clipped


@dataclass(frozen=True, slots=True)
class Bonus:
    node: Node
    holder: Node
    """The element that lists it, such as `wirelessbonus`."""
    draft: Draft
    only_for: tuple[str, ...] = ()
    """The subjects for which it counts, where it belongs to one choice."""

    def values(self, formula: str) -> list[int] | None:
        """One for each rating from 1, or None if the formula needs more than a rating."""
        ratings = range(1, max(1, int(self.draft.fields.get("max_rating", 0))) + 1)
        values = [worked_out(formula, rating) for rating in ratings]
        if None in values:
            return None
        whole = [int(value.to_integral_value(ROUND_UP)) for value in values if value is not None]
        # Chummer holds each level of a quality as one more copy.
        is_levelled = self.draft.record.section == "qualities/qualities" and "rating" not in formula.lower()
        return [value * level for level, value in enumerate(whole, 1)] if is_levelled else whole

    def add(self, target: str, formula: str = "1", *, condition: str = "", **more: Any) -> None:
        """Gives the entry an effect, with this bonus's stacking and situation. `more` are fields of `Effect`."""
        if (values := self.values(formula)) is None:
            self.by_hand(titled(spaced(self.node.tag), formula))
        elif any(values):
            fields = {"target": target, "condition": clipped(condition), "only_for": self.only_for}
            self.draft.effects.append(read_schema(Effect, fields | _amount(values) | more))

    def by_hand(self, words: Label) -> None:
        """Tells the table what to apply."""
        if self.holder.tag.startswith("wireless"):
            words = qualified(words, msg("with wireless on"))
        self.draft.by_hand.append(titled(self.only_for[0], words) if self.only_for else words)

    def ask(self, subject: str, subjects: Iterable[str] = ()) -> bool:
        """Has the entry taken for a subject of that sort. False if it is already taken for something else."""
        fields, subjects = self.draft.fields, tuple(dict.fromkeys(subjects))
        if fields.get("subject", "text") not in ("", "text"):
            return (fields["subject"], tuple(fields.get("subjects", ()))) == (subject, subjects)
        fields.update(subject=subject, subjects=subjects)
        return True


def _amount(values: list[int]) -> dict[str, object]:
    first = values[0]
    if len(set(values)) == 1:
        return {"value": first}
    if all(value == first * rating for rating, value in enumerate(values, 1)):
        return {"value": first, "per_rating": True}
    return {"value": first, "by_rating": values}


BonusReader = Callable[[Bonus, Reading], None]
