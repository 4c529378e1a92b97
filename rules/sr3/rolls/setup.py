"""Makes a test ready to roll from the sheet and the options picked, or says why it cannot be rolled."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from rules.common.situations import conditions_in, owners_of
from rules.core import limits
from rules.core.fields import Values
from rules.core.house_rules import HouseRules
from rules.core.joint import Joint, Mode
from rules.core.rolls import Breakdown, Prepared, Spend
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.core.typed import fold
from rules.sr3 import foci, karma, terms
from rules.sr3.actions import Action, Basis, action_of, bases_of
from rules.sr3.dice import LOWEST_TARGET, Throw
from rules.sr3.dice_pools import is_always_full
from rules.sr3.joint import in_joint, why_no_teamwork
from rules.sr3.roll_options import (
    BLIND,
    FOREIGN,
    FROM_POOL,
    KARMA_DICE,
    OPEN,
    POOL_CAP,
    SUPPORT,
    TN,
    VIA,
    is_usually_open,
    most_from_pool,
    supporting,
    why_no_support,
    with_step,
)
from rules.sr3.skills import rank_of

AS_DICE = "complementary-as-dice"
NO_DEFAULTING_FROM = 8
_NOT_SNEAKING = frozenset(fold(f"own:{name}") for name in ("hiding", "alertness", "theft"))


def prepare(sheet: Sheet, test: str, options: Values, joint: Joint | None = None) -> Prepared:
    if joint and options.get(FOREIGN):
        return _prepared("", Total(joint.dice), _base(options, joint), Throw(0, takes_karma=False), options, joint)
    action, conditions = with_step(action_of(sheet, test), joint), conditions_in(options)
    bases = bases_of(sheet, action) or {"": Basis((), 0)}
    via = str(options[VIA]) if options.get(VIA) in bases else next(iter(bases))
    basis, is_open = bases[via], options[OPEN] in ("on", True) if OPEN in options else is_usually_open(action, joint)
    spends = list(_spends(sheet, action, options))
    support, support_terms = _support(sheet, action, options)
    most, allowed_by = most_from_pool(sheet, action, via, basis)
    most = min(most, int(options.get(POOL_CAP, most)))
    pooled = int(options.get(FROM_POOL, 0))
    drawn = foci.draw(sheet, action.key, options)
    pool = Total(basis.dice).plus(
        (
            *(joint.dice if joint else ()),
            *sheet.bonuses.terms(*action.dice_targets, conditions=conditions),
            *terms.edges_as_dice(sheet, action, conditions).values(),
            *terms.chip_terms(sheet, action, via),
            *drawn.terms,
            *support_terms,
            *(
                Term(s.name, pooled, "SR3-POOL-6", allowed_by * (pooled > basis.most_from_pool))
                for s in spends
                if s.key == FROM_POOL
            ),
            Term(msg("Karma dice"), int(options.get(KARMA_DICE, 0)), "SR3-KP-2"),
            Term(msg("Modifier"), int(options.get("more-dice", 0))),
        )
    )
    situation = _base(options, joint).plus(terms.target_terms(sheet, action, options, conditions))
    if is_open:
        moves = [*terms.sneaking_terms(sheet)] if action.key == "stealth" and fold(via) not in _NOT_SNEAKING else []
        moves += [replace(basis.penalty, value=-basis.penalty.value)] if basis.penalty else []
        bar = Total().plus(moves)
    else:
        bar = situation.plus(filter(None, [basis.penalty]))
    throw = Throw(0, is_open=is_open, support=support * (not is_open), rank=basis.rank, cap=int(options.get("cap", 0)))
    prepared = _prepared(
        action.name, pool, bar, replace(throw, floor=LOWEST_TARGET * (action.key == "stealth")), options, joint
    )
    barred, field = _why_barred(sheet, action, basis, options, spends, most)
    if basis.penalty and not is_open and situation.value >= NO_DEFAULTING_FROM:
        barred = msg("There is no defaulting once the target number is 8 or more.")
    if joint and joint.mode is Mode.TEAM:
        barred = barred or why_no_teamwork(Throw.of(prepared.parameters), uses_pools=bool(spends))
    if options.get(BLIND):
        prepared = replace(prepared, notation=msg("%(dice)sd", dice=prepared.dice), breakdowns=(), is_blind=True)
    owners = owners_of(sheet, (*action.dice_targets, *action.tn_targets(sheet)), conditions)
    return replace(
        prepared,
        key=test,
        shared_key=f"skill:{action.skill.key}" if action.skill else test,
        formula=basis.dice[0].label if action.skill and basis.dice else prepared.formula,
        detail=action.detail or (sheet.attributes[action.attribute].name if action.attribute else ""),
        spend=spends[0] if spends else None,
        later_spends=tuple(spends[1:]),
        uses_up=tuple(key for key in owners if sheet.build.possessions[key].once),
        barred=barred or prepared.barred,
        barred_field=field,
        ceilings=_ceilings(sheet, action, basis, most),
        flags=foci.lasting(sheet.build, drawn),
        traits=drawn.marks,
    )


def prepare_free(options: Values, rules: HouseRules, joint: Joint | None = None) -> Prepared:
    pool, is_open = Total.of(Term(msg("Pool"), int(options["pool"]))), bool(options.get(OPEN))
    bar = Total() if is_open else _base({TN.key: options.get("target", TN.default)}, joint)
    return _prepared(msg("Free roll"), pool, bar, Throw(0, is_open=is_open, rank=pool.value), options, joint)


def _base(options: Values, joint: Joint | None) -> Total:
    asked = joint.settings.get(TN.key) if joint and joint.mode is Mode.REQUEST else None
    base = (
        joint.bar
        if joint and joint.bar
        else (Term(msg("Base"), int(asked or options.get(TN.key, TN.default)), "SR3-TEST-8"),)
    )
    return Total(base).plus(
        [*(joint.adjustments if joint else ()), Term(msg("Modifier"), int(options.get("modifier", 0)))]
    )


def _spends(sheet: Sheet, action: Action, options: Values) -> Iterator[Spend]:
    if (dice := int(options.get(FROM_POOL, 0))) and (points := sheet.points.get(action.pool)):
        yield Spend(FROM_POOL, points.name, points.key, 0 if is_always_full(sheet.build, points.key) else dice)
    if dice := int(options.get(KARMA_DICE, 0)):
        yield karma.extra_dice(dice)


def _ceilings(sheet: Sheet, action: Action, basis: Basis, most: int) -> dict[str, int]:
    affordable = takewhile(lambda dice: sheet.can_pay(karma.extra_dice(dice)), range(1, basis.size + 1))
    points = sheet.points.get(action.pool)
    return {KARMA_DICE: max(affordable, default=0)} | ({FROM_POOL: min(most, points.left)} if points else {})


def _support(sheet: Sheet, action: Action, options: Values) -> tuple[int, list[Term]]:
    """The dice of a roll of its own, or those that it adds."""
    line = supporting(sheet, action).get(str(options[SUPPORT])) if options.get(SUPPORT) else None
    if not line:
        return 0, []
    if cause := why_no_support(sheet, action, line):
        return 0, [Term(line.name, rank_of(line), "HR-11", "no-knowledge-complement", cause)]
    if sheet.rules.on(AS_DICE):
        return 0, [Term(msg("Half of %(name)s", name=line.name), rank_of(line) // 2, "HR-10", AS_DICE)]
    return rank_of(line), []


def _why_barred(
    sheet: Sheet, action: Action, basis: Basis, options: Values, spends: list[Spend], most: int
) -> tuple[Label, str]:
    if action.skill and not basis.dice:
        return msg("%(name)s cannot be rolled untrained.", name=action.skill.name), ""
    if action.skill and action.skill.definition.needs_magic and not sheet.attributes["MAG"].value:
        return msg("%(name)s does not work at Magic 0.", name=action.skill.name), ""
    if int(options.get(FROM_POOL, 0)) > most:
        return msg("This test can take %(most)s from the pool at most.", most=most), FROM_POOL
    if int(options.get(KARMA_DICE, 0)) > basis.size:
        return msg("Karma can add %(most)s dice at most.", most=basis.size), KARMA_DICE
    return next(((sheet.shortfall(spend), "") for spend in spends if not sheet.can_pay(spend)), ("", ""))


def _prepared(name: Label, pool: Total, bar: Total, throw: Throw, options: Values, joint: Joint | None) -> Prepared:
    pool = pool.at_least(0, msg("A pool stops at 0"))
    throw = replace(throw, dice=pool.value, threshold=int(options.get("threshold", 1)))
    notation: Label
    if throw.is_open:
        throw, heading = replace(throw, shift=bar.value), msg("Added to the best die")
        notation = msg("%(dice)sd open", dice=throw.dice)
    else:
        bar, heading = bar.at_least(LOWEST_TARGET, msg("It is never below 2"), "SR3-TEST-1"), msg("Target number")
        throw = replace(throw, target=bar.value)
        notation = msg("%(dice)sd ≥%(target)s", dice=throw.dice, target=throw.target)
    size = throw.dice + throw.support
    barred = (
        msg("A pool holds %(most)s dice at most, not %(pool)s.", most=limits.DICE, pool=size)
        if size > limits.DICE
        else ""
    )
    return Prepared(
        system="sr3",
        key="",
        name=name,
        formula=msg("The best die counts") if throw.is_open else msg("Each die that reaches the target succeeds"),
        pool=pool,
        dice=size,
        notation=notation,
        parameters=in_joint(throw, joint).parameters(),
        notes=(msg("The last %(dice)s dice are the complementary skill's.", dice=throw.support),) * bool(throw.support),
        barred=barred if throw.dice else msg("There are no dice to roll."),
        breakdowns=(Breakdown(heading, bar),) if bar.terms else (),
    )
