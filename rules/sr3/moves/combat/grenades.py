"""A grenade: scatter, then the blast on each who stands near (SR3-GRN, HR-24, HR-26)."""

import re
from dataclasses import dataclass, replace

from rules.common.phases import phase_warnings
from rules.core.fields import Field, Values
from rules.core.magazines import fired, magazine_of
from rules.core.moves import Ask, Check, Way
from rules.core.run import Answer, Run
from rules.core.targeting import blast_fields, from_the_blast, targets_in
from rules.core.terms import Term, Total
from rules.core.text import msg
from rules.core.turns import SIMPLE, is_fighting
from rules.sr3.armour import IMPACT
from rules.sr3.moves import phases, ranges, wounds
from rules.sr3.moves.checks import VISIBILITY, base, successes
from rules.sr3.moves.shooting import MOVING, metres_field
from rules.sr3.moves.wounds import Blow
from rules.sr3.weapons import code_of

STAGE_FIRST, DODGE_BLASTS = "grenade-stage-first", "dodge-blasts"
_CLEAR = "clear-of-it"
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
    waits: bool = False
    """For the attacker's next phase, which only a fight has."""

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
    sort = ranges.sort_of(run.sheet(), run.argument)
    return Grenade(sort, item.entry.stats.get("blast", ""), blow, is_fighting(run.sheet().build))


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
    if grenade.waits:
        run.note(msg("It goes off in the attacker's next phase."))
    if not grenade.blow:
        run.note(msg("The GM says what it does."))
    elif not targets_in(places := shot.values):
        wounds.show_blow(run, grenade.at(off))
    else:
        places = _when_it_goes_off(run, places) if grenade.waits else places
        for target in targets_in(places):
            with run.against(target):
                distance = from_the_blast(places, target, off)
                _blast(run, target, grenade, shot, distance, spare=max(0, shot.hits + thrown // -each))


def _when_it_goes_off(run: Run, thrown_at: Values) -> Values:
    """Where each stands by then. It is no reaction, so an NPC that answers by itself waits too."""

    def as_thrown(field: Field) -> Field:
        # A blank answer would read as the usual one, so being clear of it has a name here.
        options = tuple(replace(option, value=option.value or _CLEAR) for option in field.options)
        return replace(field, options=options, default=thrown_at.get(field.key) or _CLEAR)

    def ask() -> Ask:
        check = Check(msg("It goes off"), notes=(msg("Change the distance of anyone who has moved."),))
        fields = [as_thrown(field) for field in blast_fields(run)]
        return Ask(msg("The grenade goes off next phase"), lambda _: check, fields, [Way(check.name)])

    places = {**thrown_at, **run.step("goes-off", run.actor, ask).values}
    places = {key: value for key, value in places.items() if value != _CLEAR}
    if not targets_in(places):
        run.note(msg("Nobody is near it."), "good")
    return places


def _blast(run: Run, who: int, grenade: Grenade, shot: Answer, distance: Total, spare: int) -> None:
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
