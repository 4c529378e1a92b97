"""What a spell costs its caster (SR3-MAG-3 and 4)."""

import re
from dataclasses import dataclass

from rules.core.fields import Values
from rules.core.moves import Check
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.core.turns import MODE
from rules.sr3.actions import DRAIN
from rules.sr3.condition import CODES, DEADLY
from rules.sr3.definitions import ASTRAL
from rules.sr3.dice import LOWEST_TARGET
from rules.sr3.moves import wounds
from rules.sr3.moves.checks import base, resistance

_DRAIN = re.compile(r"([+-]\d)?\((?:([LMSD])|DL(\+\d)?)\)")


@dataclass(frozen=True, slots=True)
class Drain:
    power: Total
    level: int
    is_stun: bool


def drain_of(sheet: Sheet, written: str, force: int, damage_level: int, name: Label, house_rule: str) -> Drain:
    """`written` is the spell's drain code, in which DL stands for `damage_level`."""
    code = _DRAIN.fullmatch(written)
    assert code
    level = CODES.index(code[2]) if code[2] else damage_level + int(code[3] or 0)
    power = Total.of(Term(msg("Half the Force"), force // 2, "SR3-MAG-3")).plus(
        (
            Term(name, int(code[1] or 0), "SR3-MAG-4", house_rule),
            Term(msg("Levels past Deadly"), 2 * max(0, level - DEADLY), "SR3-MAG-3"),
        )
    )
    return Drain(
        power, min(level, DEADLY), force <= sheet.attributes["MAG"].value and sheet.build.state.get(MODE) != ASTRAL
    )


def as_resisted(power: Total) -> Total:
    """Drain's Power is a target number."""
    return power.at_least(LOWEST_TARGET, msg("It is never below 2"), "SR3-TEST-1")


def resist_drain(run: Run, drain: Drain, options: Values, *, is_botched: bool) -> None:
    total = drain.power.plus([Term(msg("All ones on the casting"), 2 * is_botched, "SR3-MAG-3")])
    power = run.number("power", msg("Drain"), as_resisted(total), unit=CODES[drain.level])
    check = Check(msg("Resist drain"), DRAIN, options, bar=base(power, "SR3-MAG-3", msg("Drain")))

    answer = run.step("drain", run.actor, lambda: resistance(run.sheet(), check.name, check, msg("Willpower alone")))
    level = wounds.staged(Total.of(wounds.level_term(drain.level)), -answer.hits, msg("Resisted"))
    wounds.wound(run, run.actor, level, is_stun=drain.is_stun)
