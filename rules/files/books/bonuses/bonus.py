"""One bonus of a record, as the reader of its tag gets it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rules.engine.base.formulas import away_from_zero
from rules.engine.base.schema import read_schema
from rules.engine.base.text import Label, book_name, msg, qualified, titled
from rules.engine.content.entries import WIRELESS, Effect
from rules.files.books.bonuses.wording import in_general_words
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.effects.conditions import in_words
from rules.files.chummer.effects.targets import ADDS_TO_ANY, group_of
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node, clipped

_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
# As our catalogue words them, so that both share a switch.
_SENSES = {"visual": "sight", "scent": "smell"}


@dataclass(frozen=True, slots=True)
class Bonus:
    node: Node
    holder: Node
    """The element that lists it, such as `wirelessbonus`."""
    draft: Draft
    only_for: tuple[str, ...] = ()
    """The subjects for which it counts, where it belongs to one choice."""

    @property
    def is_wireless(self) -> bool:
        return self.holder.tag.startswith(WIRELESS)

    @property
    def is_for_a_pair(self) -> bool:
        return self.holder.tag.endswith("pairbonus")

    def values(self, formula: str) -> list[int] | None:
        """One for each rating from 1, or None if the formula needs more than a rating."""
        ratings = range(1, max(1, int(self.draft.fields.get("max_rating", 0))) + 1)
        values = [worked_out(formula, rating) for rating in ratings]
        if None in values:
            return None
        whole = [away_from_zero(value) for value in values if value is not None]
        # Chummer holds each level of a quality as one more copy.
        is_levelled = self.draft.record.section == "qualities/qualities" and "rating" not in formula.lower()
        is_levelled = is_levelled and self.holder.tag != "firstlevelbonus"
        return [value * level for level, value in enumerate(whole, 1)] if is_levelled else whole

    def add(self, target: str, formula: str = "1", *, condition: str = "", **more: Any) -> None:
        """Gives the entry an effect, with this bonus's stacking and situation. `more` are fields of `Effect`."""
        if (values := self.values(formula)) is None:
            self.in_words()
        else:
            self.add_values(target, values, condition=condition, **more)

    def add_values(self, target: str, values: list[int], *, condition: str = "", **more: Any) -> None:
        """As `add`, with a value for each rating."""
        if (situation := self._situation()) is None:
            self.in_words()
        elif any(values):
            words = ", ".join(dict.fromkeys(filter(None, (WIRELESS * self.is_wireless, condition, situation))))
            fields = {"target": target, "condition": clipped(words), "only_for": self.only_for, "pair": self._pair()}
            self.draft.effects.append(read_schema(Effect, fields | self._stacking(target) | _amount(values) | more))

    def switch(self, target: str, condition: str = "") -> None:
        """An effect that is only on or off, once however many tags ask for it."""
        held = ((effect.target, effect.condition, effect.only_for) for effect in self.draft.effects)
        if (target, condition, self.only_for) not in held:
            self.add(target, condition=condition, per_rating=False)

    def by_hand(self, words: Label) -> None:
        """Tells the table what to apply."""
        words = qualified(words, msg("with wireless on") if self.is_wireless else "")
        words = qualified(words, msg("for a pair") if self.is_for_a_pair else "")
        self.draft.by_hand.append(titled(book_name(self.only_for[0]), words) if self.only_for else words)

    def in_words(self) -> None:
        """Leaves it to the table, where its reader has nothing better to say."""
        self.by_hand(in_general_words(self.node))

    def ask(self, subject: str, subjects: Iterable[str] = ()) -> bool:
        """Has the entry taken for a subject of that sort. False if it is already taken for something else."""
        fields, subjects = self.draft.fields, tuple(dict.fromkeys(subjects))
        if fields.get("subject", "text") not in ("", "text"):
            return (fields["subject"], tuple(fields.get("subjects", ()))) == (subject, subjects)
        fields.update(subject=subject, subjects=subjects)
        return True

    def _situation(self) -> str | None:
        """None for a test that only Chummer can read."""
        written = self.node.line("condition") or self.node.element.get("condition", "")
        if (words := in_words(written)) != written:
            return words
        words = _CAPITALISED.sub(lambda word: word[0].lower(), written)
        return _SENSES.get(words, words)

    def _stacking(self, target: str) -> dict[str, object]:
        marks = self.node.element.attrib
        own = next((f"{mark}{marks[mark]}" for mark in ("precedence", "group") if mark in marks), "")
        is_best_only = self.node.tag in ("initiativepass", "initiativedice")
        unique = own or self.holder.element.get("unique", "").lower() or "initiativepass" * is_best_only
        if not target.startswith("attribute:") or not own.startswith("precedence"):
            return {"group": clipped(group_of(unique, target))}
        if own == ADDS_TO_ANY:
            # Alone in a group, it is out of an exclusive bonus's way.
            return {"group": self.draft.record.name}
        return {"group": group_of(own, target), "exclusive": True, "linked": own == "precedence1"}

    def _pair(self) -> str:
        """The same name for all the records that pair with each other."""
        if not self.is_for_a_pair:
            return ""
        others = self.draft.node.all(f"{self.holder.tag.removesuffix('bonus')}include/name")
        return min([self.draft.record.name, *(clipped(other.own_text) for other in others if other.own_text)])


def _amount(values: list[int]) -> dict[str, object]:
    first = values[0]
    if len(set(values)) == 1:
        return {"value": first}
    if all(value == first * rating for rating, value in enumerate(values, 1)):
        return {"value": first, "per_rating": True}
    return {"value": first, "by_rating": values}


BonusReader = Callable[[Bonus, Reading], None]
