"""The log as one user may see it, for files.

Model instances would take longer to make, and point at each other, so that memory would wait for the collector.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Case, When
from pydantic import TypeAdapter

from characters.access import ANYONE, Viewer
from characters.models import Event, EventKind, LedgerLine, Reveal
from characters.models.character import belongs_to_the_table
from characters.models.event import Events
from characters.models.event_kinds import kinds_where, traits_of
from characters.presenters.log.event_view import Amounts
from characters.presenters.log.roll_view import Score
from rules.engine.base.text import restored_label
from rules.engine.dice.rolls import Outcome

BATCH = 500
_IMPORTED = kinds_where(lambda traits: traits.is_imported)
_OUTCOME = TypeAdapter(Outcome)
_COLUMNS = (
    "pk", "table", "number", "created", "kind", "audience", "actor__username", "character", "character_name",
    "stored_summary", "roll", "roll__who", "roll__voided", "roll__character__reveal", "roll__character__controller",
    "roll__character__owner", "roll__character__kind", "roll__stored__outcome", "imported",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class PlainEvent:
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
    score: Score | None
    """Of a roll that was made here."""
    dice: str | None
    """The faces, with spaces between. None if they are concealed from the viewer."""
    is_of_an_npc: bool
    """So its dice may have to be concealed later, if they are not yet."""


def lines_in_batches(events: Events, seats: Iterable[Viewer], order: str = "number") -> Iterator[list[PlainEvent]]:
    """Oldest first. `order` is `number` within one table, and `pk` across tables.

    `seats` has the user as a viewer at each of their tables.
    """
    viewers = {viewer.table_id: viewer for viewer in seats}
    rows = Event.objects.annotate(imported=Case(When(kind__in=_IMPORTED, then="data"))).values(*_COLUMNS)
    last = 0
    # The batch is picked before anything is joined. Just after an import, PostgreSQL takes the log for a short one,
    # and would join all of it for each batch.
    while ids := list(events.filter(**{f"{order}__gt": last}).order_by(order).values_list("pk", flat=True)[:BATCH]):
        undone = set(Event.objects.filter(undoes__in=ids).values_list("undoes", flat=True))
        if not (lines := [_line(row, row["pk"] in undone, viewers) for row in rows.filter(pk__in=ids).order_by(order)]):
            return
        last = getattr(lines[-1], order)
        yield lines


def amounts_in(lines: Sequence[PlainEvent], viewer: Viewer) -> dict[int, Amounts]:
    """By event id. Entering play is public, but the balance that it opens is not."""
    ledger = LedgerLine.objects.filter(event__in=[line.pk for line in lines])
    ledger = ledger if viewer.is_gm else ledger.filter(character__controller=viewer.user_id)
    return {event: Amounts(karma, nuyen) for event, karma, nuyen in ledger.values_list("event", "karma", "nuyen")}


def _line(row: Any, is_undone: bool, viewers: Mapping[int, Viewer]) -> PlainEvent:
    imported, reveal = row["imported"] or {}, row["roll__character__reveal"]
    outcome = (
        _OUTCOME.validate_python(row["roll__stored__outcome"])
        if row["roll"] and traits_of(row["kind"]).makes_roll
        else None
    )
    withdrawn = "voided" if outcome and row["roll__voided"] else "undone" if is_undone else ""
    dice = " ".join(str(die.face) for die in outcome.dice) if outcome else imported.get("gm_dice", "")
    is_concealed = reveal not in (None, Reveal.OPEN) or "gm_dice" in imported
    viewer = viewers.get(row["table"], ANYONE)
    is_open = viewer.sees_dice(
        row["table"], is_concealed=is_concealed, controller_id=row["roll__character__controller"]
    )
    return PlainEvent(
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
        is_of_a_roll=bool(row["roll"]) or row["kind"] == EventKind.IMPORTED,
        score=Score.of(outcome) if outcome else None,
        dice=dice if is_open else None,
        is_of_an_npc=is_concealed or belongs_to_the_table(row["roll__character__kind"], row["roll__character__owner"]),
    )
