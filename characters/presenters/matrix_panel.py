"""What a decker's sheet shows of the host that it is in."""

from dataclasses import replace

from characters.access import everyone_at
from characters.store import Runner, load_runners
from rules.core.hosts import PANEL, VIRTUAL
from rules.core.moves import MoveGroup


def moves_with_sightings(runner: Runner) -> list[MoveGroup]:
    """Read afresh, so that they follow an undone step, or the GM's change to the tally."""
    hosts, table = runner.system.fighting.hosts, runner.character.table
    if not (hosts and hosts.is_exposed(runner.build)):
        return list(runner.moves)
    around = load_runners(everyone_at(table).filter(state__has_key=VIRTUAL))
    seen = hosts.sightings(runner.build, {each.character.pk: each.build for each in around}, table.rules)
    return [replace(group, dangers=seen) if group.key == PANEL else group for group in runner.moves]
