"""Every number is a total of named terms, so it cannot differ from its explanation."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from rules.engine.base.text import Label


@dataclass(frozen=True, slots=True)
class Term:
    label: Label
    value: int | Decimal
    source: str = ""
    """The id of the rule behind it."""
    house_rule: str = ""
    """The key of the setting that changed it."""
    ignored: Label = ""
    """Why it does not count. A beaten bonus stays listed."""


@dataclass(frozen=True, slots=True)
class Total:
    terms: tuple[Term, ...] = ()

    @classmethod
    def of(cls, *terms: Term) -> "Total":
        return cls(terms)

    @property
    def amount(self) -> int | Decimal:
        return sum(term.value for term in self.terms if not term.ignored)

    @property
    def value(self) -> int:
        return int(self.amount)

    def plus(self, terms: Iterable[Term]) -> "Total":
        """Adds the terms that say something: a zero is left out."""
        return Total((*self.terms, *(term for term in terms if term.value)))

    def at_most(self, cap: int, label: Label, source: str = "") -> "Total":
        return self.plus([Term(label, min(0, cap - self.amount), source)])

    def at_least(self, floor: int, label: Label, source: str = "") -> "Total":
        return self.plus([Term(label, max(0, floor - self.amount), source)])
