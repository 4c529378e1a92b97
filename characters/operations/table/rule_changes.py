"""Every change to a table's house rules, books, skills and metatypes is previewed, stored and logged here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from characters.building.rule_preview import Preview, UnseenError, describe_changes, impacts_at, some_of
from characters.models import Event, EventKind, Table
from characters.operations.base import Operation, table_operation
from characters.operations.table import books, content
from characters.operations.table.books import BookChange
from characters.operations.table.rule_lines import record_impacts
from rules.engine.base.fields import Values
from rules.engine.base.text import Label, msg
from rules.engine.character.changes import Change

_NAMED_IN_LOG, _NAMED_IN_HISTORY = 6, 1


@dataclass(frozen=True, slots=True)
class RuleChange:
    house_rules: Values
    """The table's house rules after the change."""
    summary: Label = ""
    """The log's line for the content, or for the undoing."""
    content: Sequence[Change] = ()
    undoes: Event | None = None
    books: BookChange | None = None


Plan = Callable[[Table], RuleChange]
"""Reads the table and writes nothing, so that it serves for the preview and again under the lock."""


def preview_of(table: Table, change: RuleChange) -> Preview:
    shelf = change.books or None
    after = content.rules_after(table, change.house_rules, change.content, shelf.library if shelf else None)
    described = [*describe_changes(table.rules, after), *content.describe_content(table, change.content)]
    described += shelf.described if shelf else ()
    return Preview(described, impacts_at(table, after), (change.content, shelf and shelf.data))


@table_operation(gm=True)
def change_rules(operation: Operation, plan: Plan, seen: str | None = None) -> Event | None:
    """`seen` is the digest of the preview that the GM agreed to, or None for a caller that needs none."""
    return carry_out(operation, plan(operation.table), seen)


def carry_out(operation: Operation, change: RuleChange, seen: str | None = None) -> Event | None:
    table = operation.table
    preview = preview_of(table, change)
    if preview.changes and seen not in (None, preview.digest):
        raise UnseenError(preview)
    before, after = table.house_rules, dict(change.house_rules)
    settings = describe_changes(table.rules, table.rules.with_house_rules(after))
    content.store(table, change.content)
    if change.books:
        books.store(table, change.books)
    table.house_rules = after
    table.save(update_fields=["house_rules"])
    # First, so that the log, which reads from the newest, has the change above what it did.
    cause = change.books.summary if change.books and not settings else _summary(settings, _NAMED_IN_HISTORY)
    record_impacts(operation, preview.impacts, change.summary or cause)
    if change.undoes:
        return operation.record(EventKind.UNDO, change.summary, change.undoes.character, undoes=change.undoes)
    events = [content.record(operation, change.content, change.summary)] if change.content else []
    if shelf := change.books:
        events.append(operation.record(EventKind.BOOKS, shelf.summary, content.soloist(table), data=shelf.data))
    if settings:
        data = {"before": before, "after": after}
        events.append(
            operation.record(
                EventKind.HOUSE_RULES, _summary(settings, _NAMED_IN_LOG), content.soloist(table), data=data
            )
        )
    return next(iter(events), None)


def _summary(settings: Sequence[Label], most: int) -> Label:
    return msg("House rules: %(changes)s", changes=some_of(settings, most))
