"""Tries a record's tests of its host, such as `weapondetails`, against the record of a host."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.files.chummer.save.node import Node, as_number

HOST_TESTS = ("weapondetails", "geardetails", "vehicledetails", "parentdetails")
_DEEPEST = 8
_COMPARISONS = {
    "greaterthan": operator.gt,
    "greaterthanequals": operator.ge,
    "lessthan": operator.lt,
    "lessthanequals": operator.le,
}


def tests_host(part: Node) -> bool:
    return any(_tests(part, "required")) or any(_tests(part, "forbidden"))


@dataclass(frozen=True, slots=True)
class Fitting:
    """A part, equal to all that ask the same of a host, so that the hosts are tried once for them all."""

    category: str
    tests: tuple[tuple[object, ...], ...]
    part: Node = field(compare=False)

    @classmethod
    def of(cls, part: Node) -> "Fitting":
        tests = tuple(
            (holder, each.tag, (each.text or "").strip(), len(each), *each.items())
            for holder in ("required", "forbidden")
            for test in _tests(part, holder)
            for each in test.element.iter()
        )
        return cls(part.line("category"), tests, part)


def accepts(part: Node, host: Node | None) -> bool:
    """Whether the part may go in that host, or with None, stand alone."""
    required, forbidden = _tests(part, "required"), _tests(part, "forbidden")
    return all(passes(test, host) for test in required) and not any(passes(test, host) for test in forbidden)


def _tests(part: Node, holder: str) -> Iterator[Node]:
    return (test for tag in HOST_TESTS for test in part.all(f"{holder}/{tag}"))


def passes(test: Node, host: Node | None, depth: int = 0) -> bool:
    """Whether the host meets what is listed in `test`: any of it in an `OR`, and otherwise all."""
    met = (_meets(each, host, depth) for tag in test.tags for each in test.all(tag))
    return depth < _DEEPEST and (any(met) if test.tag == "or" else all(met))


def _meets(test: Node, host: Node | None, depth: int) -> bool:
    is_inverted = "NOT" in test.element.attrib
    if test.tag in ("or", "and"):
        return passes(test, host, depth + 1) != is_inverted
    if test.tag == "none":
        return (host is None) != is_inverted
    if host is None:
        return False
    found, operation = host.all(test.tag), test.element.get("operation", "").lower()
    if operation == "exists":
        return bool(found) != is_inverted
    if test.is_filled:
        return any(passes(test, each, depth + 1) for each in found) != is_inverted
    return any(_compares(operation, each.own_text, test.own_text) for each in found) != is_inverted


def _compares(operation: str, held: str, wanted: str) -> bool:
    if compare := _COMPARISONS.get(operation):
        left, right = as_number(held), as_number(wanted)
        return left is not None and right is not None and bool(compare(left, right))
    held, wanted = held.casefold(), wanted.casefold()
    return wanted in held if operation in ("contains", "like") else held == wanted
