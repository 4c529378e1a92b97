"""The qualities that the priority table gives as talents."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rules.engine.base import limits
from rules.engine.building.priorities import LETTERS
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.details.talents import MOST_FREE_SKILLS
from rules.files.books.conditions import QUALITIES, requirement_of
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.records import Record, Records
from rules.files.chummer.save.node import Node


def read_talent(draft: Draft, reading: Reading) -> None:
    rows = reading.records.derived(_rows).get(draft.record, {})
    gifts = {each.name.upper() for each in draft.node.all("bonus/enableattribute")} & {"MAG", "RES"}
    if not gifts or not (rows or draft.node.has("onlyprioritygiven")):
        return
    draft.fields["talent"] = {
        "attribute": min(gifts),
        "rows": {letter: _figures(row) for letter, row in rows.items()},
        "skills": list(dict.fromkeys(key for row in rows.values() for key in _skills(row))),
    }
    draft.fields["requires"] = tuple(dict.fromkeys(r for row in rows.values() for r in requirement_of(row, reading)))


def _rows(records: Records) -> Mapping[Record, dict[str, Node]]:
    """What each letter gives with each quality."""
    rows: dict[Record, dict[str, Node]] = defaultdict(dict)
    for priority in records.files.root("priorities").all("priorities/priority"):
        letter = priority.text("value")[:1].upper()
        if letter and letter in LETTERS and priority.word("prioritytable") in ("", "standard"):
            for row in priority.all("talents/talent"):
                if record := records.find(row.first("qualities").text("quality"), QUALITIES):
                    rows[record][letter] = row
    return rows


def _figures(row: Node) -> dict[str, int]:
    def either(*tags: str, most: int = limits.RATING) -> int:
        return max(row.whole(tag, 0, most) for tag in tags)

    rating = either("skillval", "skillgroupval")
    return {
        "rating": either("magic", "resonance"),
        "skills": either("skillqty", "skillgroupqty", most=MOST_FREE_SKILLS) if rating else 0,
        "skill_rating": rating,
        "spells": either("spells", "cfp"),
    }


def _skills(row: Node) -> Iterator[str]:
    yield from (key_for(skill.own_text) for skill in row.all("skillchoices/skill"))
    yield from (f"group-{key_for(group.own_text)}" for group in row.all("skillgroupchoices/skillgroup"))
