"""What an action phase allows in every system."""

from collections.abc import Iterator

from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.play.turns import BEGUN, COMPLEX, is_fighting
from rules.engine.procedures.harm import cannot_act
from rules.engine.procedures.replay import CardReplay


def phase_warnings(sheet: Sheet, size: int, instead: Label = "") -> Iterator[Label]:
    """Warnings that do not bar the action, since the table may know better. `instead` replaces “too few actions”."""
    yield from cannot_act(sheet)
    if instead:
        yield instead
    elif BEGUN.of(sheet.build) + size > COMPLEX:
        yield msg("This runner has too few actions left: a phase allows one Complex action or two Simple ones.")


def is_in_a_fight(replay: CardReplay, who: int | None = None) -> bool:
    return replay.keep("fighting", bool, lambda: is_fighting(replay.sheet(who).build))
