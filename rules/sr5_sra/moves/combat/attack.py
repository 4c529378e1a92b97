"""An attack with a weapon or bare hands (SR5-CBT-5 and 8 to 17, SRA-CBT-1)."""

import re
from dataclasses import replace
from functools import partial

from rules.core.dice import dice_term
from rules.core.fields import Values, one_of
from rules.core.magazines import fired
from rules.core.moves import Ask, Check, Way
from rules.core.run import Answer, Run
from rules.core.targeting import AIM, from_the_blast, targets_in
from rules.core.temporary import leave_effect
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural
from rules.core.turns import counted
from rules.fifth.moves import aiming, defence, phases
from rules.fifth.moves.arms import FIRE_MODES, RECOIL, SUPPRESS, FireMode, Strike, strike_of
from rules.fifth.moves.damage import soak
from rules.fifth.moves.style import Style, hits_term
from rules.fifth.ware import LIMBS

_DIRECTIONS = {
    7: msg("long"),
    **dict.fromkeys((2, 12), msg("short")),
    **dict.fromkeys(range(3, 7), msg("to the left")),
    **dict.fromkeys(range(8, 12), msg("to the right")),
}


def attack(style: Style, run: Run) -> None:
    key, suppresses = run.argument, run.card.move.startswith(SUPPRESS)
    shot = run.step("attack", run.actor, lambda: aiming.ask(style, run, suppresses=suppresses))
    run.title(lambda: run.possession.label if key else msg("Unarmed attack"))
    mode = FIRE_MODES.get(SUPPRESS if suppresses else shot.text("mode"))
    strike = run.keep("strike", Strike, lambda: _strike(style, run, shot))
    rounds = mode.rounds if mode else 1
    if key:
        run.change("fired", run.actor, lambda sheet: fired(sheet.build, key, rounds))
    if mode and rounds > 1:
        run.note(plural("%(mode)s: %(count)s round", "%(mode)s: %(count)s rounds", rounds, mode=mode.name))
    phases.act(run, aiming.action_size(strike, mode), attacks=True, recoil=_recoil(run, shot, mode))
    targets = targets_in(shot.values)
    if strike.scatter_dice:
        _blast(style, run, strike, shot, targets)
    elif suppresses:
        _suppress(style, run, strike, shot, targets)
    elif targets:
        run.remember("aim", run.actor, {AIM: str(targets[0])})
        with run.against(targets[0]):
            land(style, run, targets[0], strike, style.defend(run, targets[0], strike, shot))
    elif strike.damage.terms:
        _without_a_target(run, strike)


def _recoil(run: Run, shot: Answer, mode: FireMode | None) -> int:
    """A mode with no recoil adds nothing to the count, but it is firing, and so does not end it."""
    if mode and mode.has_recoil:
        return aiming.carried(shot.values, shot.number(aiming.EARLIER)) + mode.rounds
    return aiming.carried(shot.values, counted(run.sheet().build, RECOIL)) if mode else 0


def _strike(style: Style, run: Run, shot: Answer) -> Strike:
    strike = strike_of(style.edition, run.sheet(), run.argument, shot.text(LIMBS))
    mode = FIRE_MODES.get(shot.text("mode"))
    penalty = (Term(mode.name, mode.defence, "SR5-CBT-8"),) if mode and mode.defence else ()
    return replace(strike, defence=penalty, threshold=aiming.threshold(style, strike, shot.values))


def _without_a_target(run: Run, strike: Strike) -> None:
    run.number("damage", msg("Damage before net hits"), strike.damage, unit="S" if strike.is_stun else "P")
    if strike.ap.value:
        run.number("ap", msg("AP"), strike.ap)
    for term in strike.defence:
        run.note(msg("The defence has %(dice)s dice.", dice=term.value))


def land(
    style: Style, run: Run, target: int, strike: Strike, margin: Total | None, instead: Term | None = None
) -> None:
    """`instead` adds to the damage in place of the net hits."""
    net = run.number("net", msg("Net hits"), margin or Total())
    is_corrected = net != (margin or Total()).value
    if net < 0:
        run.note(msg("A miss."), "good")
    elif net == 0 and (margin is None or is_corrected):
        run.note(msg("A graze: contact, but no damage."), "good")
    elif not strike.damage.terms:
        run.note(msg("A hit. The GM says what it does."))
    else:
        soak(style, run, target, strike, strike.damage.plus([instead or Term(msg("Net hits"), net, "SR5-CBT-6")]))


def scatter(run: Run, shot: Answer, dice: int, threshold: int) -> int:
    if shot.hits >= threshold:
        run.note(msg("On target."))
        return 0
    thrown = dice_term(run.faces("scatter-dice", dice), "SR5-CBT-17")
    label = msg("Scatter, %(direction)s", direction=_DIRECTIONS[sum(run.faces("direction", 2))])
    total = Total.of(thrown, hits_term(shot, -1)).at_least(0, msg("It stops at 0"))
    return run.number("scatter", label, total, unit=" m")


def _blast(style: Style, run: Run, strike: Strike, shot: Answer, targets: list[int]) -> None:
    off = scatter(run, shot, strike.scatter_dice, strike.threshold)
    if not strike.damage.terms:
        run.note(msg("The GM says what it does."))
        return
    if not targets:
        run.number("damage", msg("Damage at the aim point"), _at_distance(strike, off))
    for target in targets:
        with run.against(target):
            total = from_the_blast(shot.values, target, off)
            metres = run.number("distance", msg("From the blast"), total, unit=" m")
            soak(style, run, target, strike, _at_distance(strike, metres))


def _at_distance(strike: Strike, metres: int) -> Total:
    figure = re.search(r"\d+", strike.blast)
    size = int(figure[0]) if figure else 0
    is_fading = "/" in strike.blast
    lost = size * metres if is_fading else strike.damage.value * (metres > size)
    return strike.damage.plus([Term(msg("%(metres)s m away", metres=metres), -lost, "SR5-CBT-17")]).at_least(
        0, msg("It stops at 0")
    )


def _suppress(style: Style, run: Run, strike: Strike, shot: Answer, targets: list[int]) -> None:
    hits = shot.hits
    run.note(msg("Until the turn ends, actions in a zone 10 m wide have %(dice)s dice.", dice=-hits))
    for target in targets if hits else ():
        with run.against(target):
            leave_effect(run, "pinned", target, msg("Suppressed"), {"tests": -hits, style.defence: hits}, turns=1)
            answer = run.step("avoid", target, partial(_avoid_ask, style, run, target, hits))
            if answer.text("way") == "dirt":
                phases.interrupt(run, target, phases.INTERRUPT)
            if answer.text("way") != "risk":
                run.note(msg("Out of the line of fire."), "good")
            elif answer.hits >= hits:
                run.note(msg("Not hit."), "good")
            else:
                soak(style, run, target, strike, strike.damage)


def _avoid_ask(style: Style, run: Run, who: int, hits: int) -> Ask:
    names: dict[str, Label] = {
        "risk": msg("Stay up"),
        "dirt": phases.costing(msg("Hit the Dirt"), phases.INTERRUPT),
        "safe": msg("Prone or in full cover"),
    }

    def check(values: Values) -> Check:
        if (way := str(values["way"])) != "risk":
            return Check(names[way], barred=phases.why_no_interrupt(run, who, phases.INTERRUPT * (way == "dirt")))
        spared = Term(msg("Avoiding it is not an action"), hits, "SR5-CBT-16")
        roll = style.unskilled(run.sheet(who), msg("Avoid the fire"), ("REA", "EDG"), values, more=[spared])
        return replace(roll, threshold=hits)

    fields, ways = [one_of("way", msg("What to do"), names)], [Way(name, {"way": key}) for key, name in names.items()]
    if run.sheet(who).condition:
        fields, ways = defence.only_way(msg("What to do"), "safe", names["safe"], names)
    return Ask(msg("Suppressive fire"), check, fields, ways, reacts=True)
