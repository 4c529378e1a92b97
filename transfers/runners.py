"""A stored character as a file, and a file as a stored character."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from characters.access import Right, seat_at
from characters.models import Audience, Character, Event, LedgerLine, Portrait
from characters.models.event import IMPORTED_LEDGER
from characters.operations import lifecycle
from characters.operations.base import Actor, Operation, character_operation, founding_operation, write
from characters.portraits import version_of
from characters.store import Runner, load_runner
from rules.core import limits
from rules.core.build import Build
from rules.core.errors import RuleError
from rules.core.text import Label, msg
from rules.core.turns import SECRET, forgetting
from rules.files.loaded import Expense, LoadedCharacter
from rules.files.table import customs_in
from rules.files.writing import write_character
from transfers.history import Past, record_past


def loaded_from(runner: Runner, *, for_gm: bool) -> LoadedCharacter:
    character = runner.character
    lines = character.ledger.select_related("event").order_by("-pk")[: limits.LEDGER_LINES - 1]
    return LoadedCharacter(
        system=runner.system,
        build=runner.build if for_gm else forgetting(runner.build, SECRET),
        rules=character.table.rules,
        story=character.story,
        portrait=bytes(character.portrait.webp) if character.portrait_version else b"",
        ledger=tuple(
            Expense(line.event.created.isoformat(timespec="seconds"), str(line.event.summary), line.karma, line.nuyen)
            for line in reversed(lines)
        ),
        record={key: value for key, value in character.creation_record.items() if key != lifecycle.IMPORTED},
    )


def character_file(character: Character, *, for_gm: bool) -> dict[str, Any]:
    return write_character(loaded_from(load_runner(character), for_gm=for_gm))


def store(operation: Operation, loaded: LoadedCharacter, **columns: Any) -> Character:
    """Its portrait must be ready to keep."""
    build = replace(loaded.build, name=loaded.build.name or str(msg("New runner")))
    character = Character.objects.create(
        table=operation.table,
        name=build.name,
        metatype=build.metatype,
        story=loaded.story,
        creation_record=loaded.record | {lifecycle.IMPORTED: True},
        portrait_version=version_of(loaded.portrait),
        **columns,
    )
    if loaded.portrait:
        Portrait.objects.create(character=character, webp=loaded.portrait)
    write(Runner(character, Build(build.system, build.metatype, build.name)), build)
    if not build.is_draft:
        _open_ledger(operation, character, loaded)
    return character


def _open_ledger(operation: Operation, character: Character, loaded: LoadedCharacter) -> None:
    build, lines = loaded.build, list(loaded.ledger)
    karma = build.karma - sum(line.karma for line in lines)
    nuyen = build.nuyen - sum((line.nuyen for line in lines), Decimal(0))
    if abs(nuyen) > 100 * limits.NUYEN:
        raise RuleError(msg("Its ledger adds up to more than can be stored."))
    if karma or nuyen:
        lines.insert(0, Expense(lines[0].when if lines else "", str(msg("Opening balance")), karma, nuyen))
    events = record_past(
        operation, [Past(IMPORTED_LEDGER, line.when, line.reason, Audience.PRIVATE, character) for line in lines]
    )
    LedgerLine.objects.bulk_create(
        LedgerLine(character=character, event=event, karma=line.karma, nuyen=line.nuyen)
        for event, line in zip(events, lines, strict=True)
    )


@founding_operation
def take_in(actor: Actor, runners: Sequence[tuple[LoadedCharacter, Label]]) -> Event:
    """Each becomes a solo runner under its own house rules, with the line that starts its history."""
    events: list[Event] = []
    for loaded, summary in runners:
        table = lifecycle.solo_table(actor.user, loaded.system.key)
        table.house_rules, table.definitions = (
            dict(loaded.rules.changes),
            customs_in(loaded.system, loaded.rules).stored(),
        )
        table.save(update_fields=["house_rules", "definitions"])
        operation = Operation(Actor(actor.user) if events else actor, table, is_gm=True)
        character = store(operation, loaded, owner=actor.user)
        events.append(operation.record("created", summary, character, audience=Audience.PRIVATE))
        lifecycle.settle_in(operation, character)
    return events[0]


@character_operation(Right.OWN, even_archived=True)
def hand_over(operation: Operation, runner: Runner, user_id: int) -> Event:
    """A GM gives a runner of their own to a member."""
    character = runner.character
    seat_at(operation.user, character.table_id, gm=True)
    if not (member := operation.table.members.select_related("user").filter(user=user_id).first()):
        raise RuleError(msg("That person is no longer in the campaign."), "user")
    character.owner = member.user
    character.save(update_fields=["owner"])
    return operation.record("move", msg("Handed to %(name)s", name=str(member.user)), character)
