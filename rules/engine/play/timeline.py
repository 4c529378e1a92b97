"""Takes back or alters something that was done to a runner, as if it had been so from the start.

The runner's recent changes are played through twice, with the old one and with the new. Only what then differs reaches
the sheet. So a point that was refreshed since is not refunded, and a patient who was stabilized since stays so.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.engine.character.build import Build
from rules.engine.character.changes import Change, applied, difference, section_of, stored
from rules.engine.character.sheet import SPILT
from rules.engine.character.state import CountKey, StateKeys
from rules.engine.content.ruleset import Ruleset
from rules.engine.play.applied import Applied
from rules.engine.play.play_rules import PlayRules

_REFILLED = ("spent", "state")
"""In these sections, removing a count resets it. In the others, it means that the count was lowered to 0."""


class Timeline:
    def __init__(self, system: PlayRules, rules: Ruleset, now: Build, old: Applied, others: Iterable[Applied]) -> None:
        self._system, self._rules, self._now, self._old = system, rules, now, old
        self._keys = system.fighting.state_keys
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
            if now == change.before or change.section == "possessions" or _is_count(self._keys, now, change):
                build = _with(build, change, _moved(self._keys, now, change))
        return build

    def _check_not_bought_again(self) -> None:
        """Refuses to give back a burnt point that has been bought again since, which would give it twice."""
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
            build = _replayed(self._keys, build, (c for c in changes if c.section not in ("damage", "state")))
            for track, boxes in _hits(changes):
                build = self._system.damaged(self._system.sheet(build, self._rules), track, boxes)
            build = _replayed(self._keys, build, (c for c in changes if c.section == "state" and c.key != SPILT.name))
        return build


def _replayed(keys: StateKeys, build: Build, changes: Iterable[Change]) -> Build:
    for change in changes:
        is_reset = change.after is None and change.section in _REFILLED
        build = _with(build, change, None if is_reset else _moved(keys, _value(build, change), change))
    return build


def _hits(changes: Sequence[Change]) -> list[tuple[str, int]]:
    """The boxes as they were dealt or healed. Whether stun overflows depends on what came before."""
    moved = {c.key: (c.after or 0) - (c.before or 0) for c in changes if c.section == "damage" or c.key == SPILT.name}
    if moved.get(SPILT.name, 0) > 0:
        return [("stun", moved.get("stun", 0) + moved[SPILT.name])]
    return [(track, moved[track]) for track in ("physical", "stun") if moved.get(track)]


def _value(build: Build, change: Change) -> Any:
    return stored(section_of(build, change.section).get(change.key))


def _with(build: Build, change: Change, value: Any) -> Build:
    return applied(build, [replace(change, after=value)])


def _is_count(keys: StateKeys, now: Any, change: Change) -> bool:
    """Whether changes to the value add up. Those to an id or a distance do not."""
    if change.section == "state" and not isinstance(keys.find(change.key), CountKey):
        return False
    return all(value is None or type(value) is int for value in (now, change.before, change.after))


def _moved(keys: StateKeys, now: Any, change: Change) -> Any:
    """Applies a change to `now`, which may differ from the value that the change first applied to."""
    if now == change.before:
        return change.after
    if change.section == "possessions":
        return _moved_possession(now, change.before, change.after)
    if not _is_count(keys, now, change):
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
