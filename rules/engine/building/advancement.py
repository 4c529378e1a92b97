"""What a change to a runner in play costs."""

from dataclasses import dataclass

from rules.core.findings import Finding
from rules.core.terms import Total
from rules.core.text import Label


@dataclass(frozen=True, slots=True)
class Quote:
    karma: Total
    nuyen: Total
    dice: int = 0
    """How many dice the change makes the player roll."""
    notes: tuple[Label, ...] = ()
    findings: tuple[Finding, ...] = ()
    """What is wrong with the step itself, though not with where it leads."""

    @property
    def totals(self) -> tuple[Total, Total]:
        return self.karma, self.nuyen
