"""The log as plain values, for files.

Model instances would take longer to make, and point at each other, so that memory would wait for the collector.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Case, When
from pydantic import TypeAdapter

from characters.models import Event, Reveal
from characters.models.event import IMPORTED, IMPORTED_KINDS, ROLL_KINDS, Events
from rules.core.rolls import Outcome
from rules.core.text import restored_label

BATCH = 500
_OUTCOME = TypeAdapter(Outcome)
_COLUMNS = (
    "pk", "table", "number", "created", "kind", "audience", "actor__username", "character", "character_name",
    "stored_summary", "roll", "roll__who", "roll__voided", "roll__character__reveal",
    "roll__character__owner", "roll__stored__outcome", "imported",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Line:
    """An event, whether it was made here or imported."""

    pk: int
    table_id: int
    number: int
    created: datetime
    kind: str
    audience: str
    by: str
    character_id: int | None
    who: str
    summary: str
    withdrawn: str
    """Empty, `undone` or `voided`."""
    is_of_a_roll: bool
    outcome: Outcome | None
    """Of a roll that was made here."""
    dice: str
    is_npc: bool
    is_concealed: bool
    """Only a GM may see its dice."""


def lines_in_batches(events: Events, order: str = "number") -> Iterator[list[Line]]:
    """Oldest first. `order` is `number` within one table, and `pk` across tables."""
    rows = Event.objects.annotate(imported=Case(When(kind__in=IMPORTED_KINDS, then="data"))).values(*_COLUMNS)
    last = 0
    # The batch is picked before anything is joined. Just after an import, PostgreSQL takes the log for a short one,
    # and would join all of it for each batch.
    while ids := list(events.filter(**{f"{order}__gt": last}).order_by(order).values_list("pk", flat=True)[:BATCH]):
        undone = set(Event.objects.filter(undoes__in=ids).values_list("undoes", flat=True))
        if not (lines := [_line(row, row["pk"] in undone) for row in rows.filter(pk__in=ids).order_by(order)]):
            return
        last = getattr(lines[-1], order)
        yield lines


def _line(row: Any, is_undone: bool) -> Line:
    imported, reveal = row["imported"] or {}, row["roll__character__reveal"]
    outcome = (
        _OUTCOME.validate_python(row["roll__stored__outcome"]) if row["roll"] and row["kind"] in ROLL_KINDS else None
    )
    withdrawn = "voided" if outcome and row["roll__voided"] else "undone" if is_undone else ""
    return Line(
        pk=row["pk"],
        table_id=row["table"],
        number=row["number"],
        created=row["created"],
        kind=row["kind"],
        audience=row["audience"],
        by=row["actor__username"] or imported.get("by", ""),
        character_id=row["character"],
        who=row["roll__who"] if outcome else row["character_name"],
        summary=str(restored_label(row["stored_summary"])),
        withdrawn=withdrawn or next((word for word in ("voided", "undone") if imported.get(word)), ""),
        is_of_a_roll=bool(row["roll"]) or row["kind"] == IMPORTED,
        outcome=outcome,
        dice=" ".join(str(die.face) for die in outcome.dice) if outcome else imported.get("gm_dice", ""),
        is_npc=bool(reveal) and not row["roll__character__owner"],
        is_concealed=reveal not in (None, Reveal.OPEN) or "gm_dice" in imported,
    )
