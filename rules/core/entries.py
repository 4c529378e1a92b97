"""Things a character can own. Built-in and hand-made entries share this one schema."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, Field

from rules.core import limits
from rules.core.schema import Schema, decimal, switch, whole, words
from rules.core.text import Label, Text, qualified, rated

T = TypeVar("T", int, Decimal)

Name = Annotated[str, words(limits.NAME)]
Key = Annotated[str, words(4 * limits.NAME)]
Note = Annotated[str, words(limits.NOTE, lines=True)]
Rating = Annotated[int, whole(0, limits.RATING)]
Switch = Annotated[bool, switch()]

# A figure is one value, or a list with one value for each rating.
_BY_RATING = BeforeValidator(lambda raw: raw if isinstance(raw, list | tuple) else [raw])
Wholes = Annotated[tuple[Annotated[int, whole(-1000, 1000)], ...], _BY_RATING]
Fractions = Annotated[tuple[Annotated[Decimal, decimal(0, 100, 4)], ...], _BY_RATING]
Prices = Annotated[tuple[Annotated[Decimal, decimal(0, limits.NUYEN, 2)], ...], _BY_RATING]

SUBJECT = "*"
"""In an effect's target, stands for the skill or attribute picked when the entry is taken."""


class Effect(Schema):
    target: Key
    value: Annotated[int, whole(-100, 100)]
    per_rating: Switch = False
    group: Name = ""
    """Of the bonuses in one group, only the best counts."""
    condition: Name = ""
    """A situation in words. It becomes a switch in the roll options."""


class Entry(Schema):
    id: Name = ""
    """Set on built-in entries only."""
    kind: Name
    name: Name
    karma: Wholes = ()
    nuyen: Prices = ()
    essence: Fractions = ()
    power_points: Fractions = ()
    availability: Wholes = ()
    max_rating: Rating = 0
    subject: Literal["", "skill", "attribute"] = ""
    effects: Annotated[tuple[Effect, ...], Field(max_length=limits.EFFECTS)] = ()
    skill: Key = ""
    specialization: Name = ""
    damage: Name = ""
    connection: Rating = 0
    loyalty: Rating = 0
    book: Name = ""
    page: Annotated[int, whole(0, 9999)] = 0

    @property
    def label(self) -> Label:
        return Text(self.name) if self.id else self.name


class Possession(Schema):
    """An owned thing. It keeps a copy of its entry, so a catalogue change never breaks it."""

    entry: Entry
    rating: Rating = 0
    quantity: Annotated[int, whole(1, limits.QUANTITY)] = 1
    subject: Key = ""
    subject_name: Key = ""
    active: Switch = True
    once: Switch = False
    """Gone after the first roll that it changes."""
    notes: Note = ""

    @property
    def label(self) -> Label:
        name = qualified(self.entry.label, Text(self.subject_name) if self.subject_name else "")
        return rated(name, self.rating) if self.rating else name

    def _at_rating(self, figures: Sequence[T], nothing: T) -> T:
        return figures[min(max(self.rating, 1), len(figures)) - 1] if figures else nothing

    @property
    def karma(self) -> int:
        return self._at_rating(self.entry.karma, 0) * self.quantity

    @property
    def nuyen(self) -> Decimal:
        return self._at_rating(self.entry.nuyen, Decimal(0)) * self.quantity

    @property
    def essence(self) -> Decimal:
        return self._at_rating(self.entry.essence, Decimal(0)) * self.quantity

    @property
    def power_points(self) -> Decimal:
        return self._at_rating(self.entry.power_points, Decimal(0)) * self.quantity

    @property
    def availability(self) -> int:
        return self._at_rating(self.entry.availability, 0)


@dataclass(frozen=True, slots=True)
class Kind:
    """A sort of possession, with the fields that its form offers and the pages that list it."""

    key: str
    name: Label
    heading: Label
    add_label: Label
    fields: tuple[str, ...]
    step: str
    tab: str
    switchable: bool = False
    temporary: bool = False
    """Costs nothing, and comes and goes in play."""
    usual_effect: Effect | None = None
    """What a new hand-made entry starts with."""
