"""Undoes a change of house rules, books or custom content, by planning the opposite change."""

from characters.access import require_gm
from characters.models import Event, EventKind, Table
from characters.operations.base import Operation
from characters.operations.table import books, content
from characters.operations.table.content import ENTRIES
from characters.operations.table.rule_changes import RuleChange, carry_out
from characters.operations.undo.refusals import prevented_by
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, msg
from rules.engine.character.changes import Change


def undoing(table: Table, event: Event) -> RuleChange:
    """`event` is one of this table's, and is undone by `UndoMethod.RULES`."""
    if table.events.filter(undoes=event).exists():
        raise RuleError(msg("That is already undone."))
    changes = [Change(*change).reversed() for change in event.data.get("content", ())]
    is_as_left = event.data.get("after", table.house_rules) == table.house_rules and content.stands(table, changes)
    shelf = books.reversal_of(table, event.data) if event.kind == EventKind.BOOKS else None
    if not is_as_left or (event.kind == EventKind.BOOKS and not shelf):
        later = table.events.filter(kind=event.kind, pk__gt=event.pk, undone_by=None)
        raise prevented_by(later.order_by("-pk").first())
    summary, house_rules = msg("Undid: %(what)s", what=event.summary), event.data.get("before", table.house_rules)
    return RuleChange(house_rules, summary, [_retiring(table, change) for change in changes], event, shelf)


def _retiring(table: Table, change: Change) -> Change:
    """A runner or its history may name a skill or a metatype, so one that was added is never taken away."""
    if change.after or change.section == ENTRIES or change.key in getattr(table.rules.library.stock, change.section):
        return change
    return Change(change.section, change.key, change.before, change.before | {"retired": True})


def undo_rule_change(operation: Operation, event: Event, _summary: Label) -> Event:
    require_gm(operation.is_gm)
    undone = carry_out(operation, undoing(operation.table, event))
    assert undone
    return undone
