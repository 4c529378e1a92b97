"""What an action phase holds (SR3-INIT-3)."""

from collections.abc import Mapping

from rules.core.build import Build
from rules.core.guided import Apply
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.turns import BEGUN, COMPLEX, is_fighting, noted, raised

DODGE_DICE = "dodge_dice"
"""Those that Athletics gave (HR-03). They go when the runner next acts."""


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


TAKES_THE_PHASE = Apply(lambda s: act(s.run, COMPLEX))
