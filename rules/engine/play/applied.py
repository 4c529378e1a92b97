"""One change to a runner, with its place in the runner's history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.character.build import Build
from rules.engine.character.changes import difference


@dataclass(frozen=True, slots=True)
class Applied:
    """What a card's step, a roll's cost or any other event did to a runner."""

    who: int
    amount: int
    changes: list[tuple[str, str, Any, Any]]
    order: int = 0
    at: int = 0
    """The number of the table's last event at the time. `order` sorts the changes that have the same `at`."""
    stands: bool = True
    """False once it has been taken back. It keeps its place in the history, since the GM may restore it."""

    @classmethod
    def between(cls, who: int, before: Build, after: Build, at: int) -> "Applied":
        return cls(who, 0, [(c.section, c.key, c.before, c.after) for c in difference(before, after)], at=at)

    @property
    def moment(self) -> tuple[int, int]:
        return self.at, self.order

    def builds_on(self, other: "Applied") -> bool:
        is_later = self.who == other.who and self.moment > other.moment
        return is_later and any(a[:2] == b[:2] for a in self.changes for b in other.changes)

    def in_place_of(self, old: "Applied") -> "Applied":
        """This change, at `old`'s place in the history.

        It also lists the values that only `old` changed, since nothing else may record what they were before.
        """
        touched = {change[:2] for change in self.changes}
        former = [(section, key, was, was) for section, key, was, _ in old.changes if (section, key) not in touched]
        return replace(self, changes=[*self.changes, *former], order=old.order, at=old.at)


History = Callable[[int, int], Sequence[Applied]]
"""Takes a character's id and an event's number. Gives the changes to that character since shortly before the event."""
