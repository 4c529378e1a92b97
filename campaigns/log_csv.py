"""The log as CSV, streamed a batch at a time so that years of play fit in memory."""

import csv
from collections.abc import AsyncIterator, Iterator
from io import StringIO
from typing import Any

from asgiref.sync import sync_to_async
from django.utils import translation

from characters.access import Viewer
from characters.models import Event
from characters.models.event import Events

_COLUMNS = "number time kind audience by character summary dice hits needed outcome karma nuyen withdrawn".split()  # noqa: SIM905
_CSV_BATCH = 1_000


async def csv_of(events: Events, viewer: Viewer, language: str) -> AsyncIterator[str]:
    def batch(after: int) -> tuple[str, int]:
        found = list(events.filter(number__gt=after)[:_CSV_BATCH])
        with translation.override(language):
            return _lines(_row(event, viewer) for event in found), found[-1].number if found else 0

    # The byte-order mark is what makes Excel read it as UTF-8.
    text, last = "\ufeff" + _lines(iter([_COLUMNS])), -1
    while last:
        yield text
        text, last = await sync_to_async(batch)(last)


def _lines(rows: Iterator[list[Any]]) -> str:
    output = StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue()


def _as_text(value: object) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = str(value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _row(event: Event, viewer: Viewer) -> list[Any]:
    roll = event.thrown
    rolled: list[Any] = [""] * 4
    if roll:
        outcome = roll.result.outcome
        faces, tags = " ".join(str(die.face) for die in outcome.dice), ", ".join(str(tag.label) for tag in outcome.tags)
        rolled = [faces if viewer.sees_dice_of(roll) else "", outcome.hits, outcome.needed or "", tags]
    line = next(iter(event.ledger.all()), None)
    return [
        event.number,
        event.created.isoformat(timespec="seconds"),
        event.kind,
        event.audience,
        *map(_as_text, (event.actor or "", roll.who if roll else event.character_name, event.summary)),
        *rolled,
        *((line.karma, line.nuyen) if line else ("", "")),
        "voided" if roll and roll.voided else "undone" if event.is_undone else "",
    ]
