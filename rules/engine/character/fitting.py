"""Which hosts a part can go in.

`Entry.fits` names them, and `Entry.fits_if` narrows that by what a host is like. Each of its clauses must hold, and
`a|b` holds if either test does. A test reads `conceal<=0`, `ammo~(c)` (contains) or `name=Uzi IV`, and a leading `!`
denies it. `with=` asks for another part on the same host, by id or category. `Entry.holds_if` has such clauses about
the part.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import quoted
from rules.engine.base.text import msg
from rules.engine.content.entries import Entry

BESIDE, EITHER, NOT = "with", "|", "!"
_FIELDS = ("kind", "name", "category", "skill", "specialization", "damage")
_TEST = re.compile(r"(!?)(\w+)(=|~|<=|>=)(.*)")
_NUMBER = re.compile(r"[+-]?\d{1,9}")


@dataclass(frozen=True, slots=True)
class Test:
    is_denied: bool
    key: str
    operator: str
    value: str

    def holds(self, host: Entry, beside: Collection[Entry] | None) -> bool:
        if self.key == BESIDE:
            return beside is None or any(self.value in names_as_host(part) for part in beside) != self.is_denied
        return self._compares(_figure(host, self.key).casefold()) != self.is_denied

    def _compares(self, figure: str) -> bool:
        if self.operator == "=":
            return figure == self.value
        if self.operator == "~":
            return self.value in figure
        excess = _number(figure) - _number(self.value)
        return excess <= 0 if self.operator == "<=" else excess >= 0


def _figure(host: Entry, key: str) -> str:
    if key == "id":
        return host.replaces or host.id
    if key == "mounts":
        return " ".join(host.mounts)
    return str(getattr(host, key)) if key in _FIELDS else host.stats.get(key, "")


def _number(text: str) -> int:
    found = _NUMBER.match(text)
    return int(found[0]) if found else 0


@lru_cache(maxsize=1024)
def tests_in(clause: str) -> tuple[Test, ...]:
    found = [_TEST.fullmatch(text) for text in clause.casefold().split(EITHER)]
    if None in found:
        raise RuleError(msg("Write “%(clause)s” like this: conceal<=0|ammo~(c).", clause=quoted(clause)))
    return tuple(Test(bool(each[1]), each[2], each[3], each[4]) for each in found if each)


def holds_of(clause: str, host: Entry, beside: Collection[Entry] | None = None) -> bool:
    """Without `beside`, the host's other parts are taken to be as the clause wants them."""
    return any(test.holds(host, beside) for test in tests_in(clause))


def names_as_host(host: Entry) -> set[str]:
    return {host.kind, host.category.casefold(), host.id, host.replaces, *map(str.casefold, host.counts_as)}


def racks_of(host: Entry) -> list[Entry]:
    """Of the host and its built-in parts, those that say what the host holds. One with capacity is a host itself."""
    return [entry for entry in (host, *host.includes) if entry.holds and (entry is host or not entry.capacity)]


def _admits(host: Entry, part: Entry) -> bool:
    return all(holds_of(clause, part) for clause in host.holds_if)


def fits(part: Entry, host: Entry) -> bool:
    if part.fits and not names_as_host(host).isdisjoint(map(str.casefold, part.fits)):
        return all(holds_of(clause, host) for clause in part.fits_if) and _admits(host, part)
    return any(
        not names_as_host(part).isdisjoint(map(str.casefold, rack.holds)) and _admits(rack, part)
        for rack in racks_of(host)
    )


def unmet_beside(part: Entry, host: Entry, beside: Collection[Entry]) -> list[Test]:
    """The tests of other parts in the first clause that fails for want of them, or because of them."""
    failed = (clause for clause in part.fits_if if holds_of(clause, host) and not holds_of(clause, host, beside))
    return [test for test in tests_in(clause) if test.key == BESIDE] if (clause := next(failed, "")) else []
