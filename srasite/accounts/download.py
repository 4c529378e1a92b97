"""All of one user's data as a zip, holding only what they may see now."""

import json
from collections.abc import Iterable, Iterator
from io import BytesIO, TextIOWrapper
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.text import slugify

from campaigns.access import journal_of
from characters.access import Viewer
from characters.models import Event, Membership
from characters.operations.cards import ROLL
from srasite.accounts.models import User
from transfers.campaigns import campaign_file
from transfers.runners import character_file


def data_of(user: User) -> bytes:
    seats = list(user.memberships.select_related("table").order_by("pk"))
    campaigns = [seat for seat in seats if not seat.table.is_solo]
    run_by_user = {seat.table_id for seat in seats if seat.is_gm}
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", _json(_account(user, campaigns)))
        for character in user.characters.select_related("table").order_by("pk"):
            file = character_file(character, for_gm=character.table_id in run_by_user)
            archive.writestr(_file_name("runners", character.pk, character.name), _json(file))
        for table in (seat.table for seat in campaigns if seat.is_gm):
            archive.writestr(_file_name("campaigns", table.pk, table.name), _json(campaign_file(table, user)))
        _write_list(archive, "journal.json", _journal(user, campaigns))
        _write_list(archive, "rolls.json", _rolls(user, run_by_user))
    return packed.getvalue()


def _json(value: Any, indent: int | None = 2) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent)


def _file_name(folder: str, number: int, name: str) -> str:
    return f"{folder}/{slugify(f'{number} {name}', allow_unicode=True)}.json"


def _write_list(archive: ZipFile, name: str, items: Iterable[dict[str, Any]]) -> None:
    """An item at a time, so that years of rolls fit in memory."""
    with TextIOWrapper(archive.open(name, "w"), "utf-8") as file:
        file.write("[")
        for number, item in enumerate(items):
            file.write(f"{',' if number else ''}\n{_json(item, indent=None)}")
        file.write("\n]\n")


def _account(user: User, campaigns: list[Membership]) -> dict[str, Any]:
    return {
        "name": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "last_login": user.last_login,
        "campaigns": [{"name": seat.table.name, "role": seat.role} for seat in campaigns],
    }


def _journal(user: User, campaigns: list[Membership]) -> Iterator[dict[str, Any]]:
    for seat in campaigns:
        for entry in journal_of(seat.table, is_gm=seat.is_gm).filter(author=user).order_by("pk"):
            yield {"campaign": seat.table.name, "time": entry.created, "title": entry.title, "body": entry.body}


def _rolls(user: User, run_by_user: set[int]) -> Iterator[dict[str, Any]]:
    events = Event.objects.visible_to(user).filter(roll__roller=user, kind__in=("roll", ROLL))
    names = dict(user.memberships.values_list("table", "table__name"))
    for event in events.select_related("roll__character").order_by("pk").iterator(chunk_size=200):
        roll, viewer = event.roll, Viewer(user.pk, event.table_id, event.table_id in run_by_user)
        if roll and viewer.sees_dice_of(roll):
            outcome = roll.result.outcome
            yield {
                "campaign": names.get(event.table_id) or None,
                "time": event.created,
                "who": roll.who,
                "summary": str(event.summary),
                "dice": [die.face for die in outcome.dice],
                "hits": outcome.hits,
                "outcome": [str(tag.label) for tag in outcome.tags],
                "voided": roll.voided,
            }
