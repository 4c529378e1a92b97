"""The grades of implants and of drugs that the core book lacks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.engine.base import limits
from rules.engine.base.schema import read_schema
from rules.engine.base.text import format_signed, msg, rated
from rules.engine.content.grades import BIOWARE, CYBERWARE, VARIANT, Grade
from rules.files.books.bonuses.reader import read_bonuses
from rules.files.books.conditions import WARE
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.records import Record, Records
from rules.files.chummer.goods.grade_keys import grade_key
from rules.files.chummer.save.node import Node

_FILES = {"cyberware": CYBERWARE, "bioware": BIOWARE, "drugcomponents": "drug"}
_RAREST_AT_CREATION = 3


@dataclass(slots=True)
class GradeRecord:
    record: Record
    made_for: list[str] = field(default_factory=list)


def grade_records(reading: Reading) -> Iterator[GradeRecord]:
    found: dict[str, GradeRecord] = {}
    for file, sort in _FILES.items():
        for node in reading.files.root(file).all("grades/grade"):
            key = grade_key(node.name)
            if key not in ("none", *reading.core.grades) and "burnout" not in node.word("name"):
                record = Record(f"{file}/grades", node, "implant", key, None)
                found.setdefault(key, GradeRecord(record)).made_for.append(sort)
    yield from found.values()


def read_grade(record: Record, made_for: list[str], reading: Reading) -> Grade:
    node = record.node
    draft, availability = Draft(record, {}), node.whole("avail", -100, 100)
    read_bonuses(draft, reading)
    if draft.fields.get("subject"):
        draft.by_hand.append(msg("say in its notes how its grade shows"))
    if change := node.whole("addictionthreshold", -99, 99):
        draft.by_hand.append(rated(msg("Addiction threshold"), format_signed(change)))
    fields = {
        "key": record.id,
        "name": node.name[:1].lower() + node.name[1:].replace(" Cooked", " cooked"),
        "essence": _factor(node, "ess"),
        "nuyen": _factor(node, "cost"),
        "availability": availability,
        "only_in_play": availability > _RAREST_AT_CREATION,
        "book": record.book,
        "made_for": made_for,
        "barred_for": _core_barred(record.id.partition(VARIANT)[0], reading),
        "needs": record.id.partition(VARIANT)[2],
        "effects": draft.effects,
        "by_hand": draft.by_hand,
    }
    return read_schema(Grade, fields)


def _factor(node: Node, tag: str) -> object:
    return round(node.number(tag, 0, 100), 4) if node.text(tag) else 1


def _core_barred(key: str, reading: Reading) -> list[str]:
    """Our own entries know of no grade but the core book's."""
    return [] if key in reading.core.grades else reading.records.derived(_banning).get(key, [])[: limits.NAMES]


def _banning(records: Records) -> dict[str, list[str]]:
    banning = defaultdict(list)
    for record in (record for section in WARE for record in records.of(section) if record.core):
        for key in {grade_key(grade.own_text) for grade in record.node.all("bannedgrades/grade")}:
            banning[key].append(record.id)
    return banning
