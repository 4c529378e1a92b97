"""Makes one step of a card ready to roll, through the system's own tests."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.core.effects import SITUATION
from rules.core.fields import Field, Value, read_fields
from rules.core.moves import PLAIN, PLAIN_RESISTANCE, Ask
from rules.core.rolls import Prepared
from rules.core.sheet import Sheet
from rules.core.system import System
from rules.core.terms import Total
from rules.core.text import msg
from rules.core.typed import fold

NO_DICE = "no-dice"
"""Marks the answer to a reaction whose pool was empty."""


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
    fitting = dict(_fitting(own, check.concerns))
    own = [field for field in own if field.key not in fitting]
    options = read_fields(own, typed)
    test = system.prepare(sheet, check.test, {**values, **options, **fitting, **check.options}, joint)
    if check.test in (PLAIN, PLAIN_RESISTANCE):
        test = replace(test, formula=check.name)
    test = replace(test, name=check.name, notes=(*check.notes, *test.notes), barred=check.barred or test.barred)
    is_empty = ask.reacts and not check.barred and test.pool.value <= 0 and not test.spend
    if is_empty:
        test = replace(test, barred="", dice=0, button=msg("No dice: go on"))
        options[NO_DICE] = True
    return Ready(test, [*ask.fields, *own], values | options, rolls=not is_empty)


def _words(name: str) -> frozenset[str]:
    """So that “Spirit of Fire” is “fire spirits”."""
    return frozenset(word.removesuffix("s") for word in fold(name).split()) - {"of"}


def _fitting(fields: Sequence[Field], concerns: Sequence[str]) -> Iterator[tuple[str, Value]]:
    wanted = {_words(concern) for concern in concerns if concern}
    for field in fields if wanted else ():
        if field.key.startswith(SITUATION) and _words(field.key.removeprefix(SITUATION)) in wanted:
            yield field.key, True
        yield from ((field.key, option.value) for option in field.options if _words(option.concern) in wanted)
