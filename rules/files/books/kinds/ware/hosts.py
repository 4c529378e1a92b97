"""Which implants go in which: a host lists categories, and a part may test its host."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.base import limits
from rules.engine.character.fitting import EITHER
from rules.files.books.conditions import WARE
from rules.files.books.host_tests import Fitting, accepts, tests_host
from rules.files.books.kinds.ware.sorts import LIMBS, category_of, connector_for, limb_of
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.records import Record, Records
from rules.files.chummer.save.node import Node

_FEW = 3


@dataclass(frozen=True, slots=True)
class _Host:
    node: Node
    categories: set[str]

    def takes(self, part: Node) -> bool:
        is_listed = part.line("category") in self.categories and part is not self.node
        return is_listed and accepts(part, self.node)


def _hosts(records: Records) -> Mapping[Record, _Host]:
    hosts = {}
    for record in (record for section in WARE for record in records.of(section)):
        if taken := {category.own_text for category in record.node.all("allowsubsystems/category")}:
            hosts[record] = _Host(record.node, taken)
    return hosts


def _is_part(record: Record) -> bool:
    return "[" in record.node.text("capacity") or record.node.has("requireparent")


def _core_parts(records: Records) -> list[Record]:
    return [record for section in WARE for record in records.of(section) if record.core and _is_part(record)]


def read_hosts(draft: Draft, reading: Reading) -> None:
    part, node, hosts = draft.record, draft.node, reading.records.derived(_hosts)
    if joint := node.word("mountsto"):
        draft.fields["fits"] = [connector_for(joint)]
    elif _is_part(part):
        # One that is a host itself does not go in itself, so it cannot share the answer of its like.
        draft.fields |= reading.records.derived(_hosts_named, Fitting.of(node), part if part in hosts else None)
        if node.has("requireparent") or (tests_host(node) and not accepts(node, None)):
            draft.fields["needs_host"] = True
            draft.fields.setdefault("takes", [0])
    if joint := node.word("modularmount"):
        draft.fields["counts_as"] = [connector_for(joint)]
    if part in hosts and not part.core:
        # The core book's parts name their hosts, and know of no other book.
        ours = (each.core for each in reading.records.derived(_core_parts) if hosts[part].takes(each.node))
        draft.fields["holds"] = [entry.id for entry in ours if entry and category_of(part) not in entry.fits]


def _hosts_named(records: Records, fitting: Fitting, _itself: Record | None) -> dict[str, tuple[str, ...]]:
    """In as few words as will do, since every owner stores a copy."""
    # A hidden limb comes in a set.
    hosts = ((each, host) for each, host in records.derived(_hosts).items() if not each.is_hidden or limb_of(each))
    takes_it = {each: host.takes(fitting.part) for each, host in hosts}
    taking = [host for host, takes in takes_it.items() if takes]
    refusing = [host for host, takes in takes_it.items() if not takes]
    # Other categories, such as eyeware, have both hosts and what goes in them.
    whole = {category_of(host) for host in taking} & {LIMBS, "Implant weapons"} - set(map(category_of, refusing))
    rest = [host for host in taking if category_of(host) not in whole]
    if whole or len(rest) < _FEW or any(category_of(host) != LIMBS for host in rest):
        return {"fits": (*sorted(whole), *(host.id for host in rest))[: limits.NAMES]}
    mixed = {limb_of(host) for host in refusing if category_of(host) == LIMBS}
    tests = [f"id={host.id}" if limb_of(host) in mixed else f"limb={limb_of(host)}" for host in rest]
    tests += [f"drone_limb={limb}" for limb in ("arm", "leg") if any(limb_of(host) == limb for host in rest)]
    return {"fits": (LIMBS,), "fits_if": (EITHER.join(dict.fromkeys(tests)),)}
