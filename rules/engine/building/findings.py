"""What is wrong with a build. Findings never stop a save."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from rules.engine.base.text import Label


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


def worse_than(findings: Iterable[Finding], earlier: Iterable[Finding]) -> list[Finding]:
    """Those that are new, or have grown."""
    sizes = {finding.key: finding.size for finding in earlier}
    return [finding for finding in findings if finding.key not in sizes or finding.size > sizes[finding.key]]
