"""Turns a part's tests of its host, and of the other parts on it, into `Entry.fits_if`."""

from collections.abc import Callable, Iterable
from itertools import product

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.character.fitting import BESIDE, EITHER, NOT
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.node import Node

Clauses = list[tuple[str, ...]]
"""All must hold, each by one of its tests. So none at all is true, and an empty one is false."""
_DEEPEST = 8
_HOSTS = {"weapondetails": "weapons/weapons", "vehicledetails": "vehicles/vehicles", "parentdetails": "armor/armors"}
_PARTS = {"accessory": "weapons/accessories", "armormod": "armor/mods"}
_ANY = ("or", "oneof", "grouponeof")
_ALL = ("and", "allof", "group", "required", *_HOSTS)
_KEYS = {
    "spec": "specialization",
    "spec2": "specialization",
    "mode": "modes",
    "armor": "armour",
    "accel": "acceleration",
}
_BOUNDS = {
    "lessthan": ("<=", -1),
    "lessthanequals": ("<=", 0),
    "greaterthan": (">=", 1),
    "greaterthanequals": (">=", 0),
}


def read_fit(draft: Draft, reading: Reading, category_for: Callable[[str], str]) -> None:
    tests = _Tests(reading, category_for)
    forbidden = (tests.of(test, denied=True) for each in draft.node.all("forbidden") for test in _children(each))
    clauses = _all([*(tests.of(each, denied=False) for each in draft.node.all("required")), *forbidden])
    if () in clauses:
        # Nothing that is loaded could take it.
        draft.fields["fits"] = []
    written = (EITHER.join(clause) for clause in clauses if clause)
    draft.fields["fits_if"] = list(dict.fromkeys([*draft.fields.get("fits_if", ()), *written]))


def _children(node: Node) -> list[Node]:
    return [child for tag in node.tags for child in node.all(tag)]


def _all(parts: Iterable[Clauses]) -> Clauses:
    return list(dict.fromkeys(clause for part in parts for clause in part))


def _any(parts: Iterable[Clauses]) -> Clauses:
    clauses: Clauses = [()]
    for part in parts:
        if len(clauses) * len(part) > limits.NAMES:
            raise RuleError(msg("What it fits is too intricate to read."))
        clauses = [tuple(dict.fromkeys((*left, *right))) for left, right in product(clauses, part)]
    return clauses


class _Tests:
    def __init__(self, reading: Reading, category_for: Callable[[str], str]) -> None:
        self._records, self._category_for = reading.records, category_for

    def of(self, node: Node, *, denied: bool, hosts: str = "", depth: int = 0) -> Clauses:
        denied ^= "NOT" in node.element.attrib
        if depth > _DEEPEST:
            raise RuleError(msg("What it fits is too intricate to read."))
        if node.tag in (*_ANY, *_ALL):
            hosts = _HOSTS.get(node.tag, hosts)
            parts = [self.of(child, denied=denied, hosts=hosts, depth=depth + 1) for child in _children(node)]
            return _any(parts) if (node.tag in _ANY) != denied else _all(parts)
        test = self._of_host(node, hosts) if hosts else self._of_parts(node)
        if test is None:
            return []
        if isinstance(test, bool):
            return [] if test != denied else [()]
        return [(test[1:] if test.startswith(NOT) else NOT + test,)] if denied else [(test,)]

    def _of_parts(self, node: Node) -> str | bool | None:
        """None for a test that is read elsewhere."""
        if node.tag not in _PARTS:
            return None
        record = self._records.find(node.own_text, _PARTS[node.tag])
        return f"{BESIDE}={record.id}" if record else False

    def _of_host(self, node: Node, hosts: str) -> str | bool:
        tag, value = node.tag, node.own_text.replace(EITHER, " ")
        operation = node.element.get("operation", "").lower()
        if operation == "exists":
            # Every weapon of ours names its skill, which a test of the skill beside this one then finds.
            return True
        if operation in _BOUNDS and value.removeprefix("-").isdecimal():
            sign, step = _BOUNDS[operation]
            return f"{_KEYS.get(tag, tag)}{sign}{int(value[:9]) + step}"
        if operation in ("contains", "like"):
            return f"{_KEYS.get(tag, tag)}~{value}"
        if tag in ("name", "id"):
            record = self._records.find(value, hosts)
            return f"name={(record.core or record).name if record else value}"
        if tag == "type":
            return "range=" if value == "Melee" else f"{NOT}range="
        if tag == "accessorymounts":
            return f"mounts~{node.word('mount')}"
        if tag == "useskill":
            return f"skill={key_for(value)}"
        if tag in ("category", "ammocategory"):
            return f"{'category' if tag == 'category' else 'fires'}={self._category_for(value)}"
        return (
            f"specialization~{value.removesuffix('s')}" if tag.startswith("spec") else f"{_KEYS.get(tag, tag)}={value}"
        )
