"""What a roll cost its runner: points, one-roll effects, a penalty that it left. The GM can take that back."""

from dataclasses import replace

from characters.models import Roll
from characters.operations.base import Operation
from characters.storage.history import History
from characters.storage.store import Runner
from rules.engine.character.build import Build
from rules.engine.play.applied import Applied
from rules.engine.play.timeline import Timeline


def note_cost(operation: Operation, roll: Roll, before: Runner, after: Build) -> None:
    """Adds the difference between `before` and `after` to the roll's costs. The caller saves the roll."""
    cost = Applied.between(before.character.pk, before.build, after, operation.table.last_event)
    if cost.changes:
        roll.set_costs([*roll.costs, cost])


def with_costs(operation: Operation, roll: Roll, runner: Runner, *, paid: bool) -> Runner:
    """Returns the runner with the roll's costs charged or refunded, as `paid` says, and notes that on the roll."""
    for index, cost in enumerate(roll.costs):
        if cost.stands == paid:
            continue
        others = [each for each in History(operation.table)(cost.who, cost.at) if each != cost]
        new = replace(cost, stands=paid)
        build = Timeline(runner.system, operation.table.rules, runner.build, cost, others).with_instead(new)
        runner = Runner(runner.character, build)
        roll.set_costs([*roll.costs[:index], new, *roll.costs[index + 1 :]])
        roll.save(update_fields=["stored_costs"])
    return runner
