"""The qualities of make that implants and drugs come in."""

from typing import Annotated

from pydantic import Field

from rules.engine.base import limits
from rules.engine.base.schema import Schema
from rules.engine.base.stored_words import StoredWords
from rules.engine.base.text import Text, book_name
from rules.engine.content.entries import Effect, Entry, Fraction, Name, Names, Switch

CYBERWARE, BIOWARE = "cyberware", "bioware"
UNGRADED = "none"
"""As an entry's `fixed_grade`: it has no grade, and nothing changes its Essence cost."""
VARIANT = "+"
"""In a key, follows that of the grade which it is a variant of."""


def sort_of(entry: Entry) -> str:
    """What a grade can be made for: a sort of ware, or a kind of possession."""
    if entry.kind != "implant":
        return entry.kind
    return entry.stats.get("ware") or (BIOWARE if BIOWARE in entry.category.casefold() else CYBERWARE)


class Grade(Schema):
    """`essence` and `nuyen` are factors, and `availability` is added."""

    key: Name
    name: Name
    essence: Fraction
    nuyen: Fraction
    availability: int
    only_in_play: Switch = False
    book: Name = ""
    made_for: Names = (CYBERWARE, BIOWARE)
    barred_for: Names = ()
    """The ids of entries that are not made in it, besides those that say so."""
    needs: Name = ""
    """The target of an effect that a runner must have."""
    effects: Annotated[tuple[Effect, ...], Field(max_length=limits.EFFECTS)] = ()
    """Of each implant in it, not counting those inside another."""
    by_hand: Annotated[tuple[StoredWords, ...], Field(max_length=limits.NAMES)] = ()

    @property
    def label(self) -> Text:
        return book_name(self.name)

    @property
    def base(self) -> str:
        return self.key.partition(VARIANT)[0]

    def is_made_for(self, entry: Entry) -> bool:
        return sort_of(entry) in self.made_for and entry.fixed_grade in ("", self.base)

    def is_barred_for(self, entry: Entry) -> bool:
        is_named = self.base in entry.barred_grades or (entry.replaces or entry.id) in self.barred_for
        return is_named or entry.fixed_grade not in ("", self.base)
