"""Adding, changing, removing and switching what a runner owns."""

import secrets

from characters.access import Right
from characters.models import Audience, Event
from characters.operations.base import Operation, character_operation
from characters.operations.building import save_build
from characters.store import Runner
from characters.versions import check_version
from rules.core import limits
from rules.core.build import Build
from rules.core.catalogue import checked_entry, completed, target_names
from rules.core.changes import put
from rules.core.entries import Possession
from rules.core.errors import RuleError
from rules.core.text import Label, msg


def owned(runner: Runner, key: str) -> Possession:
    if key not in runner.build.possessions:
        raise RuleError(msg("This runner no longer has that. Reload the page."))
    return runner.build.possessions[key]


def checked(runner: Runner, item: Possession) -> Possession:
    entry = checked_entry(runner.system, item.entry, target_names(runner.system, runner.sheet))
    return completed(runner.sheet, item.model_copy(update={"entry": entry}))


def with_new(build: Build, item: Possession) -> Build:
    if len(build.possessions) >= limits.POSSESSIONS:
        raise RuleError(msg("A runner can own %(most)s things at most.", most=limits.POSSESSIONS))
    return put(build, "possessions", secrets.token_hex(6), item)


def without(build: Build, key: str) -> Build:
    for pin_key, pin in build.pins.items():
        if pin.test == f"possession:{key}":
            build = put(build, "pins", pin_key, None)
    return put(build, "possessions", key, None)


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
    build = put(runner.build, "possessions", key, item)
    return _save(operation, runner, build, held, msg("Changed %(name)s", name=item.label))


@character_operation(Right.PLAY)
def remove_possession(operation: Operation, runner: Runner, key: str) -> Event | None:
    item = owned(runner, key)
    return _save(operation, runner, without(runner.build, key), item, msg("Removed %(name)s", name=item.label))


@character_operation(Right.PLAY)
def switch_possession(operation: Operation, runner: Runner, key: str, *, active: bool) -> Event | None:
    item = owned(runner, key)
    if not runner.system.content.kinds[item.entry.kind].switchable:
        raise RuleError(msg("%(name)s is always in effect.", name=item.label))
    summary = msg("Switched %(name)s on", name=item.label) if active else msg("Switched %(name)s off", name=item.label)
    build = put(runner.build, "possessions", key, item.model_copy(update={"active": active}))
    return operation.save(runner, build, "switch", summary, audience=Audience.TABLE)
