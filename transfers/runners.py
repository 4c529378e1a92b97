"""A stored character as a file, and a file as a stored character."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from campaigns.long_writes.filling import Filling
from campaigns.long_writes.pacing import batches
from characters.access import Right, seat_at
from characters.long_jobs import in_turns
from characters.models import Audience, Character, Event, LedgerLine, Portrait
from characters.models.event import IMPORTED_LEDGER
from characters.operations import lifecycle
from characters.operations.base import Actor, Operation, already_done, character_operation, write
from characters.portraits import version_of
from characters.quotas import check_room
from characters.store import Runner, load_runner
from rules.core.build import Build
from rules.core.errors import RuleError
from rules.core.text import Label, msg, restored_label
from rules.core.turns import SECRET, forgetting
from rules.files.format import MOST_KARMA, MOST_NUYEN
from rules.files.loaded import Expense, LoadedCharacter
from rules.files.sizes import importable
from rules.files.table import customs_in
from rules.files.writing import write_character
from transfers.history import Past, record_past


def loaded_from(runner: Runner, *, for_gm: bool) -> LoadedCharacter:
    character = runner.character
    lines = character.ledger.order_by("pk").values_list("event__created", "event__stored_summary", "karma", "nuyen")
    return LoadedCharacter(
        system=runner.system,
        build=runner.build if for_gm else forgetting(runner.build, SECRET),
        rules=character.table.rules,
        story=character.story,
        portrait=bytes(character.portrait.webp) if character.portrait_version else b"",
        ledger=tuple(
            Expense(when.isoformat(timespec="seconds"), str(restored_label(summary)), karma, nuyen)
            for when, summary, karma, nuyen in lines
        ),
        record={key: value for key, value in character.creation_record.items() if key != lifecycle.IMPORTED},
    )


def character_file(character: Character, *, for_gm: bool) -> Iterator[bytes]:
    yield from importable(write_character(loaded_from(load_runner(character), for_gm=for_gm)))


def store(filling: Filling, operation: Operation, loaded: LoadedCharacter, **columns: Any) -> Character:
    """With no owner yet. Its portrait must be ready to keep."""
    build = replace(loaded.build, name=loaded.build.name or str(msg("New runner")))
    ledger = [] if build.is_draft else _balanced_ledger(loaded)
    with filling.step():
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
    for lines in in_turns(batches(ledger)):
        past = [Past(IMPORTED_LEDGER, line.when, line.reason, Audience.PRIVATE, character) for line in lines]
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
                    house_rules=dict(loaded.rules.changes),
                    definitions=customs_in(loaded.system, loaded.rules).stored(),
                )
            character = store(filling, operation, loaded)
            filling.give(character)
            character.owner = actor.user  # Not saved yet. Without it, it would settle in as an NPC.
            with filling.step():
                events.append(operation.record("created", summary, character, audience=Audience.PRIVATE))
                lifecycle.settle_in(operation, character)
        return finish(filling, actor, events[0])


def finish(filling: Filling, actor: Actor, first: Event) -> Event:
    """The first event gets its action key only now, so that a retry after a failure is not taken for a repeat."""

    def keyed() -> Event:
        first.action_key = actor.action_key
        first.save(update_fields=["action_key"])
        return first

    return filling.finish(keyed)


@character_operation(Right.OWN, even_archived=True)
def hand_over(operation: Operation, runner: Runner, user_id: int) -> Event:
    """A GM gives a runner of their own to a member."""
    character = runner.character
    seat_at(operation.user, character.table_id, gm=True)
    if not (member := operation.table.members.select_related("user").filter(user=user_id).first()):
        raise RuleError(msg("That person is no longer in the campaign."), "user")
    if member.user_id != character.owner_id:
        check_room(member.user, runners=1)
    character.owner = member.user
    character.save(update_fields=["owner"])
    return operation.record("move", msg("Handed to %(name)s", name=str(member.user)), character)
