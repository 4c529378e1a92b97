"""Close combat, in which either side can land the blow (SR3-MEL, HR-25)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.common.phases import is_in_a_fight, phase_warnings
from rules.core.fields import Field, Value, Values, number_field, one_of, switch_field
from rules.core.moves import Ask, Check, Way
from rules.core.reactions import while_able
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.targeting import AIM, target_field, targets_in, without_target
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.core.turns import COMPLEX
from rules.sr3.actions import UNARMED, action_of, bases_of
from rules.sr3.armour import IMPACT
from rules.sr3.condition import DEADLY
from rules.sr3.moves import phases, wounds
from rules.sr3.moves.checks import VISIBILITY, base, halved, pool_ways, successes
from rules.sr3.moves.wounds import Blow
from rules.sr3.weapons import code_of, is_ranged

SPLIT = "melee-friends-split"
_MOST_FRIENDS = 4
_FULL, _WEAPON = "full-defence", "weapon"


@dataclass(frozen=True, slots=True)
class Arm:
    name: Label
    test: str
    reach: int
    blow: Blow | None


def _arm(sheet: Sheet, key: str) -> Arm:
    item, code = sheet.build.possessions[key] if key else None, code_of(sheet, key)
    name, stats = (item.label, item.entry.stats) if item else (msg("Unarmed attack"), {})
    special = stats.get("special", "")
    meets = wounds.HALF_IMPACT if special == wounds.SHOCK else IMPACT
    blow = wounds.blow_of(code, name, meets, special, "SR3-MEL-3") if code else None
    return Arm(
        name, f"possession:{key}" if key else UNARMED, int(stats.get("reach", 0)) + sheet.bonuses.total("reach"), blow
    )


def _arms(sheet: Sheet) -> dict[str, Arm]:
    """The one that it is best with first."""

    def worth(arm: Arm) -> tuple[bool, int, int]:
        basis = next(iter(bases_of(sheet, action_of(sheet, arm.test)).values()))
        return not basis.penalty, basis.size, arm.reach

    owned = sheet.build.possessions.items()
    keys = [key for key, item in owned if item.active and item.entry.skill in sheet.skills and not is_ranged(item)]
    return dict(sorted(((key, _arm(sheet, key)) for key in (*keys, "")), key=lambda pair: worth(pair[1]), reverse=True))


def _friends(run: Run, surplus: int, *, attacks: bool) -> Term:
    """`surplus` is for the side that rolls."""
    label = msg("Friends in the melee") if surplus > 0 else msg("Outnumbered")
    if run.rules.on(SPLIT) and (surplus > 0) != attacks:
        cause = msg("it counts only in defence") if attacks else msg("it counts only in attack")
        return Term(label, -surplus, "HR-25", SPLIT, cause)
    return Term(label, -surplus, "SR3-MEL-2")


def _lead(run: Run, arm: Arm, values: Values) -> int:
    """In Reach, over the target's usual weapon."""
    targets = targets_in(values)
    return arm.reach - (next(iter(_arms(run.sheet(targets[0])).values())).reach if targets else 0)


def _fields(run: Run) -> Iterator[Field]:
    yield target_field(run, msg("No target"))
    hint = msg("Below 0 if the other side has more.")
    yield number_field("friends", msg("More friends than foes"), 0, -_MOST_FRIENDS, _MOST_FRIENDS, help=hint)
    uses = {"own": msg("Lowers this target number"), "foe": msg("Raises the foe's")}
    yield one_of("reach", msg("A longer Reach"), uses, seldom=True)
    yield switch_field("position", msg("A better position"), seldom=True)
    yield switch_field("prone", msg("The foe is prone"), seldom=True)
    yield switch_field("called", msg("A called shot"), seldom=True)
    yield number_field("more-targets", msg("Earlier targets this phase"), 0, 0, 5, seldom=True)
    yield VISIBILITY.field()


def _attack_ask(run: Run) -> Ask:
    arm = _arm(run.sheet(), run.argument)

    def check(values: Values) -> Check:
        terms = (
            Term(msg("Reach"), -max(0, _lead(run, arm, values)) * (values["reach"] == "own"), "SR3-MEL-2"),
            _friends(run, int(values["friends"]), attacks=True),
            Term(msg("A better position"), -bool(values["position"]), "SR3-MEL-2"),
            Term(msg("The foe is prone"), -2 * bool(values["prone"]), "SR3-MEL-2"),
            Term(msg("A called shot"), 4 * bool(values["called"]), "SR3-MEL-2"),
            Term(msg("Another target"), 2 * int(values["more-targets"]), "SR3-MEL-2"),
            VISIBILITY.term(values),
        )
        notes = (*without_target(run, values), *phase_warnings(run.sheet(), COMPLEX))
        return Check(arm.name, arm.test, {"melee": True}, bar=base(4, "SR3-MEL-1"), adjustments=terms, notes=notes)

    return Ask(arm.name, check, list(_fields(run)))


def _defence_ask(run: Run, who: int, attacker: Arm, attack: Answer) -> Ask:
    sheet = run.sheet(who)
    arms = _arms(sheet)

    def check(values: Values) -> Check:
        arm, is_full = arms[str(values[_WEAPON])], bool(values[_FULL])
        lead = arm.reach - attacker.reach
        reach = Term(msg("Reach"), -lead if lead > 0 or attack.text("reach") == "foe" else 0, "SR3-MEL-2")
        options: dict[str, Value] = {"melee": True, **({"pool": ""} if is_full else {})}
        terms = (reach, _friends(run, -attack.number("friends"), attacks=False), VISIBILITY.term(attack.values))
        name = msg("Full defence") if is_full else msg("Fight back")
        return Check(name, arm.test, options, bar=base(4, "SR3-MEL-1"), adjustments=terms)

    fields = [
        one_of(_WEAPON, msg("With"), {key: arm.name for key, arm in arms.items()}),
        switch_field(_FULL, msg("Full defence")),
    ]
    ways = [
        *pool_ways(sheet, next(iter(arms.values())).test, msg("Fight back")),
        Way(msg("Full defence"), {_FULL: True}),
    ]
    return Ask(msg("Defend in melee"), check, fields, ways, reacts=True)


def _can_defend(run: Run, who: int, attacker: Arm, attack: Answer) -> bool:
    """Not if it is out cold, or could only default at a target number that forbids it."""
    sheet, check = run.sheet(who), _defence_ask(run, who, attacker, attack).check
    usual = check({_WEAPON: next(iter(_arms(sheet))), _FULL: False})
    return not sheet.condition and not run.system.prepare(sheet, usual.test, usual.options, usual.joint).barred


def strike(run: Run) -> None:
    attack = run.step("attack", run.actor, lambda: _attack_ask(run))
    arm = run.keep("arm", Arm, lambda: _arm(run.sheet(), run.argument))
    run.title(lambda: arm.name)
    phases.act(run, COMPLEX)
    if arm.blow and attack.values["called"]:
        called = arm.blow.level.plus([Term(msg("A called shot"), 1, "SR3-MEL-2")])
        arm = replace(arm, blow=replace(arm.blow, level=called))
    if not (targets := targets_in(attack.values)):
        if arm.blow:
            wounds.show_blow(run, arm.blow)
        return
    if is_in_a_fight(run):
        run.remember("aim", run.actor, {AIM: str(targets[0])})
    with run.against(targets[0]):
        _exchange(run, targets[0], arm, attack)


def _exchange(run: Run, who: int, arm: Arm, attack: Answer) -> None:
    margin, defence = Total.of(successes(attack)), None
    if run.keep("defends", bool, lambda: _can_defend(run, who, arm, attack)):
        defence = run.step("defend", who, lambda: while_able(run.sheet(who), _defence_ask(run, who, arm, attack)))
        margin = margin.plus([successes(defence, -1)])
    is_full = bool(defence and defence.values[_FULL])
    if is_full and attack.hits and margin.value >= 0:
        margin = margin.plus([Term(msg("Dodge"), -wounds.dodge(run, who, base(4, "SR3-MEL-4")), "SR3-MEL-4")])
    net = run.number("net", msg("Net successes"), margin)
    if net > 0 or (net == 0 and attack.hits):
        _land(run, who, arm, net)
    elif net < 0 and defence and not is_full:
        own = run.keep("arm", Arm, lambda: _arm(run.sheet(who), defence.text(_WEAPON)))
        run.note(msg("The defender strikes back."))
        with run.against(run.actor):
            _land(run, run.actor, own, -net)
    else:
        run.note(msg("A miss."), "good")


def _land(run: Run, who: int, arm: Arm, net: int) -> None:
    if not arm.blow:
        run.note(msg("A hit. The GM says what it does."))
        return
    past = Term(msg("Successes past Deadly"), max(0, arm.blow.level.value + halved(net) - DEADLY), "SR3-MEL-1")
    level = wounds.staged(arm.blow.level, net, msg("Net successes"), "SR3-MEL-1")
    wounds.resisted(run, who, replace(arm.blow, power=arm.blow.power.plus([past]), level=level))
