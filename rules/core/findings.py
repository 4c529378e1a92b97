"""What is wrong with a build. Findings never stop a save."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from rules.core.text import Label


class Severity(StrEnum):
    ERROR = "error"
    CONSENT = "consent"
    NOTE = "note"


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    rule: str
    code: str
    message: Label
    remedy: Label
    step: str
    subject: str
    """The field to go to, such as `attribute:CHA`."""
    severity: Severity = Severity.ERROR
    size: int | Decimal = 1
    """How far the rule is broken. A waiver covers this size and no more."""

    @property
    def key(self) -> str:
        return f"{self.rule}/{self.code}/{self.subject}"
