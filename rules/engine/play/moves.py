"""What a runner can do that takes several steps, such as an attack or a spell, and what each step asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.core.fields import Field, Value, Values
from rules.core.joint import Joint, Mode
from rules.core.terms import Term
from rules.core.text import Label

PLAIN = "test:plain"
PLAIN_RESISTANCE = "test:plain-resistance"
"""Tests with no attribute or skill of their own: a `Check` gives all their dice. Wounds spare the second."""


@dataclass(frozen=True, slots=True)
class Move:
    key: str
    name: Label
    verb: Label
    detail: Label = ""
    also: tuple["Move", ...] = ()
    """Lesser ones on the same row, such as reloading."""
    gm_only: bool = False


@dataclass(frozen=True, slots=True)
class MoveGroup:
    key: str
    name: Label
    moves: Sequence[Move]
    status: Sequence[Label] = ()
    secrets: Sequence[Label] = ()
    """Status for the GM alone."""
    folded: bool = False
    dangers: Sequence[Label] = ()
    """Status that comes from around the runner, and so cannot be told from its sheet."""


@dataclass(frozen=True, slots=True)
class Check:
    """A step's roll: one of the sheet's tests, with what the situation adds. With no `test`, nothing is rolled."""

    name: Label
    test: str = ""
    options: Values = field(default_factory=dict)
    """Roll options that the step decides, and so does not offer."""
    concerns: tuple[str, ...] = ()
    """What the roll is about. A specialization or a situation of such a name counts without being picked."""
    dice: tuple[Term, ...] = ()
    bar: tuple[Term, ...] = ()
    """In place of the test's own limit or target number."""
    adjustments: tuple[Term, ...] = ()
    """Added to the limit or target number."""
    threshold: int = 0
    """0 if it is judged by a later step."""
    notes: tuple[Label, ...] = ()
    barred: Label = ""

    @property
    def joint(self) -> Joint:
        settings = {**self.options, "threshold": self.threshold}
        return Joint(Mode.STEP, settings, dice=self.dice, bar=self.bar, adjustments=self.adjustments)


@dataclass(frozen=True, slots=True)
class Way:
    """One answer that takes a single tap."""

    label: Label
    values: dict[str, Value] = field(default_factory=dict)
    notation: Label = ""


@dataclass(frozen=True, slots=True)
class Ask:
    name: Label
    check: Callable[[Values], Check]
    """From the values of `fields`."""
    fields: Sequence[Field] = ()
    ways: Sequence[Way] = ()
    """The first is the usual one. With none, that is the defaults of `fields`."""
    reacts: bool = False
    """It is forced on its roller, so an NPC can answer by itself and an empty pool scores nothing."""
    optional: bool = False
