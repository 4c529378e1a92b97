"""What a change to a runner in play costs."""

from dataclasses import dataclass

from rules.core.terms import Total
from rules.core.text import Label


@dataclass(frozen=True, slots=True)
class Quote:
    karma: Total
    nuyen: Total
    dice: int = 0
    """How many dice the change makes the player roll."""
    notes: tuple[Label, ...] = ()

    @property
    def totals(self) -> tuple[Total, Total]:
        return self.karma, self.nuyen
