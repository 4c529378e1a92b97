"""Rolls happen here, on the server. The pool comes from the stored character, never from the browser."""

from collections.abc import Mapping
from random import Random

from characters.access import Right
from characters.models import Audience, Event, Roll
from characters.operations.base import Operation, character_operation
from characters.store import Runner
from rules.core import dice
from rules.core.changes import put
from rules.core.fields import read_fields
from rules.core.rolls import Prepared
from rules.core.system import roll

KIND = "roll"


def prepared_from(runner: Runner, typed: Mapping[str, object]) -> Prepared:
    test = str(typed.get("test", ""))
    options = read_fields(runner.system.roll_fields(runner.sheet, test), typed)
    return runner.system.prepare(runner.sheet, test, options)


@character_operation(Right.PLAY)
def roll_test(operation: Operation, runner: Runner, typed: Mapping[str, object], source: Random) -> Event:
    test = prepared_from(runner, typed)
    result = roll(runner.system, test, str(typed.get(dice.FIELD, "")), source)
    build = runner.build
    if spend := test.spend:
        build = put(build, "spent", spend.pool, build.spent.get(spend.pool, 0) + spend.points)
    stored = Roll.objects.create(stored=result.stored())
    return operation.commit(runner, build, KIND, test.name, audience=Audience.TABLE, roll=stored)
