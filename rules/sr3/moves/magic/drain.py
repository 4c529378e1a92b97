"""What a spell costs its caster (SR3-MAG-3 and 4)."""

import re
from dataclasses import dataclass

from rules.engine.base.fields import Values
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.play.moves import RollSpec
from rules.engine.play.turns import MODE
from rules.engine.procedures.replay import CardReplay
from rules.sr3.content.definitions import ASTRAL
from rules.sr3.moves import wounds
from rules.sr3.moves.roll_specs import base, resistance
from rules.sr3.rolls.base_tests import DRAIN
from rules.sr3.rolls.dice import LOWEST_TARGET
from rules.sr3.sheet.condition import CODES, DEADLY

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
    return Drain(power, min(level, DEADLY), force <= sheet.attributes["MAG"].value and MODE.of(sheet.build) != ASTRAL)


def as_resisted(power: Total) -> Total:
    """The drain's Power as a target number, which is never below 2."""
    return power.at_least(LOWEST_TARGET, msg("It is never below 2"), "SR3-TEST-1")


def resist_drain(replay: CardReplay, drain: Drain, options: Values, *, is_botched: bool) -> None:
    total = drain.power.plus([Term(msg("All ones on the casting"), 2 * is_botched, "SR3-MAG-3")])
    power = replay.number("power", msg("Drain"), as_resisted(total), unit=CODES[drain.level])
    spec = RollSpec(msg("Resist drain"), DRAIN, options, bar=base(power, "SR3-MAG-3", msg("Drain")))

    answer = replay.step(
        "drain", replay.actor, lambda: resistance(replay.sheet(), spec.name, spec, msg("Willpower alone"))
    )
    level = wounds.staged(Total.of(wounds.level_term(drain.level)), -answer.hits, msg("Resisted"))
    wounds.wound(replay, replay.actor, level, is_stun=drain.is_stun)
