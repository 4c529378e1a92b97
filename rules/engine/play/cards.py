"""A card is a move under way or done. It holds what was answered, and its lines are worked out from that."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from rules.core.fields import Value
from rules.core.moves import Way
from rules.core.rolls import Tone
from rules.core.terms import Total
from rules.core.text import Label
from rules.core.timeline import Applied

NOBODY = 0
"""The party of a roll that no sheet makes, such as a summoned spirit's."""


@dataclass(frozen=True, slots=True)
class Line:
    key: str
    kind: Literal["party", "roll", "number", "note", "effect", "ask"]
    label: Label = ""
    who: int = NOBODY
    """Whose sheet it comes from, or acts on."""
    value: int = 0
    text: Label = ""
    """How to write the value, where the bare number is not enough."""
    total: Total = field(default_factory=Total)
    options: tuple[Label, ...] = ()
    """If the value picks one of these."""
    corrected: bool = False
    undone: bool = False
    tone: Tone = "plain"
    secret: bool = False
    """For the GM alone."""
    ways: tuple[Way, ...] = ()
    optional: bool = False
    """A step that holds nothing up, or a note that only says that one is awaited."""

    @property
    def waits(self) -> bool:
        return self.kind == "ask" or self.optional


@dataclass(slots=True)
class CardState:
    move: str
    actor: int
    token: str = ""
    """Keeps what it leaves on sheets apart from what other cards do."""
    version: int = 1
    """Of the procedure that it was begun with."""
    house_rules: dict[str, Value] = field(default_factory=dict)
    """As they were when it was begun. It is always played under them."""
    title: Label = ""
    answers: dict[str, dict[str, Value]] = field(default_factory=dict)
    kept: dict[str, Any] = field(default_factory=dict)
    """Figures read from sheets, as they were when first needed."""
    corrections: dict[str, int] = field(default_factory=dict)
    undone: list[str] = field(default_factory=list)
    applied: dict[str, Applied] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    is_void: bool = False
    """Nothing of it stands, and its lines are as they last were."""

    @property
    def procedure(self) -> str:
        return self.move.partition(":")[0]

    @property
    def awaited(self) -> list[Line]:
        return [line for line in self.lines if line.kind == "ask" and not line.optional]

    @property
    def standing(self) -> dict[str, Applied]:
        return {key: each for key, each in self.applied.items() if each.stands}

    def stored(self) -> dict[str, Any]:
        data: dict[str, Any] = _STATE.dump_python(self, mode="json", exclude_defaults=True)
        return data

    @staticmethod
    def restored(data: dict[str, Any]) -> "CardState":
        return _STATE.validate_python(data)


_STATE = TypeAdapter(CardState)
