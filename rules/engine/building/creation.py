"""How a system has a runner built: the builder's pages and choices, the prices, and what is not allowed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.engine.base.fields import Field
from rules.engine.base.text import Label
from rules.engine.building.findings import Finding
from rules.engine.building.pricing import Itemized, Pricing
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset
from rules.engine.dice.sources import Dice


@dataclass(frozen=True, slots=True)
class BuilderStep:
    """A page of the builder. Each panel is a template under `characters/`."""

    key: str
    name: Label
    panels: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """A builder decision that is not a rating or a possession, such as a magic path."""

    step: str
    in_grid: bool = False
    """Its options are laid out side by side, with their details."""
    names_a_skill: bool = False
    """Its options depend on the build, so `Creation.choices` gives them."""
    advances: bool = False
    """It is a number that karma raises in play, a step at a time."""
    counts_up_to: int = 0
    """A file may give it numbers up to this, of either sign, each under its key, a dot and a subject."""


class Creation(Protocol):
    steps: Mapping[str, BuilderStep]
    all_choices: Mapping[str, Choice]
    """Every choice that some build can be asked to make."""

    def choices(self, sheet: Sheet, step: str = "") -> Sequence[Choice]:
        """The choices that this build is asked to make, on one step or on all. Each default is its present value."""

    def metatype_table(self, rules: Ruleset) -> Mapping[str, Sequence[tuple[str, Label]]]:
        """For each metatype, its bounds in words by attribute."""

    def follow_change(self, before: Build, after: Build, rules: Ruleset) -> Build:
        """Follows a builder change through, such as moving attributes with a new metatype's minimums."""

    def pricing(self, sheet: Sheet) -> Pricing: ...

    def price_of(self, sheet: Sheet, item: Possession) -> Label: ...

    def itemized(self, sheet: Sheet, item: Possession) -> Itemized | None:
        """Of the possession, or of the one whose price it is a part of. None if it just has a price."""

    def findings(self, sheet: Sheet, pricing: Pricing) -> list[Finding]: ...

    def why_barred(self, sheet: Sheet, entry: Entry) -> Label:
        """Why taking the entry would raise a finding, at its lowest rating; empty if it would not."""

    def from_file(self, build: Build, rules: Ruleset) -> Build:
        """Fills in what a character file may leave unsaid."""

    def entering_play(self, sheet: Sheet, pricing: Pricing, source: Dice) -> tuple[Build, Label]:
        """The draft as it starts play, with its balances, and what was rolled for that."""
