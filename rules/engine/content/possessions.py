"""An entry as a character owns it."""

import re
from collections.abc import Sequence
from decimal import Decimal
from math import ceil
from typing import Annotated, TypeVar

from rules.engine.base import limits
from rules.engine.base.schema import Schema, whole
from rules.engine.base.text import Label, book_name, joined, msg, qualified, rated
from rules.engine.content.details.rating_meanings import MEANINGS, RATED_IN, Meaning
from rules.engine.content.details.tenancy import Tenancy
from rules.engine.content.entries import PICKS, Entry, Key, Name, Note, Price, Rating, Switch, picks_in
from rules.engine.content.grades import Grade

T = TypeVar("T", int, Decimal)
POWER_AND_SUBJECT = ": "
"""Separates a power's name from its own subject, in the subject of a focus."""
_NOTHING, _CENT = Decimal(0), Decimal("0.01")
_PLUS, _DIVIDED = re.compile(r"\(Rating\+(\d+)\)"), re.compile(r"\(Rating/([1-9])\)")


class Possession(Schema):
    """It keeps a copy of its entry and grade, so a catalogue change never breaks it."""

    entry: Entry
    rating: Rating = 0
    quantity: Annotated[int, whole(1, limits.QUANTITY)] = 1
    grade: Grade | None = None
    host: Key = ""
    """The key of the possession that it is in."""
    socket: Key = ""
    """If it is in a built-in part of that host, what the part's key adds to the host's, such as `~p2`."""
    price: Price | None = None
    """In place of the entry's, where that is open."""
    figures: dict[str, Decimal] = {}
    """Those that go by its host or its parts, as they are where it is now."""
    tenancy: Tenancy = Tenancy()
    subject: Key = ""
    subject_name: Key = ""
    active: Switch = True
    wireless: Switch = False
    bonded: Switch = True
    """Off, its karma is not paid and its effects do not count."""
    once: Switch = False
    """Gone after the first roll that it changes."""
    turns: Annotated[int, whole(0, 1000)] = 0
    """How many more turns of a fight it lasts, this one included; 0 for no end."""
    waits: Switch = False
    """It starts with the next turn."""
    link: Name = ""
    """Shared by the effects that one card left."""
    sustained: Switch = False
    """Removing it ends all that it is linked to."""
    notes: Note = ""

    @property
    def label(self) -> Label:
        entry = self.entry
        meaning = self.rating_meaning if self.rating and entry.stats else None
        measures = [meaning.amount(self.rating)] if meaning and meaning.amount else []
        name = rated(entry.label, self.rating) if self.rating and not measures else entry.label
        if self.rating and entry.kind == "spell" and entry.name[-1:].isdecimal():
            # Or the two numbers would run together, as in “Increase Reflexes +2 1”.
            name = qualified(entry.label, rated(msg("Force"), self.rating))
        if not (self.subject_name or self.grade or measures):
            return name
        subject = self.subject_name if entry.subject == "text" else book_name(self.subject_name)
        if entry.subject == "power":
            subject = joined(map(book_name, self.subject_name.split(POWER_AND_SUBJECT)))
        elif entry.subject == PICKS:
            subject = joined(map(book_name, picks_in(self.subject)))
        details = [*([subject] if self.subject_name else []), *([self.grade.label] if self.grade else [])]
        return qualified(name, joined([*measures, *details]))

    @property
    def rating_meaning(self) -> Meaning | None:
        return MEANINGS.get(self.entry.stats.get(RATED_IN, ""))

    def _at_rating(self, figures: Sequence[T], nothing: T) -> T:
        return figures[min(max(self.rating - self.entry.min_rating, 0), len(figures) - 1)] if figures else nothing

    @property
    def holder(self) -> str:
        """The key of what it is directly in, which may be built in."""
        return self.host and self.host + self.socket

    @property
    def counted_label(self) -> Label:
        return msg("%(name)s ×%(count)s", name=self.label, count=self.quantity) if self.quantity > 1 else self.label

    def adds_to(self, target: str) -> int:
        """The sum of its own effects on that target, with no regard to stacking or situations."""
        return sum(effect.value_at(self.rating) for effect in self.entry.effects if effect.target == target)

    def figure(self, text: str) -> str:
        """One of the entry's written figures, at this rating. A quotient rounds up."""
        text = _PLUS.sub(lambda match: str(self.rating + int(match[1])), text)
        text = _DIVIDED.sub(lambda match: str(ceil(self.rating / int(match[1]))), text)
        return text.replace("Rating", str(self.rating))

    @property
    def is_usable(self) -> bool:
        """Whether one can be used up. A drug's component goes with its drug."""
        return self.entry.consumable and not self.entry.needs_host

    @property
    def period(self) -> str:
        """What a lifestyle's quantity counts."""
        return self.tenancy.period or self.entry.stats.get("period", "month")

    @property
    def karma(self) -> int:
        each = self._at_rating(self.entry.karma, 0) + self.entry.karma_for.get(self.subject, 0)
        return each * self.quantity if self.bonded else 0

    @property
    def list_price(self) -> Decimal:
        """Of one pack, before its grade."""
        if self.price is not None:
            return self.price
        return self.figures["nuyen"] if "nuyen" in self.figures else self._at_rating(self.entry.nuyen, _NOTHING)

    @property
    def ratings(self) -> range:
        """Those that it can have where it is."""
        lowest = max(self.entry.lowest_rating, int(self.figures.get("min_rating", 0)))
        return range(lowest, min(self.entry.max_rating, int(self.figures.get("max_rating", limits.RATING))) + 1)

    @property
    def nuyen(self) -> Decimal:
        price = self.list_price * self.quantity
        if self.grade or self.entry.pack > 1:
            return (price * (self.grade.nuyen if self.grade else 1) / self.entry.pack).quantize(_CENT)
        return price

    @property
    def essence(self) -> Decimal:
        if not self.entry.essence or (self.host and self.entry.takes and not self.entry.adds_essence):
            return _NOTHING
        each = self.figures.get("essence", self._at_rating(self.entry.essence, _NOTHING))
        return each * (self.grade.essence if self.grade else 1) * self.quantity

    @property
    def power_points(self) -> Decimal:
        return self._at_rating(self.entry.power_points, _NOTHING) * self.quantity

    @property
    def availability(self) -> int:
        graded = self.grade.availability if self.grade and not self.entry.adds_availability else 0
        return max(0, int(self.figures.get("availability", self._at_rating(self.entry.availability, 0))) + graded)

    @property
    def capacity(self) -> Decimal:
        return self._at_rating(self.entry.capacity, _NOTHING)

    @property
    def takes(self) -> Decimal:
        if not self.host:
            return _NOTHING
        return self.figures.get("takes", self._at_rating(self.entry.takes, _NOTHING)) * self.quantity
