"""Saving what a runner owns as a kit of the table."""

import secrets
from collections.abc import Collection

from characters.access import Right
from characters.building.possession_edits import owned
from characters.models import Event
from characters.operations.base import Operation, character_operation
from characters.operations.table.content import ENTRIES, change_content
from characters.storage.store import Runner
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import same_name
from rules.engine.catalogue.unpacking import packed
from rules.engine.character.nesting import within
from rules.engine.content.entries import TABLE_ENTRY, Entry
from rules.engine.content.kits import KIT


def _new_id() -> str:
    return TABLE_ENTRY + secrets.token_hex(6)


@character_operation(Right.RULE)
def save_kit(operation: Operation, runner: Runner, name: str, keys: Collection[str]) -> Event | None:
    """It replaces the table's kit of that name. A thing that was made by hand becomes an entry of the table."""
    if not name:
        raise RuleError(msg("Give it a name."), "name")
    if not (chosen := [key for key in dict.fromkeys(keys) if not owned(runner, key).host]):
        raise RuleError(msg("Tick at least one thing."))
    possessions, own = runner.build.possessions, operation.table.library.own.entries
    ids: dict[str, str] = {}
    entries: dict[str, Entry] = {}
    for key in (key for each in chosen for key in (each, *within(possessions, each))):
        entry = possessions[key].entry
        ids[key] = entry.id or entry.replaces or _id_of_like(entry, [*own.values(), *entries.values()]) or _new_id()
        if not (entry.id or entry.replaces):
            entries[ids[key]] = entry.model_copy(update={"id": ids[key]})
    kit_id = next((each.id for each in own.values() if each.kit and same_name(each.name, name)), _new_id())
    entries[kit_id] = Entry(id=kit_id, kind=KIT, name=name, kit=packed(possessions, chosen, ids))
    return change_content(operation, {ENTRIES: entries}, msg("Catalogue: saved %(name)s", name=name))


def _id_of_like(entry: Entry, others: Collection[Entry]) -> str:
    namesakes = (each for each in others if each.name == entry.name)
    return next((each.id for each in namesakes if each.model_copy(update={"id": ""}).stored() == entry.stored()), "")
