"""A request to change a number, by typing it or by stepping it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A typed value replaces the current one. A step applies to whatever it is by now."""

    amount: int
    relative: bool = False

    def applied_to(self, current: int, highest: int) -> int:
        return max(0, min(highest, current + self.amount if self.relative else self.amount))
