"""A stored campaign as a file, and a file as a new campaign."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from campaigns.models import JournalEntry, SharedContact
from campaigns.operations.membership import found_campaign
from characters.access import listed_characters, seat_at
from characters.catalogue import own_entries
from characters.models import Audience, Character, Event, Table, Waiver
from characters.models.event import IMPORTED, IMPORTED_CHANGE, IMPORTED_LEDGER
from characters.models.table import User
from characters.operations.base import SYNC, Actor, Operation, founding_operation
from characters.operations.content import ENTRIES, change_content
from characters.portraits import kept_portrait
from characters.store import Runner, load_runners
from rules.core import limits
from rules.core.hosts import HOST, SERVES, VIRTUAL
from rules.core.schema import at
from rules.core.text import msg
from rules.files.campaign import FORMAT, VERSION, LoadedCampaign, Seat
from rules.files.loaded import LoadedCharacter
from rules.files.table import table_file
from rules.files.writing import write_character
from transfers import runners
from transfers.history import Past, moment, record_past

_LOG_BYTES = 8 * 1024 * 1024
"""Leaves most of the largest file that can be imported to the sheets."""
_LINE_OVERHEAD = 160


def campaign_file(table: Table, user: User) -> dict[str, Any]:
    seat_at(user, table.pk, gm=True)
    cast = listed_characters().filter(table=table).exclude(state__has_key=SERVES).select_related("owner").order_by("pk")
    everyone = load_runners(cast)
    places = {runner.character.pk: place for place, runner in enumerate(everyone, start=1)}
    journal = JournalEntry.objects.filter(campaign=table.pk, removed=False).order_by("pk")
    return {
        **{"format": FORMAT, "version": VERSION, "system": table.system_key, "name": table.name},
        "table": table_file(table.system, table.house_rules, table.customs, own_entries(table).values()),
        "characters": [_seat(runner) for runner in everyone],
        "journal": [
            {"title": e.title, "body": e.body, "gm_only": e.gm_only, "when": e.created.isoformat(timespec="seconds")}
            for e in journal
        ],
        "contacts": [
            {
                **{key: value for key, value in contact.content.items() if key != "removed"},
                "loyalties": {str(places[int(pk)]): n for pk, n in contact.loyalties.items() if int(pk) in places},
            }
            for contact in SharedContact.objects.filter(campaign=table.pk, removed=False).order_by("pk")
        ],
        "log": list(_log(table, places))[::-1],
    }


def _seat(runner: Runner) -> dict[str, Any]:
    character, loaded = runner.character, runners.loaded_from(runner, for_gm=True)
    if (hosts := runner.system.fighting.hosts) and runner.build.state.get(VIRTUAL) == HOST:
        loaded = replace(loaded, build=hosts.at_rest(loaded.build))
    waivers = character.waivers.filter(table=character.table_id).order_by("finding")
    return {
        **({"player": str(character.owner)} if character.owner else {"npc": True}),
        **{key: getattr(character, key) for key in ("reveal", "automatic", "approval", "review_comment", "archived")},
        "waivers": [{"finding": waiver.finding, "size": f"{waiver.size:f}"} for waiver in waivers],
        "sheet": write_character(loaded, with_rules=False),
    }


def _log(table: Table, places: Mapping[int, int]) -> Iterator[dict[str, Any]]:
    """The newest first, as text. A ledger's imported lines go with its runner."""
    events = table.events.exclude(kind__in=(SYNC, IMPORTED_LEDGER)).select_related("roll", "character")
    events = events.defer("data", "character__story", "character__creation_record").order_by("-number")
    room = _LOG_BYTES
    for event in events[: limits.LOG_LINES].iterator(chunk_size=1_000):
        text, roll = str(event.summary), event.thrown
        if roll:
            outcome = roll.result.outcome
            is_concealed = event.character and event.character.is_concealed
            faces = "" if is_concealed else f" ({' '.join(str(die.face) for die in outcome.dice)})"
            text = f"{text}: {msg('Voided') if roll.voided else outcome.hits_text}{faces}"
        if (room := room - len(text) - _LINE_OVERHEAD) < 0:
            return
        yield {
            "when": event.created.isoformat(timespec="seconds"),
            "audience": event.audience,
            "who": (roll.who if roll else event.character_name)[: limits.NAME],
            "character": places.get(event.character_id or 0, 0),
            "text": text[: limits.NOTE],
            "roll": bool(event.roll_id) or event.kind == IMPORTED,
        }


def with_portraits(campaign: LoadedCampaign) -> LoadedCampaign:
    """Checks and resizes them before anything is locked."""

    def ready(loaded: LoadedCharacter) -> LoadedCharacter:
        with at(loaded.build.name):
            return replace(loaded, portrait=kept_portrait(loaded.portrait))

    return replace(campaign, characters=[ready(loaded) for loaded in campaign.characters])


@founding_operation
def take_in(actor: Actor, campaign: LoadedCampaign) -> Event:
    """Whoever imports it is its GM, and holds the runners until they are handed over."""
    file, content = campaign.file, campaign.content
    operation = found_campaign(actor, file.name, campaign.system)
    table = operation.table
    table.house_rules = dict(content.house_rules)
    table.save(update_fields=["house_rules"])
    founded = operation.record("campaign", msg("Imported %(name)s", name=file.name))
    wanted = {ENTRIES: content.entries, "skills": content.skills, "metatypes": content.metatypes}
    change_content(operation, wanted, msg("Imported its custom content"))
    cast = [_seated(operation, *pair) for pair in zip(file.characters, campaign.characters, strict=True)]
    by_place = dict(enumerate(cast, start=1))
    for entry in file.journal:
        row = JournalEntry.objects.create(campaign_id=table.pk, **entry.model_dump(exclude={"when"}))
        JournalEntry.objects.filter(pk=row.pk).update(created=moment(entry.when))
    ids = {str(place): str(character.pk) for place, character in by_place.items()}
    for contact in file.contacts:
        loyalties = {ids[place]: n for place, n in contact.loyalties.items() if place in ids}
        SharedContact.objects.create(campaign_id=table.pk, **contact.model_dump() | {"loyalties": loyalties})
    record_past(
        operation,
        [
            Past(IMPORTED if n.roll else IMPORTED_CHANGE, n.when, n.text, n.audience, by_place.get(n.character), n.who)
            for n in file.log
        ],
    )
    for seat, character in zip(file.characters, cast, strict=True):
        if seat.player:
            summary = msg("Its player was %(name)s", name=seat.player)
            operation.record("created", summary, character, audience=Audience.PRIVATE)
    return founded


def _seated(operation: Operation, seat: Seat, loaded: LoadedCharacter) -> Character:
    columns = seat.model_dump(include={"approval", "review_comment", "archived"})
    if seat.npc:
        columns |= {"reveal": seat.reveal, "automatic": seat.automatic, "approval": "approved"}
    if loaded.build.is_draft and columns["approval"] == "approved":
        columns["approval"] = "none"
    character = runners.store(operation, loaded, owner=None if seat.npc else operation.user, **columns)
    sizes = {waiver.finding: waiver.size for waiver in seat.waivers}
    Waiver.objects.bulk_create(
        Waiver(character=character, table=operation.table, finding=finding, size=size)
        for finding, size in sizes.items()
    )
    return character
