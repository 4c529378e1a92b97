"""From a hit to the boxes: armour, physical or stun, and the soak (SR5-CBT-6, SRA-CBT-1)."""

from dataclasses import replace

from rules.common.situations import conditions_in
from rules.core.fields import Values
from rules.core.harm import inflict
from rules.core.moves import Ask, Check, Way
from rules.core.run import Answer, Run
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.fifth.condition import MACHINE, nature_of
from rules.fifth.moves.arms import Strike
from rules.fifth.moves.style import Style, hits_term, switches

_SOAK = "test:resist-damage"
_TRACKS = ("physical", "stun")
_EQUAL_IS_STUN = "equal-armour-is-stun"


def track_picked(run: Run, *, is_stun: bool, label: Label = "") -> str:
    return _TRACKS[run.pick("track", label or msg("Kind of damage"), (msg("Physical"), msg("Stun")), is_stun)]


def soak(style: Style, run: Run, who: int, strike: Strike, damage: Total) -> None:
    value = run.number("damage", msg("Damage"), damage)
    if value <= 0:
        run.note(msg("No damage."), "good")
        return
    worn = run.keep("armour", int, lambda: run.sheet(who).figures["armour"].total.value)
    pierced = Total((Term(msg("Armour"), worn), *strike.ap.terms)).at_least(0, msg("Armour stops at 0"))
    armour = run.number("armour", msg("Armour after AP"), pierced, who)
    is_ruled = value == armour and _EQUAL_IS_STUN in run.rules.changes
    if is_ruled and not strike.is_stun:
        run.note(msg("By house rule, damage equal to armour is stun."), "edge")
    is_shorted = strike.is_electric and _is_machine(run, who)
    track = track_picked(run, is_stun=(strike.is_stun and not is_shorted) or value < armour or is_ruled)
    if _shrugs_off(run, who, track):
        return
    resisted = run.step("soak", who, lambda: _soak_ask(style, run, who, strike, armour))
    finish(style, run, who, track, value, resisted)


def finish(style: Style, run: Run, who: int, track: str, value: int, resisted: Answer | None = None) -> None:
    left = Total.of(Term(msg("Damage"), value)).plus([hits_term(resisted, -1)] if resisted else [])
    wound(style, run, who, track, run.number("boxes", msg("Boxes"), left.at_least(0, msg("It stops at 0"))))


def wound(style: Style, run: Run, who: int, track: str, boxes: int) -> None:
    if _shrugs_off(run, who, track):
        return
    was_up = run.keep("was-up", bool, lambda: not run.sheet(who).condition)
    if inflict(run, who, track, boxes):
        style.after_harm(run, who, was_up=was_up)


def _is_machine(run: Run, who: int) -> bool:
    return run.keep("machine", bool, lambda: nature_of(run.sheet(who).build) == MACHINE)


def _shrugs_off(run: Run, who: int, track: str) -> bool:
    """SR5-VEH-2."""
    if is_futile := track == "stun" and _is_machine(run, who):
        run.note(msg("Stun does nothing to a drone."), "good")
    return is_futile


def _soak_ask(style: Style, run: Run, who: int, strike: Strike, armour: int) -> Ask:
    sheet, name = run.sheet(who), msg("Resist damage")

    def check(values: Values) -> Check:
        usual = sheet.bonuses.total("armour")
        special = Term(msg("Special protection"), sheet.bonuses.total("armour", conditions_in(values)) - usual)
        more = (Term(msg("Armour after AP"), armour, "SR5-CBT-6"), special)
        return style.unskilled(sheet, name, ["BOD"], values, [_SOAK], more=more, resists=True)

    fields = [replace(field, seldom=False) for field in switches(sheet, _SOAK, "armour")]
    way = Way(name, {"when-against-electricity": True} if strike.is_electric else {})
    return Ask(name, check, fields, [way], reacts=True)
