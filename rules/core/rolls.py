"""A test on its way from the sheet to the log: listed, prepared with its options, then resolved."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from rules.core.fields import Value
from rules.core.terms import Total
from rules.core.text import Label

Tone = Literal["good", "edge", "harm", "plain"]

SPEND = "spend"
"""The key of the roll option that picks a spend."""


@dataclass(frozen=True, slots=True)
class Spend:
    """Points paid from a pool for one action."""

    key: str
    name: Label
    pool: str
    points: int = 1


@dataclass(frozen=True, slots=True)
class Prepared:
    """A test ready to roll. It holds all that resolving it needs, the house rules included."""

    system: str
    key: str
    name: Label
    formula: Label
    pool: Total
    dice: int
    """How many are thrown, which can be fewer than the pool."""
    notation: Label
    """What the button says: `7d ≤3`."""
    parameters: dict[str, Value]
    """The system's own; nothing else reads them."""
    detail: Label = ""
    notes: tuple[Label, ...] = ()
    spend: Spend | None = None
    barred: Label = ""
    barred_field: str = ""


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    hit: bool = False
    bad: bool = False
    """Counts towards a mishap."""
    added: bool = False


@dataclass(frozen=True, slots=True)
class Tag:
    label: Label
    tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Outcome:
    dice: tuple[Die, ...]
    hits: int
    passed: bool
    mishap: str | None
    needed: int
    tags: tuple[Tag, ...] = ()
    notes: tuple[Label, ...] = ()
    extras: dict[str, Value] = field(default_factory=dict)
    """What only this system has, such as the size of a critical success."""

    @property
    def sorted_dice(self) -> list[Die]:
        return sorted(self.dice, key=lambda die: (die.added, not die.hit, die.face))


@dataclass(frozen=True, slots=True)
class Result:
    """A finished roll as it is stored. It reads the same after the rules change."""

    test: Prepared
    outcome: Outcome
    typed: bool = False

    def stored(self) -> dict[str, Any]:
        data: dict[str, Any] = _RESULT.dump_python(self, mode="json", exclude_defaults=True)
        return data

    @staticmethod
    def restored(data: dict[str, Any]) -> "Result":
        return _RESULT.validate_python(data)


_RESULT = TypeAdapter(Result)
