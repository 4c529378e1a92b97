from collections.abc import Mapping
from dataclasses import replace

from characters.house_rule_preview import describe_changes
from characters.models import Event
from characters.operations.base import Operation, table_operation
from characters.versions import check_version
from rules.core.fields import Values
from rules.core.text import joined, msg

_MOST_NAMED = 6


def store_house_rules(operation: Operation, changes: Values) -> Event | None:
    table = operation.table
    before = table.rules
    if before.changes == changes:
        return None
    table.house_rules = changes
    table.save(update_fields=["house_rules"])
    described = list(describe_changes(before, replace(before, changes=changes)))
    if (more := len(described) - _MOST_NAMED) > 1:
        described[_MOST_NAMED:] = [msg("and %(count)s more", count=more)]
    return operation.record(
        "house_rules",
        msg("House rules: %(changes)s", changes=joined(described)),
        table.characters.first() if table.is_solo else None,
        data={"before": before.changes, "after": changes},
    )


@table_operation(gm=True)
def set_house_rules(operation: Operation, typed: Mapping[str, object], read_at: str | None = None) -> Event | None:
    table = operation.table
    changes = table.rules.updated(typed).changes
    if changes != table.house_rules:
        check_version(table.house_rules, read_at)
    return store_house_rules(operation, changes)
