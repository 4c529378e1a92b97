"""The log as CSV, a batch at a time so that years of play fit in memory."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any

from django.http import Http404

from characters.access import Viewer
from characters.log_lines import Line, lines_in_batches
from characters.models import LedgerLine, Membership, Role
from characters.models.event import Events

_COLUMNS = "number time kind audience by character summary dice hits needed outcome karma nuyen withdrawn".split()  # noqa: SIM905


def csv_of(events: Events, viewer: Viewer) -> Iterator[bytes]:
    # The byte-order mark is what makes Excel read it as UTF-8.
    yield "\ufeff".encode() + _written([_COLUMNS])
    for lines in lines_in_batches(events):
        _check_still_seated(viewer)
        ledger = LedgerLine.objects.filter(event__in=[line.pk for line in lines])
        # Entering play is public, but the balance that it opens is not.
        ledger = ledger if viewer.is_gm else ledger.filter(character__owner=viewer.user_id)
        amounts = {event: (karma, nuyen) for event, karma, nuyen in ledger.values_list("event", "karma", "nuyen")}
        yield _written(_row(line, viewer, amounts.get(line.pk, ("", ""))) for line in lines)
    _check_still_seated(viewer)


def _check_still_seated(viewer: Viewer) -> None:
    """A download can be paused for long. Breaking it off shows that the file is not whole."""
    seat = Membership.objects.filter(table=viewer.table_id, user=viewer.user_id)
    if not (seat.filter(role=Role.GM) if viewer.is_gm else seat).exists():
        raise Http404


def _written(rows: Iterable[list[Any]]) -> bytes:
    output = StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue().encode()


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _row(line: Line, viewer: Viewer, amounts: tuple[object, object]) -> list[Any]:
    scored: list[Any] = [""] * 3
    if outcome := line.outcome:
        scored = [outcome.hits, outcome.needed or "", ", ".join(str(tag.label) for tag in outcome.tags)]
    dice = line.dice if viewer.is_gm or not line.is_concealed else ""
    return [
        line.number,
        line.created.isoformat(timespec="seconds"),
        line.kind,
        line.audience,
        *map(_as_text, (line.by, line.who, line.summary, dice)),
        *scored,
        *amounts,
        line.withdrawn,
    ]
