"""Takes back or alters something that was done to a runner, as if it had been so from the start.

The runner's recent changes are played through twice, with the old one and with the new. Only what then differs reaches
the sheet. So a point that was refreshed since is not refunded, and a patient who was stabilized since stays so.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.core import limits
from rules.core.build import Build
from rules.core.changes import Change, applied, difference, section_of, stored
from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.core.sheet import SPILT
from rules.core.system import System
from rules.core.text import msg

_REFILLED = ("spent", "state")
"""A count that is removed from these was reset. In the others it only came down to 0."""


@dataclass(frozen=True, slots=True)
class Applied:
    """What a card's step, a roll's cost or any other event did to a runner."""

    who: int
    amount: int
    changes: list[tuple[str, str, Any, Any]]
    order: int = 0
    at: int = 0
    """The number of the table's last event at the time. `order` tells apart those of one moment."""
    stands: bool = True
    """One that was taken back keeps its place, in case it returns."""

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
        """It remembers the values that only `old` changed, as nothing else may say what they were."""
        touched = {change[:2] for change in self.changes}
        former = [(section, key, was, was) for section, key, was, _ in old.changes if (section, key) not in touched]
        return replace(self, changes=[*self.changes, *former], order=old.order, at=old.at)


History = Callable[[int, int], Sequence[Applied]]
"""All that was done to a character, from somewhat before the event with that number."""


class Timeline:
    def __init__(self, system: System, rules: HouseRules, now: Build, old: Applied, others: Iterable[Applied]) -> None:
        self._system, self._rules, self._now, self._old = system, rules, now, old
        others = sorted(others, key=lambda each: each.moment)
        earlier = [each for each in others if each.moment < old.moment]
        self._later = others[len(earlier) :]
        newest_first = (Change(*change) for each in reversed([*earlier, old, *self._later]) for change in each.changes)
        first_values = {(change.section, change.key): change.reversed() for change in newest_first}
        self.past = self._played(applied(now, first_values.values()), earlier)
        """The runner just before `old`."""

    def with_instead(self, new: Applied) -> Build:
        """The runner now, had `new` been done in place of the old change."""
        if not new.stands:
            self._check_not_bought_again()
        actual, wanted = (self._played(self.past, [first, *self._later]) for first in (self._old, new))
        build = self._now
        for change in difference(actual, wanted):
            now = _value(build, change)
            if now == change.before or change.section == "possessions" or _is_count(now, change):
                build = _with(build, change, _moved(now, change))
        return build

    def _check_not_bought_again(self) -> None:
        """A burnt point was bought back at the price of the lower rating, and a refund would come on top of it."""
        burnt = {key for section, key, _, _ in self._old.changes if section == "attributes"}
        for section, key, before, after in (row for each in self._later if each.stands for row in each.changes):
            if section == "attributes" and key in burnt and (after or 0) > (before or 0):
                name = self._system.sheet(self._now, self._rules).attributes[key].name
                raise RuleError(
                    msg("%(name)s was burnt on that, and has been raised since. Undo that first.", name=name)
                )

    def _played(self, build: Build, done: Iterable[Applied]) -> Build:
        for each in (each for each in done if each.stands):
            changes = [change for row in each.changes if (change := Change(*row)).before != change.after]
            # The build first, since it decides the size of the tracks; the state last, since a wound clears some of it.
            build = _replayed(build, (c for c in changes if c.section not in ("damage", "state")))
            for track, boxes in _hits(changes):
                build = self._system.damaged(self._system.sheet(build, self._rules), track, boxes)
            build = _replayed(build, (c for c in changes if c.section == "state" and c.key != SPILT))
        return build


def _replayed(build: Build, changes: Iterable[Change]) -> Build:
    for change in changes:
        is_reset = change.after is None and change.section in _REFILLED
        build = _with(build, change, None if is_reset else _moved(_value(build, change), change))
    return build


def _hits(changes: Sequence[Change]) -> list[tuple[str, int]]:
    """The boxes as they were dealt or healed. Whether stun overflows depends on what came before."""
    moved = {c.key: (c.after or 0) - (c.before or 0) for c in changes if c.section == "damage" or c.key == SPILT}
    if moved.get(SPILT, 0) > 0:
        return [("stun", moved.get("stun", 0) + moved[SPILT])]
    return [(track, moved[track]) for track in ("physical", "stun") if moved.get(track)]


def _value(build: Build, change: Change) -> Any:
    return stored(section_of(build, change.section).get(change.key))


def _with(build: Build, change: Change, value: Any) -> Build:
    return applied(build, [replace(change, after=value)])


def _is_count(now: Any, change: Change) -> bool:
    return all(value is None or type(value) is int for value in (now, change.before, change.after))


def _moved(now: Any, change: Change) -> Any:
    """What the change makes of a value that may not be the one that it started from."""
    if now == change.before:
        return change.after
    if change.section == "possessions":
        return _moved_possession(now, change.before, change.after)
    if not _is_count(now, change):
        return change.after
    count = max(0, (now or 0) + (change.after or 0) - (change.before or 0))
    return count if change.section == "attributes" else count or None


def _moved_possession(now: Any, before: Any, after: Any) -> Any:
    if not before or not now:
        return None if before else after
    had, left, has = (item.get("quantity", 1) if item else 0 for item in (before, after, now))
    is_used_singly = before["entry"]["kind"] == "ammunition" or before["entry"].get("consumable") or had == 1
    if has + left - had <= 0 or not (after or is_used_singly):
        return None
    item = dict(now)
    for key in (before.keys() | after.keys()) if after else ():
        if before.get(key) != after.get(key):
            item[key] = after.get(key)
    if after and before.get("turns") and after.get("turns"):
        item["turns"] = now.get("turns", 0) + after["turns"] - before["turns"]
        if item["turns"] <= 0:
            return None
    item["quantity"] = min(has + left - had, limits.QUANTITY)
    return {key: value for key, value in item.items() if value is not None}
