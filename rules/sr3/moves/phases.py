"""What an action phase holds (SR3-INIT-3)."""

from collections.abc import Iterator, Mapping

from rules.core.build import Build
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import Label, msg
from rules.core.turns import BEGUN, COMPLEX, counted, is_fighting, noted, raised

DODGE_DICE = "dodge_dice"
"""Those that Athletics gave (HR-03). They go when the runner next acts."""


def warnings(run: Run, size: int) -> Iterator[Label]:
    """They do not bar the action: the table may know better."""
    sheet = run.sheet()
    if sheet.condition:
        yield msg("%(condition)s: this runner cannot normally act.", condition=sheet.condition)
    if counted(sheet.build, BEGUN) + size > COMPLEX:
        yield msg("This runner has too few actions left: a phase allows one Complex action or two Simple ones.")


def act(run: Run, size: int, counts: Mapping[str, int] | None = None) -> None:
    """`counts` are states to raise, in a fight."""

    def acted(sheet: Sheet) -> Build:
        build = noted(sheet.build, DODGE_DICE, None)
        for key, amount in {BEGUN: size, **(counts or {})}.items() if is_fighting(build) else ():
            build = raised(build, key, amount)
        return build

    run.change("acted", run.actor, acted)


def after_phase(sheet: Sheet) -> Build:
    return sheet.build if BEGUN in sheet.build.state else noted(sheet.build, DODGE_DICE, None)


def is_in_a_fight(run: Run) -> bool:
    return run.keep("fighting", bool, lambda: is_fighting(run.sheet().build))
