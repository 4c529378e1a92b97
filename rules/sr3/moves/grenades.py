"""A grenade: scatter, then the blast on each who stands near (SR3-GRN, HR-24, HR-26)."""

import re
from dataclasses import dataclass, replace

from rules.common.phases import phase_warnings
from rules.core.fields import Values
from rules.core.magazines import fired, magazine_of
from rules.core.moves import Ask, Check
from rules.core.run import Answer, Run
from rules.core.targeting import blast_fields, from_the_blast, targets_in
from rules.core.terms import Term, Total
from rules.core.text import msg
from rules.core.turns import SIMPLE
from rules.sr3.armour import IMPACT
from rules.sr3.moves import phases, ranges, wounds
from rules.sr3.moves.checks import VISIBILITY, base, successes
from rules.sr3.moves.shooting import MOVING, metres_field
from rules.sr3.moves.wounds import Blow
from rules.sr3.weapons import code_of

STAGE_FIRST, DODGE_BLASTS = "grenade-stage-first", "dodge-blasts"
# fmt: off
_DIRECTIONS = (
    msg("long"), msg("long and right"), msg("short and right"), msg("short"), msg("short and left"),
    msg("long and left"),
)
# fmt: on


@dataclass(frozen=True, slots=True)
class Grenade:
    sort: str
    blast: str
    blow: Blow | None

    def at(self, metres: int) -> Blow:
        assert self.blow
        size = int(found[0]) if (found := re.search(r"\d+", self.blast)) else metres
        lost = size * metres if "/" in self.blast else self.blow.power.value * (metres > size)
        away = Term(msg("%(metres)s m away", metres=metres), -lost, "SR3-GRN-2")
        return replace(self.blow, power=self.blow.power.plus([away]))


def _grenade(run: Run) -> Grenade:
    item, code = run.possession, code_of(run.sheet(), run.argument)
    special = item.entry.stats.get("special", "")
    meets = wounds.GAS if special == wounds.NEURO_STUN else IMPACT
    blow = wounds.blow_of(code, item.label, meets, special) if code else None
    return Grenade(ranges.sort_of(run.sheet(), run.argument), item.entry.stats.get("blast", ""), blow)


def _ask(run: Run) -> Ask:
    sheet, key, name = run.sheet(), run.argument, run.possession.label

    def check(values: Values) -> Check:
        metres = int(values["metres"])
        return Check(
            name,
            f"possession:{key}",
            bar=ranges.range_terms(sheet, key, metres),
            adjustments=(MOVING.term(values), VISIBILITY.term(values)),
            notes=tuple(phase_warnings(run.sheet(), SIMPLE)),
            barred=ranges.why_out_of_range(sheet, key, metres) or magazine_of(sheet.build, key).why_short(1),
        )

    return Ask(name, check, [metres_field(sheet, key), *blast_fields(run), MOVING.field(), VISIBILITY.field()])


def throw(run: Run) -> None:
    shot = run.step("attack", run.actor, lambda: _ask(run))
    run.title(lambda: run.possession.label)
    grenade = run.keep("grenade", Grenade, lambda: _grenade(run))
    run.change("fired", run.actor, lambda sheet: fired(sheet.build, run.argument, 1))
    phases.act(run, SIMPLE)
    dice, each = ranges.SCATTER[grenade.sort]
    thrown = run.thrown("scatter-roll", msg("Scatter roll"), dice, "SR3-GRN-1")
    total = Total.of(Term(msg("Scatter roll"), thrown), Term(msg("Successes"), -each * shot.hits, "SR3-GRN-1"))
    label = msg("Scatter, %(direction)s", direction=_DIRECTIONS[run.faces("direction", 1)[0] - 1])
    off = run.number("scatter", label, total.at_least(0, msg("It stops at 0")), unit=" m")
    run.note(msg("It goes off in the attacker's next phase. Answer the rest then."))
    if not grenade.blow:
        run.note(msg("The GM says what it does."))
    elif not (targets := targets_in(shot.values)):
        wounds.show_blow(run, grenade.at(off))
    else:
        for target in targets:
            with run.against(target):
                _blast(run, target, grenade, shot, off, spare=max(0, shot.hits + thrown // -each))


def _blast(run: Run, who: int, grenade: Grenade, shot: Answer, off: int, spare: int) -> None:
    distance = from_the_blast(shot.values, who, off)
    if run.rules.on(DODGE_BLASTS):
        dived = wounds.dodge(run, who, base(6, "HR-26", house_rule=DODGE_BLASTS), msg("Dive clear"))
        distance = distance.plus([Term(msg("Dived clear"), dived, "HR-26", DODGE_BLASTS)])
    blow = grenade.at(run.number("distance", msg("From the blast"), distance, unit=" m"))
    if blow.power.value <= 0:
        run.note(msg("Too far to do harm."), "good")
    elif blow.meets == wounds.GAS:
        wounds.resisted(run, who, blow)
    elif run.rules.on(STAGE_FIRST):
        run.note(msg("By house rule, only the successes left after the scatter raise the level."))
        level = wounds.staged(blow.level, spare, msg("Successes left after the scatter"), "HR-24", STAGE_FIRST)
        wounds.resisted(run, who, replace(blow, level=level))
    else:
        wounds.netted(run, who, blow, Total.of(successes(shot)))
