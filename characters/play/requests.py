"""What a caller asks to roll. A form or an API builds these, and the operations check them under the lock."""

from dataclasses import dataclass, field

from characters.models import Audience
from rules.engine.base.fields import Answers


@dataclass(frozen=True, slots=True)
class RollRequest:
    test: str = ""
    """The key of one of the runner's tests. Empty for a free roll."""
    answers: Answers = field(default_factory=dict)
    """To `PreparedRoll.fields`, which depend on the sheet and the house rules."""
    audience: Audience | None = None
    """None for the usual one. A roll that joins an open test has that test's."""
    open_test: int | None = None
    """The id of the test that it joins."""
    dice: str = ""
    """The faces of real dice, such as `1 3 6+4`. Empty for the server's dice."""


@dataclass(frozen=True, slots=True)
class MoveRequest:
    """Starts a card, by taking the first step of a move that the sheet offers."""

    move: str
    answers: Answers = field(default_factory=dict)
    """To `PreparedStep.fields`."""
    dice: str = ""


@dataclass(frozen=True, slots=True)
class StepRequest:
    """Takes a step that a card is waiting for."""

    card: int
    step: str
    answers: Answers = field(default_factory=dict)
    """To `PreparedStep.fields`."""
    dice: str = ""
