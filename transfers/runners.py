"""A stored character as a file, and a file as a stored character."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from campaigns.long_writes.filling import Filling
from campaigns.long_writes.pacing import batches
from characters.access import Viewer
from characters.models import Audience, Character, Event, EventKind, LedgerLine, Portrait
from characters.operations.base import Actor, Operation, already_done, write
from characters.operations.runners import lifecycle
from characters.presenters.sheet_view import build_for_export
from characters.storage.long_jobs import in_turns
from characters.storage.portraits import version_of
from characters.storage.quotas import check_room
from characters.storage.store import Runner, create_blank, load_runner
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, msg, restored_label
from rules.files.character.format import MOST_KARMA, MOST_NUYEN
from rules.files.character.loaded import Expense, LoadedCharacter
from rules.files.character.writing import write_character
from rules.files.table.table_file import customs_in
from rules.files.text.sizes import importable
from transfers.history import Past, record_past


def loaded_from(runner: Runner, viewer: Viewer) -> LoadedCharacter:
    character = runner.character
    lines = character.ledger.order_by("pk").values_list("event__created", "event__stored_summary", "karma", "nuyen")
    return LoadedCharacter(
        system=runner.system,
        build=build_for_export(runner, viewer),
        rules=character.table.rules,
        story=character.story,
        portrait=bytes(character.portrait.webp) if character.portrait_version else b"",
        ledger=tuple(
            Expense(when.isoformat(timespec="seconds"), str(restored_label(summary)), karma, nuyen)
            for when, summary, karma, nuyen in lines
        ),
        record={key: value for key, value in character.creation_record.items() if key != lifecycle.IMPORTED},
    )


def character_file(character: Character, viewer: Viewer) -> Iterator[bytes]:
    yield from importable(write_character(loaded_from(load_runner(character), viewer)))


def store(filling: Filling, operation: Operation, loaded: LoadedCharacter, **columns: Any) -> Character:
    """With no owner yet. Its portrait must be ready to keep."""
    build = replace(loaded.build, name=loaded.build.name or str(msg("New runner")))
    ledger = [] if build.is_draft else _balanced_ledger(loaded)
    with filling.step():
        blank = create_blank(
            operation.table,
            build,
            story=loaded.story,
            creation_record=loaded.record | {lifecycle.IMPORTED: True},
            portrait_version=version_of(loaded.portrait),
            **columns,
        )
        character = blank.character
        if loaded.portrait:
            Portrait.objects.create(character=character, webp=loaded.portrait)
        write(blank, build)
    for lines in in_turns(batches(ledger)):
        past = [Past(EventKind.IMPORTED_LEDGER, line.when, line.reason, Audience.PRIVATE, character) for line in lines]
        with filling.step():
            LedgerLine.objects.bulk_create(
                LedgerLine(character=character, event=event, karma=line.karma, nuyen=line.nuyen)
                for event, line in zip(record_past(operation, past), lines, strict=True)
            )
    return character


def _balanced_ledger(loaded: LoadedCharacter) -> list[Expense]:
    build, lines = loaded.build, list(loaded.ledger)
    karma = build.karma - sum(line.karma for line in lines)
    nuyen = build.nuyen - sum((line.nuyen for line in lines), Decimal(0))
    if abs(karma) > MOST_KARMA or abs(nuyen) > MOST_NUYEN:
        raise RuleError(msg("Its ledger adds up to more than can be stored."))
    if karma or nuyen:
        lines.insert(0, Expense(lines[0].when if lines else "", str(msg("Opening balance")), karma, nuyen))
    return lines


def take_in(actor: Actor, runners: Sequence[tuple[LoadedCharacter, Label]]) -> Event:
    """Each becomes a solo runner under its own house rules, with the line that starts its history."""
    if earlier := already_done(actor):
        return earlier
    check_room(actor.user, runners=len(runners))
    events: list[Event] = []
    with Filling(actor) as filling:
        for loaded, summary in runners:
            with filling.step():
                operation = filling.new_table(
                    system_key=loaded.system.key,
                    is_solo=True,
                    house_rules=dict(loaded.rules.house_rules.changes),
                    definitions=customs_in(loaded.rules).stored(),
                )
            character = store(filling, operation, replace(loaded, build=loaded.build.as_runner()))
            filling.give(character)
            character.owner = actor.user  # Not saved yet. Without it, a spirit would arrive as an NPC.
            with filling.step():
                events.append(operation.record(EventKind.CREATED, summary, character))
                lifecycle.arrive_at_table(operation, character)
        return finish(filling, actor, events[0])


def finish(filling: Filling, actor: Actor, first: Event) -> Event:
    """The first event gets its action key only now, so that a retry after a failure is not taken for a repeat."""

    def keyed() -> Event:
        first.action_key = actor.action_key
        first.save(update_fields=["action_key"])
        return first

    return filling.finish(keyed)
