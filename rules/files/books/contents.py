"""The gear and the implants that a record of any kind comes with."""

from collections.abc import Iterator

from rules.engine.base import limits
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.details.kits import KIT
from rules.engine.content.entries import SUBJECT, Included
from rules.files.books.conditions import WARE
from rules.files.books.grants import as_included, include, tell_to_add
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.node import Node, as_number, clipped

_GEAR = ("gear/gears",)
_LISTS = {
    "gears/usegear": _GEAR,
    "gears/gear": _GEAR,
    "subsystems/cyberware": WARE,
    "subsystems/bioware": WARE[::-1],
}
_DEEPEST = 3
SENSOR_ARRAY = "gear.sensor-array"


def read_contents(draft: Draft, reading: Reading) -> None:
    # A pack's gear is bought, not built in.
    if draft.record.kind != KIT and (draft.node.has("gears") or draft.node.has("subsystems")):
        for part in contents_of(draft, draft.node, reading):
            if len(draft.fields.get("includes", ())) < limits.EFFECTS:
                include(draft, part)
            else:
                tell_to_add(draft, part.label)


def _count(child: Node, tag: str, most: int) -> int:
    """Chummer writes these as children or as attributes."""
    return int(max(0, min(most, as_number(child.text(tag) or child.element.get(tag, "")) or 0)))


def contents_of(draft: Draft, holder: Node, reading: Reading, depth: int = 1) -> Iterator[Included]:
    """What is listed in the record, or in one of its built-in parts."""
    in_vehicle = draft.record.kind.startswith("vehicle")
    for child, sections in ((child, sections) for path, sections in _LISTS.items() for child in holder.all(path)):
        name = child.line("name", "id") or clipped(child.own_text)
        record = reading.records.find(name, *sections)
        if not (entry := record and (record.core or reading.entry_of(record))):
            tell_to_add(draft, name)
            continue
        inside = list(contents_of(draft, child, reading, depth + 1)) if depth < _DEEPEST else []
        if in_vehicle and entry.id == SENSOR_ARRAY:
            # It has no rating, since the vehicle's Sensor figure stands for that.
            array = as_included(entry, effects=(), includes=inside, capacity=max(0, entry.capacity[0] - len(inside)))
            yield array.model_copy(update={"rating": 0})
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
