"""Tests that take more than one roll: opposed, teamwork, extended, or asked for by the GM."""

from dataclasses import dataclass
from enum import StrEnum

from rules.engine.base.fields import Values
from rules.engine.base.terms import Term
from rules.engine.base.text import Label
from rules.engine.dice.rolls import Result


class Mode(StrEnum):
    REQUEST = "request"
    OPPOSED = "opposed"
    TEAM = "team"
    EXTENDED = "extended"
    STEP = "step"
    """One roll of a card."""


@dataclass(frozen=True, slots=True)
class Joint:
    """What a roll needs to know of the larger test that it is part of."""

    mode: Mode
    settings: Values
    """The values of the system's `joint_fields` for this mode."""
    earlier: tuple[tuple[str, Result], ...] = ()
    """The rolls so far, each with the name of who made it."""
    leads: bool = False
    dice: tuple[Term, ...] = ()
    bar: tuple[Term, ...] = ()
    adjustments: tuple[Term, ...] = ()
    """The terms of a card's step. See `RollSpec`."""

    @property
    def threshold(self) -> int:
        """The threshold that the larger test sets, or 0."""
        return int(self.settings.get("threshold", self.mode is Mode.REQUEST))


@dataclass(frozen=True, slots=True)
class Progress:
    reached: int
    needed: int
    time: Label = ""
    """The time taken so far."""
    failure: Label = ""
    """Why it can go no further."""

    @property
    def is_reached(self) -> bool:
        return self.reached >= self.needed and not self.failure

    @property
    def is_done(self) -> bool:
        return self.is_reached or bool(self.failure)
