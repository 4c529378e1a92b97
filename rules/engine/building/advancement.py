"""How a system has a runner change in play: what is earned, bought and sold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.engine.base.fields import Field, Values
from rules.engine.base.terms import Total
from rules.engine.base.text import Label
from rules.engine.building.findings import Finding
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.dice.rolls import Result
from rules.engine.dice.sources import Dice


@dataclass(frozen=True, slots=True)
class Quote:
    karma: Total
    nuyen: Total
    dice: int = 0
    """How many dice the change makes the player roll."""
    notes: tuple[Label, ...] = ()
    findings: tuple[Finding, ...] = ()
    """What is wrong with making the change, as opposed to what is wrong with the build afterwards."""

    @property
    def totals(self) -> tuple[Total, Total]:
        return self.karma, self.nuyen


class Advancement(Protocol):
    def earned(self, build: Build, karma: int) -> Build:
        """The build with whatever else changes when that much karma is earned."""

    def quote(self, sheet: Sheet, after: Build) -> Quote:
        """The price, in play, of becoming `after`."""

    def advance(self, sheet: Sheet, after: Build, source: Dice) -> tuple[Build, Result | None]:
        """`after` with what follows from buying it, and the roll that it called for."""

    def sale_fields(self, sheet: Sheet) -> Sequence[Field]:
        """What a sale asks for, to work out `sale_share`."""

    def sale_share(self, sheet: Sheet, values: Values) -> Total:
        """What a buyer pays, in percent of the list price."""
