"""Which implants go in which: a host lists categories, and a part may test its host."""

from collections import defaultdict
from collections.abc import Mapping

from rules.engine.base import limits
from rules.engine.character.fitting import EITHER
from rules.files.books.conditions import WARE
from rules.files.books.host_tests import accepts, tests_host
from rules.files.books.kinds.ware.sorts import LIMBS, category_of, connector_for, limb_of
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.records import Record, Records


def _hosts(records: Records) -> Mapping[Record, set[str]]:
    """With the categories that each takes. A body that is made of limbs takes what they do."""
    hosts = {}
    for record in (record for section in WARE for record in records.of(section)):
        members = record.node.all("subsystems/cyberware") if limb_of(record) else []
        nodes = (record.node, *(each.node for member in members if (each := records.find(member.name, *WARE))))
        if taken := {category.own_text for node in nodes for category in node.all("allowsubsystems/category")}:
            hosts[record] = taken
    return hosts


def _is_part(record: Record) -> bool:
    return "[" in record.node.text("capacity") or record.node.has("requireparent")


def _core_parts(records: Records) -> list[Record]:
    return [record for section in WARE for record in records.of(section) if record.core and _is_part(record)]


def _takes(host: Record, categories: set[str], part: Record) -> bool:
    return part.node.line("category") in categories and host is not part and accepts(part.node, host.node)


def read_hosts(draft: Draft, reading: Reading) -> None:
    part, node, hosts = draft.record, draft.node, reading.records.derived(_hosts)
    if joint := node.word("mountsto"):
        draft.fields["fits"] = [connector_for(joint)]
    elif _is_part(part):
        _name_hosts(draft, [host for host, categories in hosts.items() if _takes(host, categories, part)], hosts)
        if node.has("requireparent") or (tests_host(node) and not accepts(node, None)):
            draft.fields["needs_host"] = True
            draft.fields.setdefault("takes", [0])
    if joint := node.word("modularmount"):
        draft.fields["counts_as"] = [connector_for(joint)]
    if part in hosts and not part.core:
        # The core book's parts name their hosts, and know of no other book.
        ours = (each.core for each in reading.records.derived(_core_parts) if _takes(part, hosts[part], each))
        draft.fields["holds"] = [entry.id for entry in ours if entry and category_of(part) not in entry.fits]


def _name_hosts(draft: Draft, taking: list[Record], hosts: Mapping[Record, set[str]]) -> None:
    """In as few words as will do, since every owner stores a copy."""
    categories, limbs = defaultdict(list), defaultdict(list)
    for host in (host for host in hosts if not host.is_hidden):
        categories[category_of(host)].append(host in taking)
        limbs[limb_of(host) if category_of(host) == LIMBS else ""].append(host in taking)
    # Eyeware is the category of both the eyes and what goes in them.
    whole = [name for name in (LIMBS, "Implant weapons") if categories[name] and all(categories[name])]
    rest = [host for host in taking if category_of(host) not in whole and not host.is_hidden]
    if rest and not whole and all(category_of(host) == LIMBS and all(limbs[limb_of(host)]) for host in rest):
        sorts = dict.fromkeys(map(limb_of, rest))
        tests = [
            *(f"limb={sort}" for sort in sorts),
            *(f"drone_limb={sort}" for sort in ("arm", "leg") if sort in sorts),
        ]
        draft.fields |= {"fits": [LIMBS], "fits_if": [EITHER.join(tests)]}
    else:
        draft.fields["fits"] = [*whole, *(host.id for host in rest)][: limits.NAMES]
