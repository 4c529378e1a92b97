"""What an action phase holds, and what an interrupt costs (SR5-CBT-3, 4 and 9)."""

from collections.abc import Iterator

from rules.common.phases import is_in_a_fight, phase_warnings
from rules.core.build import Build
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import Label, msg
from rules.core.turns import BEGUN, PASS, PHASE, SPENT, forgetting, is_fighting, noted, raised, score_of
from rules.fifth.moves.arms import RECOIL

INTERRUPT, FULL_DEFENCE = 5, 10
DEFENDED = PHASE + "defended"
_ATTACKED, _FIRED = PASS + "attacked", PASS + "fired"


def _score(run: Run, who: int) -> int | None:
    sheet = run.sheet(who)
    score = score_of(sheet.build, run.system.fighting.initiative(sheet))
    return score.value if score else None


def warnings(run: Run, size: int, *, attacks: bool = False) -> Iterator[Label]:
    sheet, score = run.sheet(), _score(run, run.actor)
    if score is not None and score <= 0:
        return phase_warnings(sheet, size, msg("At initiative %(score)s, only a Free action is left.", score=score))
    if attacks and _ATTACKED in sheet.build.state:
        return phase_warnings(sheet, size, msg("A phase allows one attack, and this runner has made it."))
    return phase_warnings(sheet, size)


def act(run: Run, size: int, *, attacks: bool = False, recoil: int = 0) -> None:
    """`recoil` is the count of rounds to carry on. Any other action ends it."""

    def acted(sheet: Sheet) -> Build:
        if not is_fighting(sheet.build):
            return sheet.build
        build = noted(raised(sheet.build, BEGUN, size), RECOIL, recoil)
        return noted(noted(build, _ATTACKED, attacks or _ATTACKED in build.state), _FIRED, bool(recoil))

    run.change("acted", run.actor, acted)


def after_phase(sheet: Sheet) -> Build:
    build = sheet.build if _FIRED in sheet.build.state else noted(sheet.build, RECOIL, None)
    return forgetting(build, PHASE)


def costing(name: Label, cost: int) -> Label:
    return msg("%(name)s (%(change)s initiative)", name=name, change=-cost)


def why_no_interrupt(run: Run, who: int, cost: int) -> Label:
    score = _score(run, who)
    if not cost or score is None or score >= cost:
        return ""
    return msg("That costs %(cost)s initiative, and the score is %(score)s.", cost=cost, score=score)


def interrupt(run: Run, who: int, cost: int) -> None:
    if cost and is_in_a_fight(run, who):
        label = msg("loses %(cost)s initiative", cost=cost)
        run.change("interrupt", who, lambda sheet: raised(sheet.build, SPENT, cost), label, cost, tone="edge")


def count_defence(run: Run, who: int) -> None:
    run.change("defended", who, lambda sheet: raised(sheet.build, DEFENDED, is_fighting(sheet.build)))
