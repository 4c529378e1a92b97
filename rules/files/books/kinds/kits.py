"""Chummer's packs, which are shopping lists by name. They are older than the lists that they name."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.base.text import msg
from rules.engine.character.fitting import fits
from rules.engine.character.nesting import DEEPEST
from rules.engine.content.details.kits import KIT, MOST_THINGS
from rules.engine.content.entries import Entry
from rules.files.books.contents import SENSOR_ARRAY
from rules.files.books.reading import Draft, Reading, Section
from rules.files.books.source.records import Record, Records
from rules.files.chummer.goods.matching import rating_of, stock_for
from rules.files.chummer.save.node import Node, clipped

# The list that holds a line, and the sections that have such things.
_LISTS = {
    "armors": ("armor/armors", "armor/mods"),
    "weapons": ("weapons/weapons",),
    "accessories": ("weapons/accessories",),
    "cyberwares": ("cyberware/cyberwares",),
    "biowares": ("bioware/biowares",),
    "vehicles": ("vehicles/vehicles",),
    "mods": ("armor/mods", "vehicles/mods"),
    "gears": ("gear/gears",),
    "lifestyles": ("lifestyles/lifestyles",),
}


@dataclass(frozen=True, slots=True)
class _Line:
    node: Node
    record: Record | None
    entry: Entry | None
    quantity: int
    parts: list["_Line"]

    def written(self) -> dict[str, Any]:
        node, found = self.node, self.entry or self.record
        return {
            "id": found.id if found else "",
            "name": node.line("name", "baselifestyle"),
            "rating": rating_of(node),
            "quantity": self.quantity,
            "subject": clipped(node.first("name").element.get("select", "")),
            "grade": "" if node.word("grade") in ("standard", "none") else node.line("grade"),
            "parts": [part.written() for part in self.parts],
        }


def _read(draft: Draft, reading: Reading) -> None:
    if not (lines := list(_lines(draft.node, reading, DEEPEST))):
        raise RuleError(msg("It lists nothing."))
    things = [line.written() for line in _housed(list(_without_added_weapons(lines)), reading)]
    draft.fields |= {"category": draft.node.line("category"), "kit": {"things": things}}


def _lines(host: Node, reading: Reading, depth: int, times: int = 1) -> Iterator[_Line]:
    """`times` is the host's quantity: each of ten arrows has its own dose."""
    for listed, sections in _LISTS.items():
        rows = host.first(listed)
        for node in (node for tag in rows.tags for node in rows.all(tag)):
            record = _record_for(node, reading.records, sections)
            entry = record.core or reading.entry_of(record) if record else stock_for(reading.core, node)
            count = node.whole("qty") or node.whole("months")
            quantity = min(max(count, 1) * times, limits.QUANTITY) if times > 1 else count
            each = quantity if listed == "gears" else 1
            parts = list(_lines(node, reading, depth - 1, each)) if depth else []
            if record and listed == "vehicles":
                parts = [part for part in _with_sensors(parts, reading) if not _is_stock(part, record)]
            yield _Line(node, record, entry, quantity, parts)


def _is_stock(part: _Line, vehicle: Record) -> bool:
    """Packs repeat a vehicle's own sensor array, which has rating 2 even where its Sensor is 1."""
    own = vehicle.node.called("gears/gear", part.node.word("name"))
    return bool(own and not part.parts and rating_of(part.node) <= rating_of(own))


def _with_sensors(parts: list[_Line], reading: Reading) -> list[_Line]:
    """Packs give a vehicle low-light vision with no camera. It goes in the sensor array's, which costs nothing."""
    array = next((part for part in parts if part.entry and part.entry.id == SENSOR_ARRAY), None)
    if not array:
        return parts
    functions = [entry for entry in reading.core.entries.values() if entry.category == "Sensor functions"]
    added: dict[str, _Line] = {}
    for lines in (parts, array.parts):
        kept = []
        for line in lines:
            if function := next((each for each in functions if line.entry and fits(line.entry, each)), None):
                node = Node.of("gear", name=function.name, rating=str(rating_of(array.node)))
                added.setdefault(function.id, _Line(node, None, function, 0, [])).parts.append(line)
            else:
                kept.append(line)
        lines[:] = kept
    array.parts.extend(added.values())
    return parts


def _spelling(name: str) -> str:
    """The same with or without doubled letters."""
    return re.sub(r"([a-z])\1+", r"\1", fold(name))


def _by_spelling(records: Records, section: str) -> dict[str, Record]:
    return {_spelling(each.name): each for each in reversed(records.of(section))}


def _by_name_and_category(records: Records, section: str) -> dict[tuple[str, str], Record]:
    return {(each.name, each.node.word("category")): each for each in reversed(records.of(section))}


def _record_for(node: Node, records: Records, sections: tuple[str, ...]) -> Record | None:
    name = node.line("name", "baselifestyle")
    if not (found := records.find(name, *sections)):
        misspelt = (records.derived(_by_spelling, section).get(_spelling(name)) for section in sections)
        return next(filter(None, misspelt), None) if name else None
    # Several things can share a name, such as a camera and a sensor's camera.
    if node.has("category") and found.node.word("category") != node.word("category"):
        return records.derived(_by_name_and_category, found.section).get((found.name, node.word("category")), found)
    return found


def _without_added_weapons(lines: list[_Line]) -> Iterator[_Line]:
    """A pack lists spurs among its implants, and again among its weapons."""
    added = Counter(name for line in lines for name in _weapons_of(line))
    for line in lines:
        if line.node.tag == "weapon" and added[line.node.word("name")]:
            added[line.node.word("name")] -= 1
        else:
            yield line


def _weapons_of(line: _Line) -> Iterator[str]:
    if line.record and line.node.tag != "weapon":
        for weapon in line.record.node.all("addweapon"):
            yield fold(weapon.own_text)
    for part in line.parts:
        yield from _weapons_of(part)


def _housed(lines: list[_Line], reading: Reading) -> list[_Line]:
    """A part that is listed by itself goes in a thing that it fits, or else is its namesake that needs no host."""
    loose = []
    for line in lines:
        if not ((part := line.entry) and part.needs_host):
            loose.append(line)
        elif host := next((each for each in lines[:MOST_THINGS] if _can_hold(each.entry, part)), None):
            host.parts.append(line)
        else:
            alone = stock_for(reading.core, Node.of(line.node.tag, name=line.node.name))
            loose.append(replace(line, entry=alone or part))
    return loose


def _can_hold(host: Entry | None, part: Entry) -> bool:
    return bool(host and not host.needs_host and fits(part, host))


SECTIONS = (Section("packs/packs", KIT, _read),)
