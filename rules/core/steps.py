"""Makes one step of a card ready to roll, through the system's own tests."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.core.fields import Field, Value, read_fields
from rules.core.moves import Ask
from rules.core.rolls import Prepared
from rules.core.sheet import Sheet
from rules.core.system import System
from rules.core.terms import Total
from rules.core.text import msg


@dataclass(frozen=True, slots=True)
class Ready:
    test: Prepared
    fields: list[Field]
    values: dict[str, Value]
    rolls: bool


def ready(system: System, sheet: Sheet, ask: Ask, typed: Mapping[str, object]) -> Ready:
    values = read_fields(ask.fields, typed)
    check = ask.check(values)
    if not check.test:
        test = Prepared(system.key, "", ask.name, "", Total(), 0, "", {}, notes=check.notes, button=check.name)
        return Ready(replace(test, barred=check.barred), list(ask.fields), values, rolls=False)
    joint = check.joint
    own = [
        f for f in system.roll_fields(sheet, check.test, joint) if f.key not in check.options and f.key not in values
    ]
    options = read_fields(own, typed)
    test = system.prepare(sheet, check.test, {**values, **options, **check.options}, joint)
    test = replace(test, name=check.name, notes=(*check.notes, *test.notes), barred=check.barred or test.barred)
    is_empty = ask.reacts and not check.barred and test.pool.value <= 0 and not test.spend
    if is_empty:
        test = replace(test, barred="", dice=0, button=msg("No dice: go on"))
    return Ready(test, [*ask.fields, *own], values | options, rolls=not is_empty)
