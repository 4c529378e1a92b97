"""A table's own catalogue entries, skills and metatypes."""

import secrets
from collections.abc import Mapping
from typing import Any

from characters.access import require_gm
from characters.catalogue import own_entries
from characters.models import Event, Table, TableEntry
from characters.operations.base import Operation, table_operation
from characters.operations.house_rules import store_house_rules
from characters.operations.undo import KIND as UNDO
from characters.operations.undo import prevented_by, undoes
from characters.versions import check_version
from rules.core import limits
from rules.core.catalogue import EntryChecker
from rules.core.changes import Change
from rules.core.customs import checked_metatype, checked_skill
from rules.core.definitions import Metatype, SkillDefinition
from rules.core.entries import TABLE_ENTRY, Entry
from rules.core.errors import RuleError
from rules.core.schema import Schema
from rules.core.text import Label, msg
from rules.files.table import read_table_file

KIND = "content"
ENTRIES = "entries"
DEFINITIONS = ("skills", "metatypes")

Sections = Mapping[str, Mapping[str, Schema | None]]
"""By section and key, what is to be there. None removes."""


def _held(table: Table) -> dict[str, dict[str, Any]]:
    held = {section: {row["key"]: row for row in table.definitions.get(section, ())} for section in DEFINITIONS}
    return held | {ENTRIES: dict(table.entries.values_list("key", "value"))}


def _store(table: Table, held: dict[str, dict[str, Any]], changes: list[Change]) -> None:
    for change in changes:
        held[change.section][change.key] = change.after
    kept = {section: [row for row in rows.values() if row] for section, rows in held.items()}
    if len(kept[ENTRIES]) > limits.TABLE_ENTRIES:
        raise RuleError(msg("A table can have %(most)s entries of its own at most.", most=limits.TABLE_ENTRIES))
    if any(len(kept[section]) > limits.TABLE_DEFINITIONS for section in DEFINITIONS):
        raise RuleError(
            msg("A table can have %(most)s skills of its own, and as many metatypes.", most=limits.TABLE_DEFINITIONS)
        )
    table.definitions = {section: kept[section] for section in DEFINITIONS if kept[section]}
    table.save(update_fields=["definitions"])
    entries = [change for change in changes if change.section == ENTRIES]
    table.entries.filter(key__in=[change.key for change in entries]).delete()
    TableEntry.objects.bulk_create(TableEntry(table=table, key=c.key, value=c.after) for c in entries if c.after)


def change_content(operation: Operation, wanted: Sections, summary: Label) -> Event | None:
    table, held = operation.table, _held(operation.table)
    changes = [
        Change(section, key, held[section].get(key), value.stored() if value else None)
        for section, values in wanted.items()
        for key, value in values.items()
    ]
    if not (changes := [change for change in changes if change.before != change.after]):
        return None
    _store(table, held, changes)
    data = {"content": [[c.section, c.key, c.before, c.after] for c in changes]}
    return operation.record(KIND, summary, table.characters.first() if table.is_solo else None, data=data)


@undoes(KIND)
def _undo_content(operation: Operation, event: Event, summary: Label) -> Event:
    require_gm(operation.is_gm)
    table, held = operation.table, _held(operation.table)
    changes = [Change(*change).reversed() for change in event.data["content"]]
    if any(held[change.section].get(change.key) != change.before for change in changes):
        raise prevented_by(table.events.filter(kind=KIND, pk__gt=event.pk, undone_by=None).order_by("-pk").first())
    _store(table, held, [_retiring(table, change) for change in changes])
    return operation.record(UNDO, summary, event.character, undoes=event)


def _retiring(table: Table, change: Change) -> Change:
    """A runner or its history may name a skill or a metatype, so one that was added is never taken away."""
    if change.after or change.section == ENTRIES or change.key in getattr(table.system.content, change.section):
        return change
    return Change(change.section, change.key, change.before, change.before | {"retired": True})


@table_operation(gm=True)
def save_entry(operation: Operation, entry: Entry, read_at: str | None = None) -> Event | None:
    """An entry with no id of the table's is a new one."""
    table = operation.table
    if entry.id.startswith(TABLE_ENTRY):
        check_version(own_entries(table).get(entry.id), read_at)
    else:
        entry = entry.model_copy(update={"id": TABLE_ENTRY + secrets.token_hex(6)})
    entry = EntryChecker.under(table.system, table.rules).checked(entry)
    return change_content(operation, {ENTRIES: {entry.id: entry}}, msg("Catalogue: saved %(name)s", name=entry.name))


@table_operation(gm=True)
def remove_entry(operation: Operation, entry_id: str) -> Event | None:
    """Runners who own it keep their copy."""
    if not (entry := own_entries(operation.table).get(entry_id)):
        return None
    return change_content(operation, {ENTRIES: {entry_id: None}}, msg("Catalogue: removed %(name)s", name=entry.name))


@table_operation(gm=True)
def save_skill(operation: Operation, skill: SkillDefinition, read_at: str | None = None) -> Event | None:
    table = operation.table
    check_version(table.rules.skills.get(skill.key), read_at if skill.key else None)
    skill = checked_skill(table.system, table.rules, skill)
    return change_content(operation, {"skills": {skill.key: skill}}, msg("Skills: saved %(name)s", name=skill.name))


@table_operation(gm=True)
def save_metatype(operation: Operation, metatype: Metatype, read_at: str | None = None) -> Event | None:
    table = operation.table
    check_version(table.rules.metatypes.get(metatype.key), read_at if metatype.key else None)
    metatype = checked_metatype(table.system, table.rules, metatype)
    summary = msg("Metatypes: saved %(name)s", name=metatype.name)
    return change_content(operation, {"metatypes": {metatype.key: metatype}}, summary)


@table_operation(gm=True)
def restore_definition(operation: Operation, section: str, key: str) -> Event | None:
    """Goes back to the system's own skill or metatype."""
    stock = getattr(operation.table.system.content, section).get(key) if section in DEFINITIONS else None
    if not stock:
        raise RuleError(msg("The system has none of its own by that name."))
    return change_content(operation, {section: {key: None}}, msg("%(name)s is as usual again", name=stock.label))


@table_operation(gm=True)
def import_content(operation: Operation, content: bytes) -> Event:
    """The house rules become the file's. Its content is added, in place of any with the same key."""
    table = operation.table
    file = read_table_file(content, table.system, table.rules)
    summary = msg(
        "Imported entries: %(entries)s, skills: %(skills)s, metatypes: %(metatypes)s",
        entries=len(file.entries),
        skills=len(file.skills),
        metatypes=len(file.metatypes),
    )
    wanted: Sections = {ENTRIES: file.entries, "skills": file.skills, "metatypes": file.metatypes}
    events = change_content(operation, wanted, summary), store_house_rules(operation, file.house_rules)
    if not (event := events[0] or events[1]):
        raise RuleError(msg("This table already has all that is in the file."))
    return event
