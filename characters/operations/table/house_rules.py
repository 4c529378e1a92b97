"""Each way to change what a table plays under, as a plan for `change_rules`."""

from typing import Any

from characters.models import Event, Table
from characters.operations.base import Actor
from characters.operations.table.books import book_change
from characters.operations.table.content import DEFINITIONS, Sections, changes_to, sections_of
from characters.operations.table.rule_changes import RuleChange, change_rules
from characters.storage.versions import check_version
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Answers
from rules.engine.base.text import Label, msg
from rules.engine.catalogue.definition_checks import checked_metatype, checked_skill, settings_in
from rules.engine.content.definitions import Metatype, SkillDefinition
from rules.files.table.table_file import read_table


def setting(table: Table, answers: Answers, read_at: str | None = None) -> RuleChange:
    changes = table.rules.updated(answers).house_rules.changes
    if changes != table.house_rules:
        check_version(table.house_rules, read_at)
    return RuleChange(changes)


def set_house_rules(actor: Actor, table_id: int, answers: Answers) -> Event | None:
    return change_rules(actor, table_id, lambda table: setting(table, answers))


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
    return RuleChange(rules.house_rules.changes, summary, changes_to(table, {"metatypes": {metatype.key: metatype}}))


def restoring(table: Table, section: str, key: str) -> RuleChange:
    """Goes back to the system's own skill or metatype."""
    stock = getattr(table.library.stock, section).get(key) if section in DEFINITIONS else None
    if not stock:
        raise RuleError(msg("The system has none of its own by that name."))
    return _of_content(table, {section: {key: None}}, msg("%(name)s is as usual again", name=stock.label))


def importing(table: Table, data: Any) -> RuleChange:
    """The house rules and the ticks become the file's. Its content is added, in place of any earlier version."""
    file = read_table(data, table.system, table.rules)
    changes = changes_to(table, sections_of(file.pack))
    ticks = {} if file.ticks is None else {code: code in file.ticks for code in (*table.ticks, *file.ticks)}
    books = book_change(table, ticks, {}) if ticks and table.has_books else None
    if not (changes or books) and file.house_rules == table.house_rules:
        raise RuleError(msg("This table already has all that is in the file."))
    summary = msg(
        "Imported entries: %(entries)s, skills: %(skills)s, metatypes: %(metatypes)s",
        entries=len(file.pack.entries),
        skills=len(file.pack.skills),
        metatypes=len(file.pack.metatypes),
    )
    return RuleChange(file.house_rules, summary if changes else "", changes, books=books)
