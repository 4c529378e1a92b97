"""Makes what one record gives for free out of the entries of others."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.schema import read_schema
from rules.engine.base.text import Label, msg, qualified
from rules.engine.content.entries import Entry, Included
from rules.engine.content.possessions import Possession
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.records import Record
from rules.files.chummer.save.node import clipped
from rules.sr5_sra.building.martial_arts import TECHNIQUE

STYLES, TECHNIQUES = "martialarts/martialarts", "martialarts/techniques"
DEEPEST, MOST_PARTS = 8, 200
_KEPT = {
    "id", "kind", "name", "category", "subject", "effects", "by_hand", "includes", "skill", "specialization", "damage",
    "stats", "suspended_by", "connection", "loyalty",
}  # fmt: skip
"""Every owner stores a copy, so what only a buyer needs is left out."""
_OF_A_HOST = {"counts_as", "holds", "holds_if"}


def as_included(entry: Entry, **how: Any) -> Included:
    """`how` are fields of `Included`, such as `rating` and `taken_for`, or others to keep."""
    kept = {name: getattr(entry, name) for name in _KEPT & entry.model_fields_set}
    if entry.subject == "choice":
        # Its giver has made the choice, so it needs no list of options.
        kept["subject"] = "text"
    rating = max(how.pop("rating", 0), entry.lowest_rating)
    if entry.capacity and entry.kind != "vehicle":
        # It takes parts, whose fit and price can go by these.
        item = Possession.model_construct(entry=entry, rating=rating)
        kept |= {"capacity": item.capacity, "nuyen": item.list_price}
        kept |= {name: getattr(entry, name) for name in _OF_A_HOST & entry.model_fields_set}
    return read_schema(Included, kept | how | {"rating": rating, "taken_for": clipped(how.get("taken_for", ""))})


def included(record: Record | None, reading: Reading, **how: Any) -> Included | None:
    entry = record and (record.core or reading.entry_of(record))
    return as_included(entry, **how) if entry else None


def filled(part: Included, more: Iterable[Included]) -> Included:
    """With what its giver has put in it."""
    inside = (*part.includes, *more)
    return part.model_copy(update={"includes": inside}) if inside else part


def include(draft: Draft, part: Included) -> None:
    draft.fields["includes"] = (*draft.fields.get("includes", ()), part)


def tell_to_add(draft: Draft, what: Label) -> None:
    """For a part that the files lack, or that was skipped. An empty line names nothing."""
    if what:
        draft.by_hand.append(msg("comes with %(what)s, for free", what=what))


def include_or_tell(draft: Draft, part: Included | None, name: str) -> None:
    if part:
        include(draft, part)
    else:
        tell_to_add(draft, clipped(name))


def check_parts(parts: Sequence[Included]) -> None:
    """Records that include each other multiply, and every owner stores them all."""
    count = depth = 0
    while parts:
        count, depth = count + len(parts), depth + 1
        if depth > DEEPEST:
            raise RuleError(msg("This is nested too deeply."))
        if count > MOST_PARTS:
            raise RuleError(msg("It comes with more than %(most)s things.", most=MOST_PARTS))
        parts = [inner for part in parts for inner in part.includes]


def grant(draft: Draft, reading: Reading, reference: str, *sections: str, **how: Any) -> None:
    """Gives the record with that name or Chummer id. If there is none, the table is told to add it."""
    if part := included(reading.records.find(reference, *sections), reading, **how):
        include(draft, part)
    elif reference:
        tell_to_add(draft, qualified(clipped(reference), clipped(how.get("taken_for", ""))))


def taught_by(style: Record, reading: Reading) -> tuple[str, ...]:
    """The techniques that a martial art holds."""
    if style.node.has("alltechniques"):
        return (TECHNIQUE,)
    found = (reading.records.find(node.name, TECHNIQUES) for node in style.node.all("techniques/technique"))
    return tuple(dict.fromkeys(record.id for record in found if record))[: limits.NAMES]
