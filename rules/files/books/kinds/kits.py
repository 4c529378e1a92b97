"""Chummer's packs, which are shopping lists by name."""

from collections.abc import Iterator
from typing import Any

from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.engine.character.nesting import DEEPEST
from rules.engine.content.kits import KIT
from rules.files.books.reading import Draft, Reading, Section
from rules.files.books.source.records import Record, Records
from rules.files.chummer.goods.matching import rating_of
from rules.files.chummer.save.node import Node, clipped

# The list that holds a line, and the sections that have such things.
_LISTS = {
    "armors": ("armor/armors",),
    "weapons": ("weapons/weapons",),
    "accessories": ("weapons/accessories",),
    "cyberwares": ("cyberware/cyberwares",),
    "biowares": ("bioware/biowares",),
    "vehicles": ("vehicles/vehicles",),
    "mods": ("armor/mods", "vehicles/mods"),
    "gears": ("gear/gears",),
    "lifestyles": ("lifestyles/lifestyles",),
}


def _read(draft: Draft, reading: Reading) -> None:
    if not (things := list(_lines(draft.node, reading, DEEPEST))):
        raise RuleError(msg("It lists nothing."))
    draft.fields |= {"category": draft.node.line("category"), "kit": {"things": things}}


def _by_name_and_category(records: Records, section: str) -> dict[tuple[str, str], Record]:
    return {(each.name, each.node.word("category")): each for each in reversed(records.of(section))}


def _lines(host: Node, reading: Reading, depth: int) -> Iterator[dict[str, Any]]:
    for listed, sections in _LISTS.items():
        rows = host.first(listed)
        for node in (node for tag in rows.tags for node in rows.all(tag)):
            name = node.line("name", "baselifestyle")
            found = reading.records.find(name, *sections)
            # Several things can share a name, such as a camera and a sensor's camera.
            if found and node.has("category") and found.node.word("category") != node.word("category"):
                namesakes = reading.records.derived(_by_name_and_category, found.section)
                found = namesakes.get((found.name, node.word("category")), found)
            yield {
                "id": found.id if found else "",
                "name": name,
                "rating": rating_of(node),
                "quantity": node.whole("qty") or node.whole("months"),
                "subject": clipped(node.first("name").element.get("select", "")),
                "grade": "" if node.word("grade") in ("standard", "none") else node.line("grade"),
                "parts": list(_lines(node, reading, depth - 1)) if depth else [],
            }


SECTIONS = (Section("packs/packs", KIT, _read),)
