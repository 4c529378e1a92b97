"""All of one user's data as a zip, holding only what they may see now."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from campaigns.access import journal_of
from characters.access import ANYONE, viewer_at
from characters.http.downloads import spooled, write_pieces
from characters.http.responses import fragment, signed_in
from characters.models import Event, Membership
from characters.models.event_kinds import kinds_where
from characters.presenters.log.lines import lines_in_batches
from characters.storage.long_jobs import a_few_at_a_time
from rules.files.text.json_pieces import list_in_pieces
from rules.files.text.sizes import TooLargeError
from srasite.accounts.models import User
from transfers.campaign_export import campaign_file
from transfers.runners import character_file

Batches = Iterable[list[dict[str, Any]]]


@fragment
def download(request: HttpRequest) -> HttpResponse:
    return spooled("safehouse-data.zip", "application/zip", partial(_pack, signed_in(request)))


def _pack(user: User, packed: IO[bytes]) -> None:
    too_large = []
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, pieces in _files(user):
            try:
                with archive.open(name, "w") as file:
                    write_pieces(pieces, file)
            except TooLargeError as error:
                too_large.append(f"{name}: {error}\n")  # It is whole all the same, and theirs to keep.
        if too_large:
            archive.writestr("too-large-to-import.txt", "".join(too_large))


def _files(user: User) -> Iterator[tuple[str, Iterable[bytes]]]:
    seats = list(user.memberships.select_related("table").defer("table__definitions").order_by("pk"))
    campaigns = [seat for seat in seats if not seat.table.is_solo]
    viewers = {seat.table_id: viewer_at(seat) for seat in seats}
    yield "account.json", [_json(_account(user, campaigns), indent=2)]
    for characters in a_few_at_a_time(user.characters.select_related("table")):
        for character in characters:
            file = character_file(character, viewers.get(character.table_id, ANYONE))
            yield _file_name("runners", character.pk, character.name), file
    for table in (seat.table for seat in campaigns if seat.is_gm):
        yield _file_name("campaigns", table.pk, table.name), campaign_file(table, user)
    yield "journal.json", _list(_journal(user, campaigns))
    yield "rolls.json", _list(_rolls(user, seats))


def _json(value: Any, indent: int | None = None) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent).encode()


def _file_name(folder: str, number: int, name: str) -> str:
    return f"{folder}/{slugify(f'{number} {name}', allow_unicode=True)}.json"


def _list(batches: Batches) -> Iterator[bytes]:
    yield from list_in_pieces(map(_json, batch) for batch in batches)
    yield b"\n"


def _account(user: User, campaigns: list[Membership]) -> dict[str, Any]:
    return {
        "name": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "last_login": user.last_login,
        "campaigns": [{"name": seat.table.name, "role": seat.role} for seat in campaigns],
    }


def _journal(user: User, campaigns: list[Membership]) -> Batches:
    for seat in campaigns:
        for entries in a_few_at_a_time(journal_of(seat.table, is_gm=seat.is_gm).filter(author=user)):
            yield [{"campaign": seat.table.name, "time": e.created, "title": e.title, "body": e.body} for e in entries]


def _rolls(user: User, seats: list[Membership]) -> Batches:
    names = {seat.table_id: seat.table.name for seat in seats}
    made = Event.objects.visible_to(user).filter(roll__roller=user, kind__in=kinds_where(lambda t: t.makes_roll))
    for lines in lines_in_batches(made, map(viewer_at, seats), "pk"):
        yield [
            {
                "campaign": names.get(line.table_id) or None,
                "time": line.created,
                "who": line.who,
                "summary": line.summary,
                "dice": [int(face) for face in line.dice.split()],
                "hits": line.score.hits,
                "outcome": [str(tag.label) for tag in line.score.tags],
                "voided": line.withdrawn == "voided",
            }
            for line in lines
            if line.score and line.dice is not None
        ]
