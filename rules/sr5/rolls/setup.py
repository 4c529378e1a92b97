"""Makes a test ready to roll from the sheet and the options picked, or says why it cannot be rolled."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common.situations import conditions_in, owners_of
from rules.core import limits
from rules.core.fields import Values
from rules.core.house_rules import HouseRules
from rules.core.joint import Joint
from rules.core.rolls import SPEND, Breakdown, Prepared, Spend
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural
from rules.fifth.learning import why_no_default
from rules.fifth.softs import NO_EDGE, soft_notes
from rules.fifth.testing import NONE, option_terms, why_not_thrown
from rules.fifth.ware import LIMBS
from rules.fifth.weapons import describe_attack
from rules.sr5 import spends
from rules.sr5.actions import Action, action_of
from rules.sr5.definitions import GIFTS
from rules.sr5.dice import DICE_FOR_A_BOUGHT_HIT, NO_LIMIT, Throw
from rules.sr5.edition import SR5
from rules.sr5.joint import in_joint, joint_terms, limit_terms
from rules.sr5.pools import OTHER_LIMIT, limit_of, pool_of

BUY_HITS = "buy-hits"


def prepare(sheet: Sheet, test: str, options: Values, joint: Joint | None = None) -> Prepared:
    action = _with_options(action_of(sheet, test), options)
    spend = action.spend or spends.BEFORE_THE_ROLL.get(str(options.get(SPEND, NONE)))
    conditions, edge = conditions_in(options), sheet.attributes[spends.EDGE].value
    throw = _throw(sheet.rules, options, action.threshold, pushed=edge if spend is spends.PUSH else 0)
    throw = replace(
        throw,
        edge=edge,
        smackdown=spend is spends.SMACKDOWN,
        spare_ones=sheet.bonuses.total("glitch_ones", conditions),
        can_be_retried=action.can_be_retried,
        uses_of_edge=0 if action.skill and action.skill.soft else throw.uses_of_edge,
    )
    pool, limit = (
        pool_of(sheet, action, options, conditions, joint),
        limit_of(sheet, action, options, conditions, joint),
    )
    if LIMBS in options and test.startswith("possession:"):
        action = replace(action, detail=describe_attack(SR5, sheet, test.partition(":")[2], str(options[LIMBS])))
    prepared = _prepared(action.name, pool, limit, throw, joint)
    formula = _formula(sheet, action)
    barred, field = _why_barred(sheet, action, spend)
    owners = owners_of(sheet, (*(f"attribute:{key}" for key in action.attributes), *action.dice_targets), conditions)
    return replace(
        prepared,
        key=test,
        shared_key=f"skill:{action.skill.key}" if action.skill else test,
        formula=formula,
        detail=action.detail or (sheet.attributes[action.attributes[0]].name if action.skill else formula),
        notes=(*prepared.notes, *soft_notes(action.skill)),
        spend=spend,
        uses_up=tuple(key for key in owners if sheet.build.possessions[key].once),
        barred=barred or prepared.barred,
        barred_field=field,
    )


def prepare_free(options: Values, rules: HouseRules, joint: Joint | None = None) -> Prepared:
    size = int(options["pool"])
    # With no sheet the skill is unknown, so help is capped by the pool.
    pool = Total.of(Term(msg("Pool"), size)).plus([*option_terms(SR5, {}, joint), *joint_terms(joint, max(0, size))])
    limit = None
    if typed := int(options.get(OTHER_LIMIT, 0)):
        limit = msg("Limit"), Total.of(Term(msg("Limit"), typed)).plus(limit_terms(joint))
    throw = _throw(rules, options, 1, pushed=int(options.get(spends.PUSH.key, 0)))
    return _prepared(msg("Free roll"), pool, limit, throw, joint)


def _with_options(action: Action, options: Values) -> Action:
    if not options or not action.attributes:
        return action
    first, second = str(options.get("attribute") or action.attributes[0]), str(options.get("second-attribute", ""))
    rest = () if second == NONE else (second,) if second else action.attributes[1:]
    specialization = str(options.get("specialization", action.specialization))
    return replace(action, attributes=(first, *rest), specialization="" if specialization == NONE else specialization)


def _throw(rules: HouseRules, options: Values, threshold: int, *, pushed: int) -> Throw:
    return Throw(
        dice=0,
        threshold=int(options.get("threshold", threshold)),
        pushed=pushed,
        buys_hits=bool(options.get(BUY_HITS)),
        exploded_dice_glitch=rules.on("exploded-dice-glitch"),
        critical_on_failure=rules.on("critical-glitch-on-failure"),
        uses_of_edge=2 if rules.on("second-edge-use") else 1,
    )


def _formula(sheet: Sheet, action: Action) -> Label:
    if not action.attributes:
        return msg("Hits on 5 and 6")
    first, *rest = [
        *([action.skill.name] if action.skill else []),
        *(sheet.attributes[k].name for k in action.attributes),
    ]
    rest += [msg("Armour")] if "armour" in action.targets else []
    for name in rest:
        first = msg("%(first)s + %(second)s", first=first, second=name)
    return first


def _why_barred(sheet: Sheet, action: Action, spend: Spend | None) -> tuple[Label, str]:
    if line := action.skill:
        definition = line.definition
        is_incompetent = sheet.bonuses.on([f"barred:{definition.group}"])
        if not line.rating and not line.skill.native and (definition.trained_only or is_incompetent):
            return msg("%(name)s cannot be rolled untrained.", name=line.name), ""
        if cause := why_no_default(sheet, line):
            return cause, ""
        if spend and line.soft:
            return NO_EDGE, SPEND
        gift = sheet.attributes[definition.attribute if definition.attribute in GIFTS else "MAG"]
        if (definition.needs_magic or definition.attribute in GIFTS) and not gift.value:
            return msg("%(name)s does not work at %(gift)s 0.", name=line.name, gift=gift.name), ""
    if spend and not sheet.can_pay(spend):
        return sheet.shortfall(spend), SPEND
    return "", ""


def _prepared(
    name: Label, pool: Total, limit: tuple[Label, Total] | None, throw: Throw, joint: Joint | None
) -> Prepared:
    if pool.value < 0 or throw.pushed:
        pool = pool.at_least(0, msg("A pool stops at 0"), "SR5-TEST-1")
        pool = pool.plus([Term(spends.PUSH.name, throw.pushed, "SR5-EDGE-2")])
    if throw.pushed or throw.smackdown:
        limit = None
    size = pool.value
    throw = in_joint(replace(throw, dice=size, limit=limit[1].value if limit else NO_LIMIT), joint)
    barred = "" if throw.smackdown and size <= limits.DICE else why_not_thrown(size)
    if throw.buys_hits and (throw.pushed or throw.smackdown):
        barred = msg("Edge cannot be used when hits are bought.")
    return Prepared(
        system="sr5",
        key="",
        name=name,
        formula=msg("Hits on 5 and 6"),
        pool=pool,
        dice=size if throw.is_rolled else 0,
        notation=msg("%(dice)sd [%(limit)s]", dice=size, limit=throw.limit) if limit else msg("%(dice)sd", dice=size),
        parameters=throw.parameters(),
        notes=tuple(_notes(throw)),
        barred=barred,
        breakdowns=(Breakdown(*limit),) if limit else (),
        button=_button(throw),
    )


def _button(throw: Throw) -> Label:
    if throw.buys_hits:
        return plural("Buy %(count)s hit", "Buy %(count)s hits", throw.counted(throw.dice // DICE_FOR_A_BOUGHT_HIT))
    return msg("Burn 1 Edge for good") if throw.smackdown else ""


def _notes(throw: Throw) -> Iterator[Label]:
    if throw.pushed:
        yield msg("No limit applies, and each 6 brings another die.")
    if throw.pushed and throw.exploded_dice_glitch:
        yield msg("By house rule, those dice count towards a glitch.")
    if throw.smackdown:
        yield msg("You succeed with 4 net hits, and roll nothing.")
    if throw.spare_ones:
        yield plural("A glitch takes %(count)s fewer 1.", "A glitch takes %(count)s fewer 1s.", throw.spare_ones)
    if throw.critical_on_failure and throw.is_rolled:
        yield msg("By house rule, a glitch on any failed test is critical.")
