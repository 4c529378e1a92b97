"""The gear and the implants that a record of any kind comes with."""

from collections.abc import Iterator

from rules.engine.base import limits
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.entries import SUBJECT, Included
from rules.files.books.conditions import WARE
from rules.files.books.grants import as_included, include, tell_to_add
from rules.files.books.kinds.gear.categories import GEAR
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.node import Node, as_number, clipped

_LISTS = {
    "gears/usegear": (GEAR,),
    "gears/gear": (GEAR,),
    "subsystems/cyberware": WARE,
    "subsystems/bioware": WARE[::-1],
}
_DEEPEST = 3


def read_contents(draft: Draft, reading: Reading) -> None:
    if draft.node.has("gears") or draft.node.has("subsystems"):
        for part in _parts(draft, draft.node, reading, 1):
            if len(draft.fields.get("includes", ())) < limits.EFFECTS:
                include(draft, part)
            else:
                tell_to_add(draft, part.label)


def _count(child: Node, tag: str, most: int) -> int:
    """Chummer writes these as children or as attributes."""
    return int(max(0, min(most, as_number(child.text(tag) or child.element.get(tag, "")) or 0)))


def _parts(draft: Draft, holder: Node, reading: Reading, depth: int) -> Iterator[Included]:
    in_vehicle = draft.record.kind.startswith("vehicle")
    for child, sections in ((child, sections) for path, sections in _LISTS.items() for child in holder.all(path)):
        name = child.line("name", "id") or clipped(child.own_text)
        record = reading.records.find(name, *sections)
        if not (entry := record and (record.core or reading.entry_of(record))):
            tell_to_add(draft, name)
            continue
        inside = list(_parts(draft, child, reading, depth + 1)) if depth < _DEEPEST else []
        if in_vehicle and entry.id == "gear.sensor-array" and not inside:
            # The vehicle's Sensor figure stands for it.
            continue
        subject = child.element.get("select") or child.first("name").element.get("select") or child.line("forced")
        key = key_for(subject) if entry.subject == "skill" and key_for(subject) in reading.core.skills else ""
        # A drone's sensors do nothing for its owner's eyes, and nothing could use up a dose.
        effects = () if in_vehicle or entry.consumable else entry.effects
        own = [part for part in entry.includes if part.skill or (part.effects and not in_vehicle)]
        yield as_included(
            entry,
            rating=min(_count(child, "rating", limits.RATING), entry.max_rating),
            quantity=_count(child, "qty", limits.QUANTITY) or _count(child, "costfor", limits.QUANTITY) or 1,
            taken_for=key or (subject if entry.subject in ("text", "choice") else ""),
            subject_name=clipped(subject) if key else "",
            effects=[effect for effect in effects if key or SUBJECT not in effect.target],
            includes=[*own, *inside],
        )
