"""The log as CSV, a batch at a time so that years of play fit in memory."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any

from django.http import Http404

from characters.access import Viewer
from characters.models import Membership, Role
from characters.models.event import Events
from characters.presenters.log.event_view import Amounts
from characters.presenters.log.lines import PlainEvent, amounts_in, lines_in_batches

_COLUMNS = "number time kind audience by character summary dice hits needed outcome karma nuyen withdrawn".split()  # noqa: SIM905


def csv_of(events: Events, viewer: Viewer) -> Iterator[bytes]:
    # The byte-order mark is what makes Excel read it as UTF-8.
    yield "\ufeff".encode() + _written([_COLUMNS])
    for lines in lines_in_batches(events, [viewer]):
        _check_still_seated(viewer)
        amounts = amounts_in(lines, viewer)
        yield _written(_row(line, amounts.get(line.pk)) for line in lines)
    _check_still_seated(viewer)


def _check_still_seated(viewer: Viewer) -> None:
    """Aborts a download whose reader has since lost their seat or role, so that the file is visibly incomplete."""
    seat = Membership.objects.filter(table=viewer.table_id, user=viewer.user_id)
    if not (seat.filter(role=Role.GM) if viewer.is_gm else seat).exists():
        raise Http404


def _written(rows: Iterable[list[Any]]) -> bytes:
    output = StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue().encode()


def _as_text(text: str) -> str:
    """Escapes a cell that starts like a formula, which a spreadsheet would run."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _row(line: PlainEvent, amounts: Amounts | None) -> list[Any]:
    scored: list[Any] = [""] * 3
    if score := line.score:
        scored = [score.hits, score.needed or "", ", ".join(str(tag.label) for tag in score.tags)]
    return [
        line.number,
        line.created.isoformat(timespec="seconds"),
        line.kind,
        line.audience,
        *map(_as_text, (line.by, line.who, line.summary, line.dice or "")),
        *scored,
        *((amounts.karma, amounts.nuyen) if amounts else ("", "")),
        line.withdrawn,
    ]
