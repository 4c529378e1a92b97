"""Tests that take more than one roll: opposed, teamwork, extended, or asked for by the GM."""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.fields import Values
from rules.core.rolls import Result
from rules.core.terms import Term
from rules.core.text import Label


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
    """A step's terms; see `moves.Check`."""

    @property
    def threshold(self) -> int:
        """0 unless the larger test sets one."""
        return int(self.settings.get("threshold", self.mode is Mode.REQUEST))


@dataclass(frozen=True, slots=True)
class Progress:
    reached: int
    needed: int
    time: Label = ""
    """Taken so far."""
    failure: Label = ""
    """Why it can go no further."""

    @property
    def is_reached(self) -> bool:
        return self.reached >= self.needed and not self.failure

    @property
    def is_done(self) -> bool:
        return self.is_reached or bool(self.failure)
