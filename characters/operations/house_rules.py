from collections.abc import Mapping

from characters.house_rule_preview import describe_changes
from characters.models import Event
from characters.operations.base import Operation, table_operation
from characters.versions import check_version
from rules.core.text import joined, msg


@table_operation(gm=True)
def set_house_rules(operation: Operation, typed: Mapping[str, object], read_at: str | None = None) -> Event | None:
    table = operation.table
    before, after = table.rules, table.rules.updated(typed)
    if before.changes == after.changes:
        return None
    check_version(table.house_rules, read_at)
    table.house_rules = after.changes
    table.save(update_fields=["house_rules"])
    return operation.record(
        "house_rules",
        msg("House rules: %(changes)s", changes=joined(describe_changes(before, after))),
        table.characters.first() if table.is_solo else None,
        data={"before": before.changes, "after": after.changes},
    )
