"""Each way to change what a table plays under, as a plan for `change_rules`."""

from collections.abc import Mapping
from typing import Any

from characters.access import require_gm
from characters.catalogue import own_entries
from characters.models import Event, Table
from characters.operations import content, rule_changes
from characters.operations.base import Actor, Operation
from characters.operations.content import DEFINITIONS, ENTRIES, Sections, changes_to
from characters.operations.rule_changes import RuleChange, carry_out, change_rules
from characters.operations.undo import prevented_by, undoes
from characters.versions import check_version
from rules.core.changes import Change
from rules.core.customs import checked_metatype, checked_skill, settings_in
from rules.core.definitions import Metatype, SkillDefinition
from rules.core.errors import RuleError
from rules.core.text import Label, msg
from rules.files.table import read_table

KINDS = (rule_changes.KIND, content.KIND)


def setting(table: Table, typed: Mapping[str, object], read_at: str | None = None) -> RuleChange:
    changes = table.rules.updated(typed).changes
    if changes != table.house_rules:
        check_version(table.house_rules, read_at)
    return RuleChange(changes)


def set_house_rules(actor: Actor, table_id: int, typed: Mapping[str, object]) -> Event | None:
    return change_rules(actor, table_id, lambda table: setting(table, typed))


def _of_content(table: Table, wanted: Sections, summary: Label) -> RuleChange:
    return RuleChange(table.house_rules, summary, changes_to(table, wanted))


def saving_skill(table: Table, skill: SkillDefinition, read_at: str | None = None) -> RuleChange:
    check_version(table.rules.skills.get(skill.key), read_at if skill.key else None)
    skill = checked_skill(table.system, table.rules, skill)
    return _of_content(table, {"skills": {skill.key: skill}}, msg("Skills: saved %(name)s", name=skill.name))


def saving_metatype(table: Table, metatype: Metatype, read_at: str | None = None) -> RuleChange:
    check_version(table.rules.metatypes.get(metatype.key), read_at if metatype.key else None)
    rules = table.rules.updated(settings_in(table.system, table.rules, metatype))
    metatype = checked_metatype(table.system, rules, metatype)
    summary = msg("Metatypes: saved %(name)s", name=metatype.name)
    return RuleChange(rules.changes, summary, changes_to(table, {"metatypes": {metatype.key: metatype}}))


def restoring(table: Table, section: str, key: str) -> RuleChange:
    """Goes back to the system's own skill or metatype."""
    stock = getattr(table.system.content, section).get(key) if section in DEFINITIONS else None
    if not stock:
        raise RuleError(msg("The system has none of its own by that name."))
    return _of_content(table, {section: {key: None}}, msg("%(name)s is as usual again", name=stock.label))


def importing(table: Table, data: Any) -> RuleChange:
    """The house rules become the file's. Its content is added, in place of any earlier version."""
    file = read_table(data, table.system, table.rules, own_entries(table))
    changes = changes_to(table, {ENTRIES: file.entries, "skills": file.skills, "metatypes": file.metatypes})
    if not changes and file.house_rules == table.house_rules:
        raise RuleError(msg("This table already has all that is in the file."))
    summary = msg(
        "Imported entries: %(entries)s, skills: %(skills)s, metatypes: %(metatypes)s",
        entries=len(file.entries),
        skills=len(file.skills),
        metatypes=len(file.metatypes),
    )
    return RuleChange(file.house_rules, summary if changes else "", changes)


def undoing(table: Table, event: Event) -> RuleChange:
    """`event` is one of this table's, of one of `KINDS`."""
    if table.events.filter(undoes=event).exists():
        raise RuleError(msg("That is already undone."))
    changes = [Change(*change).reversed() for change in event.data.get("content", ())]
    is_as_left = event.data.get("after", table.house_rules) == table.house_rules and content.stands(table, changes)
    if not is_as_left:
        later = table.events.filter(kind=event.kind, pk__gt=event.pk, undone_by=None)
        raise prevented_by(later.order_by("-pk").first())
    summary, house_rules = msg("Undid: %(what)s", what=event.summary), event.data.get("before", table.house_rules)
    return RuleChange(house_rules, summary, [_retiring(table, change) for change in changes], event)


def _retiring(table: Table, change: Change) -> Change:
    """A runner or its history may name a skill or a metatype, so one that was added is never taken away."""
    if change.after or change.section == ENTRIES or change.key in getattr(table.system.content, change.section):
        return change
    return Change(change.section, change.key, change.before, change.before | {"retired": True})


@undoes(*KINDS)
def _undo(operation: Operation, event: Event, _summary: Label) -> Event:
    require_gm(operation.is_gm)
    undone = carry_out(operation, undoing(operation.table, event))
    assert undone
    return undone
