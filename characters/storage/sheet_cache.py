"""What was last worked out for each runner, kept while its build and its rules stay equal. So it cannot be stale."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

from rules.core.build import Build
from rules.core.house_rules import HouseRules
from rules.core.sheet import Sheet
from rules.core.system import System

T = TypeVar("T")
_MOST_RUNNERS = 64


@dataclass(frozen=True, slots=True)
class Workings:
    sheet: Sheet
    _results: dict[str, Any] = field(default_factory=dict)

    def once(self, key: str, work: Callable[[], T]) -> T:
        """`work` must depend on the sheet alone, and nobody may change what it gives."""
        if key not in self._results:
            self._results[key] = work()
        result: T = self._results[key]
        return result


_latest: OrderedDict[int, Workings] = OrderedDict()
_lock = Lock()


def workings_for(character_id: int, system: System, build: Build, rules: HouseRules) -> Workings:
    found = _latest.get(character_id)
    if not (found and found.sheet.build == build and found.sheet.rules == rules):
        found = Workings(system.sheet(build, rules))
    with _lock:
        _latest[character_id] = found
        _latest.move_to_end(character_id)
        if len(_latest) > _MOST_RUNNERS:
            _latest.popitem(last=False)
    return found
