"""Adding, changing, removing, switching and using up what a runner owns."""

import secrets
from dataclasses import replace

from characters.access import Right
from characters.models import Audience, Event
from characters.operations.base import Operation, character_operation
from characters.operations.building import save_build
from characters.operations.sustaining import end_spells
from characters.store import Runner
from characters.versions import check_version
from rules.core import limits
from rules.core.build import Build
from rules.core.catalogue import EntryChecker, completed
from rules.core.changes import put
from rules.core.entries import Entry
from rules.core.errors import RuleError
from rules.core.nesting import placed, within
from rules.core.possessions import Possession
from rules.core.text import Label, msg


def owned(runner: Runner, key: str) -> Possession:
    if key not in runner.build.possessions:
        raise RuleError(msg("This runner no longer has that. Reload the page."))
    return runner.build.possessions[key]


def checked(runner: Runner, item: Possession) -> Possession:
    """An entry from a catalogue was checked when it went in there."""
    if not item.entry.id:
        entry = EntryChecker.under(runner.system, runner.sheet.rules, runner.sheet).checked(item.entry)
        item = item.model_copy(update={"entry": entry})
    return completed(runner.sheet, item)


def with_new(build: Build, item: Possession, key: str = "") -> Build:
    if len(build.possessions) >= limits.POSSESSIONS:
        raise RuleError(msg("A runner can own %(most)s things at most.", most=limits.POSSESSIONS))
    if (
        item.entry.needs_host
        and item.entry.is_stock
        and not (item.host or item.entry.nuyen or item.entry.price_of_host)
    ):
        raise RuleError(msg("%(name)s is not sold alone. Say what it goes in.", name=item.label), "host")
    return placed(build, key or secrets.token_hex(6), item)


def without(build: Build, key: str) -> Build:
    """Its parts go with it."""
    gone = {key, *within(build.possessions, key)}
    tests = {f"possession:{each}" for each, item in build.with_built_in().items() if each in gone or item.host in gone}
    return replace(
        build,
        possessions={each: item for each, item in build.possessions.items() if each not in gone},
        pins={each: pin for each, pin in build.pins.items() if pin.test not in tests},
    )


def with_fewer(runner: Runner, key: str, count: int) -> Build:
    item = owned(runner, key)
    if count > item.quantity:
        raise RuleError(
            msg("This runner has only %(count)s of %(name)s.", count=item.quantity, name=item.label), "count"
        )
    if count == item.quantity:
        return without(runner.build, key)
    return put(runner.build, "possessions", key, item.model_copy(update={"quantity": item.quantity - count}))


def _save(operation: Operation, runner: Runner, build: Build, item: Possession, summary: Label) -> Event | None:
    """At no cost, which takes the right to build unless the thing is temporary."""
    if runner.system.content.kinds[item.entry.kind].temporary:
        return operation.save(runner, build, "effect", summary, audience=Audience.TABLE)
    operation.require(Right.BUILD, runner.character)
    return save_build(operation, runner, build, summary)


@character_operation(Right.PLAY)
def add_possession(operation: Operation, runner: Runner, item: Possession) -> Event | None:
    item = checked(runner, item)
    return _save(operation, runner, with_new(runner.build, item), item, msg("Added %(name)s", name=item.label))


@character_operation(Right.PLAY)
def replace_possession(
    operation: Operation, runner: Runner, key: str, item: Possession, read_at: str | None = None
) -> Event | None:
    held = owned(runner, key)
    check_version(held, read_at)
    item = checked(runner, item)
    build = placed(runner.build, key, item)
    return _save(operation, runner, build, held, msg("Changed %(name)s", name=item.label))


@character_operation(Right.PLAY)
def remove_possession(operation: Operation, runner: Runner, key: str) -> Event | None:
    item = owned(runner, key)
    if not (item.sustained and item.link):
        return _save(operation, runner, without(runner.build, key), item, msg("Removed %(name)s", name=item.label))
    return end_spells(operation, runner, runner.build, {item.link}, msg("%(name)s is dropped", name=item.entry.label))


@character_operation(Right.PLAY)
def switch_possession(operation: Operation, runner: Runner, key: str, *, active: bool) -> Event | None:
    item = owned(runner, key)
    if not runner.system.content.kinds[item.entry.kind].switchable:
        raise RuleError(msg("%(name)s is always in effect.", name=item.label))
    summary = msg("Switched %(name)s on", name=item.label) if active else msg("Switched %(name)s off", name=item.label)
    build = put(runner.build, "possessions", key, item.model_copy(update={"active": active}))
    return operation.save(runner, build, "switch", summary, audience=Audience.TABLE)


@character_operation(Right.PLAY)
def use_up(operation: Operation, runner: Runner, key: str) -> Event:
    """One is gone, and its effects last as a temporary effect. A second dose does not add to the first."""
    item = owned(runner, key)
    if not item.entry.consumable or runner.build.is_draft:
        raise RuleError(msg("%(name)s cannot be used up now.", name=item.label))
    build = with_fewer(runner, key, 1)
    if item.entry.effects:
        kind = next(kind for kind in runner.system.content.kinds.values() if kind.temporary)
        kept = {
            name: getattr(item.entry, name) for name in ("id", "name", "min_rating", "max_rating", "effects", "stats")
        }
        effect = Possession(entry=Entry(kind=kind.key, **kept), rating=item.rating)
        build = with_new(build, effect, f"used-{item.entry.id or key}")
    return operation.commit(runner, build, "effect", msg("Used %(name)s", name=item.label), audience=Audience.TABLE)
