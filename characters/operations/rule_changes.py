"""The one way in which a table's house rules, skills and metatypes change: previewed, stored and told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from characters.access import listed_characters
from characters.models import Event, Table
from characters.operations import content
from characters.operations.base import Operation, table_operation
from characters.operations.rule_lines import record_impacts
from characters.operations.undo import KIND as UNDO
from characters.rule_preview import Forecast, Preview, UnseenError, describe_changes, some_of
from characters.store import load_runners
from rules.core.changes import Change
from rules.core.fields import Values
from rules.core.text import Label, msg

KIND = "house_rules"
_MOST_NAMED = 6


@dataclass(frozen=True, slots=True)
class RuleChange:
    cause: Label
    """It starts the line in each runner's history, and is the log's line for the content."""
    house_rules: Values
    """As they are to be."""
    content: Sequence[Change] = ()
    undoes: Event | None = None


Plan = Callable[[Table], RuleChange]
"""Reads the table and writes nothing, so that it serves for the preview and again under the lock."""


def preview_of(table: Table, change: RuleChange, forecast: Forecast) -> Preview:
    before = table.rules
    after = content.rules_after(table, change.house_rules, change.content)
    described = [*describe_changes(before, after), *content.describe_content(table, change.content)]
    everyone = load_runners(listed_characters().filter(table=table).order_by("name", "pk")) if after != before else []
    return Preview(described, forecast.impacts_on(everyone, before, after), change.content)


@table_operation(gm=True)
def change_rules(
    operation: Operation, plan: Plan, seen: str | None = None, forecast: Forecast | None = None
) -> Event | None:
    """`seen` is the digest of the preview that the GM agreed to, or None for a caller that needs none."""
    return carry_out(operation, plan(operation.table), seen, forecast)


def carry_out(
    operation: Operation, change: RuleChange, seen: str | None = None, forecast: Forecast | None = None
) -> Event | None:
    table = operation.table
    preview = preview_of(table, change, forecast or Forecast())
    if preview.changes and seen not in (None, preview.digest):
        raise UnseenError(preview)
    old_rules, before = table.rules, table.house_rules
    content.store(table, change.content)
    table.house_rules = dict(change.house_rules)
    table.save(update_fields=["house_rules"])
    # First, so that the log, which reads from the newest, has the change above what it did.
    record_impacts(operation, preview.impacts, change.cause)
    events = []
    if change.undoes:
        events.append(operation.record(UNDO, change.cause, change.undoes.character, undoes=change.undoes))
    else:
        if change.content:
            events.append(content.record(operation, change.content, change.cause))
        if before != table.house_rules:
            summary = msg(
                "House rules: %(changes)s", changes=some_of(describe_changes(old_rules, table.rules), _MOST_NAMED)
            )
            data = {"before": before, "after": table.house_rules}
            events.append(operation.record(KIND, summary, content.soloist(table), data=data))
    return next(iter(events), None)
