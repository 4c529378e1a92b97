"""What an action phase allows in every system."""

from collections.abc import Iterator

from rules.core.harm import cannot_act
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import Label, msg
from rules.core.turns import BEGUN, COMPLEX, counted, is_fighting


def phase_warnings(sheet: Sheet, size: int, instead: Label = "") -> Iterator[Label]:
    """They do not bar the action: the table may know better. `instead` is a better reason than too few actions."""
    yield from cannot_act(sheet)
    if instead:
        yield instead
    elif counted(sheet.build, BEGUN) + size > COMPLEX:
        yield msg("This runner has too few actions left: a phase allows one Complex action or two Simple ones.")


def is_in_a_fight(run: Run, who: int | None = None) -> bool:
    return run.keep("fighting", bool, lambda: is_fighting(run.sheet(who).build))
