"""Rest, first aid, bleeding and stabilizing (SR5-CBT-13 and 18 to 21, SRA-CBT-3)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.build import Build
from rules.core.fields import Field, Option, Values, choice_field, number_field, one_of, switch_field
from rules.core.harm import BEYOND_HELP, heal
from rules.core.moves import PLAIN_RESISTANCE, Ask, Check
from rules.core.run import Answer, Run
from rules.core.shared_track import by_kind
from rules.core.sheet import Sheet
from rules.core.targeting import TARGET, patient_field
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural
from rules.core.turns import COMPLEX, FIGHT, counted, is_fighting, noted
from rules.fifth.condition import DEAD, DYING, MACHINE, SPIRIT, STABLE, TREATED, damaged, is_gone, nature_of
from rules.fifth.moves import phases
from rules.fifth.moves.damage import wound
from rules.fifth.moves.style import Style, hits_term, switches
from rules.fifth.testing import RETRIES
from rules.fifth.ware import essence_terms

RULE = "SR5-CBT-19"
FIRST_AID, STABILIZING = 2, 3
MEDKIT = "gear.medkit"
_PLACES = {
    "-1": msg("Indoors"),
    "0": msg("A clinic"),
    "-2": msg("The street"),
    "-3": msg("A fight"),
    "-4": msg("A fire or a storm"),
}
_BLED = FIGHT + "bled"
"""The turns since the last box was lost."""
_TURNS_A_MINUTE = 20
_BOTCHED = ("critical_glitch", "fumble")


def is_dying(patient: Sheet) -> bool:
    return patient.condition == DYING


def why_not_healed(patient: Sheet) -> Label:
    if nature_of(patient.build) == MACHINE:
        return msg("A drone needs repairs, not healing.")
    if patient.condition == DEAD:
        return BEYOND_HELP
    return msg("A disrupted spirit is beyond help.") if is_gone(patient) else ""


def why_not_stabilized(patient: Sheet) -> Label:
    return why_not_healed(patient) or ("" if is_dying(patient) else msg("This patient is not dying."))


def _why_no_first_aid(patient: Sheet) -> Label:
    return (
        msg("First aid does nothing for a spirit.") if nature_of(patient.build) == SPIRIT else why_not_healed(patient)
    )


def _why_no_rest(patient: Sheet) -> Label:
    if is_dying(patient):
        return msg("Someone who is dying must be stabilized first.")
    return why_not_healed(patient) or ("" if patient.build.damage else msg("There is nothing to heal."))


def rest(style: Style, run: Run) -> None:
    is_stunned = run.keep("stunned", bool, lambda: bool(run.sheet().build.damage.get("stun")))
    track, attributes = ("stun", ("BOD", "WIL")) if is_stunned else ("physical", ("BOD", "BOD"))
    name = msg("An hour of rest") if is_stunned else msg("A day of rest")

    def check(values: Values) -> Check:
        carer = Term(msg("A carer's hits"), int(values["carer"]), "SR5-CBT-18")
        roll = style.unskilled(run.sheet(), name, attributes, values, ["test:healing"], more=[carer])
        return replace(roll, barred=_why_no_rest(run.sheet()))

    carer = number_field("carer", msg("A carer's hits"), 0, 0, 30)
    answer = run.step("rest", run.actor, lambda: Ask(name, check, [carer, *switches(run.sheet(), "test:healing")]))
    run.title(lambda: name)
    if answer.mishap:
        run.note(msg("It takes twice as long."), "harm")
    mend(run, run.actor, track, Total.of(hits_term(answer)), msg("there are no hits"))
    _botch(style, run, answer, run.actor, track)


def mend(run: Run, who: int, track: str, total: Total, why_not: Label = "") -> None:
    """`why_not` is the reason to give if `total` is 0."""
    wounds = run.keep("wounds", int, lambda: 0 if is_gone(run.sheet(who)) else by_kind(run.sheet(who))[track].filled)
    # A late spend can make a spell work after its patient has died.
    if not wounds and (too_late := run.keep("too-late", Label, lambda: why_not_healed(run.sheet(who)))):
        run.note(too_late)
        return
    boxes = run.number("boxes", msg("Boxes"), total.at_most(wounds, msg("There are no more wounds")))
    unhurt = msg("there is no stun damage") if track == "stun" else msg("there is no physical damage")
    heal(run, who, track, boxes, unhurt if not wounds else "" if total.value else why_not)


def _botch(style: Style, run: Run, answer: Answer, who: int, track: str) -> None:
    if answer.mishap in _BOTCHED:
        rolled = Total.of(Term(msg("1d3"), (run.faces("botch", 1)[0] + 1) // 2))
        wound(style, run, who, track, run.number("worse", msg("It makes things worse"), rolled))


def _fields(run: Run) -> Iterator[Field]:
    yield one_of("place", msg("Where"), _PLACES)
    owned = run.sheet().build.possessions.values()
    kits = [item for item in owned if (item.entry.replaces or item.entry.id) == MEDKIT and item.active]
    if kits:
        options = (Option("", msg("Someone uses it")), *(Option(str(kit.rating), kit.label) for kit in kits))
        yield choice_field("alone", msg("The medkit works by itself"), "", options, seldom=True)
    yield replace(switch_field("no-supplies", msg("No medical supplies: −3 dice")), seldom=bool(kits))


def _patient(run: Run, values: Values) -> Sheet:
    return run.sheet(int(values[TARGET]) or run.actor)


def _treatment(style: Style, run: Run, name: Label, skill: str, threshold: int, values: Values) -> Check:
    patient = _patient(run, values)
    lost = sum(term.value for term in essence_terms(patient.build, patient.bonuses, RULE))
    is_gifted = style.value(patient, "MAG") or style.has_resonance(patient)
    dice = (
        Term(_PLACES[str(values["place"])], int(values["place"]), RULE),
        Term(msg("No medical supplies"), -3 * bool(values["no-supplies"]), RULE),
        Term(msg("A patient with Magic or Resonance"), -2 * bool(is_gifted), RULE),
        Term(msg("The patient's implants"), -int(lost // 2), RULE),
    )
    if rating := int(values.get("alone") or 0):
        kit = Term(msg("Medkit"), rating, "SR5-CBT-20")
        return Check(name, PLAIN_RESISTANCE, dice=(kit, kit, *dice), bar=(kit,), threshold=threshold)
    warnings = tuple(phases.warnings(run, COMPLEX))
    return Check(name, style.test(skill), concerns=(skill,), dice=dice, threshold=threshold, notes=warnings)


def _track_to_treat(patient: Sheet, chosen: str) -> str:
    return chosen or next((key for key, track in by_kind(patient).items() if track.filled), "physical")


def first_aid(style: Style, run: Run) -> None:
    name = msg("First aid")

    def check(values: Values) -> Check:
        patient, roll = _patient(run, values), _treatment(style, run, name, "first-aid", FIRST_AID, values)
        is_treated = TREATED in patient.build.state
        notes = (msg("These wounds have been treated already, and first aid works only once."),) * is_treated
        return replace(roll, notes=(*notes, *roll.notes), barred=_why_no_first_aid(patient))

    def ask() -> Ask:
        track = one_of(
            "track",
            msg("Wounds"),
            {"": msg("Physical if there are any, else stun"), "physical": msg("Physical"), "stun": msg("Stun")},
        )
        armoured = switch_field("armoured", msg("In full armour"), seldom=True)
        return Ask(name, check, [patient_field(run, msg("Myself")), *_fields(run), track, armoured])

    answer = run.step("treat", run.actor, ask)
    run.title(lambda: name)
    patient = answer.number(TARGET) or run.actor
    phases.act(run, COMPLEX)
    run.heading(patient)
    track = run.keep("track", str, lambda: _track_to_treat(run.sheet(patient), answer.text("track")))
    skill = answer.number("alone") or run.keep("skill", int, lambda: style.rating(run.sheet(), "first-aid"))
    total = Total.of(hits_term(answer), Term(msg("Threshold"), -FIRST_AID, RULE)).at_least(0, msg("It stops at 0"))
    total = total.plus([Term(msg("Full armour halves it"), -(total.value // 2) * answer.number("armoured"), RULE)])
    total = total.at_most(skill, msg("No more than the skill"), RULE)
    too_few = msg("first aid needs more than %(threshold)s hits", threshold=FIRST_AID)
    mend(run, patient, track, total, too_few if skill else msg("first aid heals no more boxes than the skill's rating"))
    if total.value:
        run.note(plural("It takes %(count)s Combat Turn.", "It takes %(count)s Combat Turns.", total.value))
    _botch(style, run, answer, patient, track)
    run.remember("treated", patient, {TREATED: True})


def stabilize(style: Style, run: Run) -> None:
    name = msg("Stabilize")

    def check(values: Values) -> Check:
        skill = max(("first-aid", "medicine"), key=lambda key: style.rating(run.sheet(), key))
        roll = _treatment(style, run, name, skill, STABILIZING, values)
        return replace(roll, barred=why_not_stabilized(_patient(run, values)))

    def ask() -> Ask:
        return Ask(name, check, [patient_field(run, msg("Myself"), is_dying), *_fields(run), RETRIES])

    answer = run.step("treat", run.actor, ask)
    run.title(lambda: name)
    patient = answer.number(TARGET) or run.actor
    phases.act(run, COMPLEX)
    run.heading(patient)
    if answer.hits >= STABILIZING:
        run.remember("stable", patient, {STABLE: True})
    run.note(msg("Stabilized.") if answer.hits >= STABILIZING else msg("Still bleeding."))


def _minutes_a_box(style: Style, sheet: Sheet) -> int:
    return max(1, style.value(sheet, "BOD"))


def bled_for_a_turn(style: Style, sheet: Sheet) -> Build:
    if not is_dying(sheet) or not is_fighting(sheet.build):
        return noted(sheet.build, _BLED, None)
    boxes, turns = divmod(counted(sheet.build, _BLED) + 1, _TURNS_A_MINUTE * _minutes_a_box(style, sheet))
    return noted(damaged(sheet, "physical", boxes) if boxes else sheet.build, _BLED, turns)


def bleed(style: Style, run: Run) -> None:
    name, each = msg("Bleeding"), run.keep("each", int, lambda: _minutes_a_box(style, run.sheet()))
    note = plural("A box every %(count)s minute.", "A box every %(count)s minutes.", each)
    field = number_field("minutes", msg("Minutes"), each, 1, 600)
    answer = run.step("wait", run.actor, lambda: Ask(name, lambda _: Check(msg("Time passes"), notes=(note,)), [field]))
    run.title(lambda: name)
    lost = Term(
        plural("%(count)s minute", "%(count)s minutes", answer.number("minutes")),
        answer.number("minutes") // each,
        "SR5-CBT-13",
    )
    total = Total.of(lost).at_most(run.keep("last", int, lambda: _boxes_to_death(run.sheet())), msg("Death ends it"))
    wound(style, run, run.actor, "physical", run.number("boxes", msg("Boxes"), total, run.actor))


def _boxes_to_death(patient: Sheet) -> int:
    physical = patient.tracks["physical"]
    return physical.overflow_size - physical.overflow + 1
