"""Makes a test ready to roll from the sheet and the options picked, or says why it cannot be rolled."""

from collections.abc import Iterator
from dataclasses import replace

from rules.all_systems.situations import conditions_in, owners_of
from rules.engine.base import limits
from rules.engine.base.fields import Values
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, plural
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.engine.dice.joint import Joint
from rules.engine.dice.rolls import SPEND, Breakdown, PreparedTest, Spend
from rules.sr5.content.definitions import GIFTS
from rules.sr5.rolls import spends
from rules.sr5.rolls.base_tests import BaseTest, base_test_of
from rules.sr5.rolls.dice import DICE_FOR_A_BOUGHT_HIT, NO_LIMIT, Throw
from rules.sr5.rolls.joint import in_joint, joint_terms, limit_terms
from rules.sr5.rolls.pools import OTHER_LIMIT, limit_of, pool_of
from rules.sr5.sheet.gear_rules import SR5
from rules.sr5_sra.rolls.roll_options import NONE, option_terms, why_not_thrown
from rules.sr5_sra.sheet.learning import why_no_default
from rules.sr5_sra.sheet.softs import NO_EDGE, soft_notes
from rules.sr5_sra.sheet.ware import LIMBS
from rules.sr5_sra.sheet.weapons import describe_attack

BUY_HITS = "buy-hits"


def prepare(sheet: Sheet, test: str, options: Values, joint: Joint | None = None) -> PreparedTest:
    base = _with_options(base_test_of(sheet, test), options)
    spend = base.spend or spends.BEFORE_THE_ROLL.get(str(options.get(SPEND, NONE)))
    conditions, edge = conditions_in(options), sheet.attributes[spends.EDGE].value
    throw = _throw(sheet.rules, options, base.threshold, pushed=edge if spend is spends.PUSH else 0)
    throw = replace(
        throw,
        edge=edge,
        smackdown=spend is spends.SMACKDOWN,
        spare_ones=sheet.bonuses.total("glitch_ones", conditions),
        can_be_retried=base.can_be_retried,
        uses_of_edge=0 if base.skill and base.skill.soft else throw.uses_of_edge,
    )
    pool, limit = (
        pool_of(sheet, base, options, conditions, joint),
        limit_of(sheet, base, options, conditions, joint),
    )
    if LIMBS in options and test.startswith("possession:"):
        base = replace(base, detail=describe_attack(SR5, sheet, test.partition(":")[2], str(options[LIMBS])))
    prepared = _prepared(base.name, pool, limit, throw, joint)
    formula = _formula(sheet, base)
    barred, field = _why_barred(sheet, base, spend, conditions)
    owners = owners_of(sheet, (*(f"attribute:{key}" for key in base.attributes), *base.dice_targets), conditions)
    return replace(
        prepared,
        key=test,
        shared_key=f"skill:{base.skill.key}" if base.skill else test,
        formula=formula,
        detail=base.detail or (sheet.attributes[base.attributes[0]].name if base.skill else formula),
        notes=(*prepared.notes, *soft_notes(base.skill)),
        spend=spend,
        uses_up=tuple(key for key in owners if sheet.build.possessions[key].once),
        barred=barred or prepared.barred,
        barred_field=field,
    )


def prepare_free(options: Values, rules: Ruleset, joint: Joint | None = None) -> PreparedTest:
    size = int(options["pool"])
    # With no sheet the skill is unknown, so help is capped by the pool.
    pool = Total.of(Term(msg("Pool"), size)).plus([*option_terms(SR5, {}, joint), *joint_terms(joint, max(0, size))])
    limit = None
    if typed := int(options.get(OTHER_LIMIT, 0)):
        limit = msg("Limit"), Total.of(Term(msg("Limit"), typed)).plus(limit_terms(joint))
    throw = _throw(rules, options, 1, pushed=int(options.get(spends.PUSH.key, 0)))
    return _prepared(msg("Free roll"), pool, limit, throw, joint)


def _with_options(base: BaseTest, options: Values) -> BaseTest:
    if not options or not base.attributes:
        return base
    first, second = str(options.get("attribute") or base.attributes[0]), str(options.get("second-attribute", ""))
    rest = () if second == NONE else (second,) if second else base.attributes[1:]
    specialization = str(options.get("specialization", base.specialization))
    return replace(base, attributes=(first, *rest), specialization="" if specialization == NONE else specialization)


def _throw(rules: Ruleset, options: Values, threshold: int, *, pushed: int) -> Throw:
    return Throw(
        dice=0,
        threshold=int(options.get("threshold", threshold)),
        pushed=pushed,
        buys_hits=bool(options.get(BUY_HITS)),
        exploded_dice_glitch=rules.on("exploded-dice-glitch"),
        critical_on_failure=rules.on("critical-glitch-on-failure"),
        uses_of_edge=2 if rules.on("second-edge-use") else 1,
    )


def _formula(sheet: Sheet, base: BaseTest) -> Label:
    if not base.attributes:
        return msg("Hits on 5 and 6")
    first, *rest = [
        *([base.skill.name] if base.skill else []),
        *(sheet.attributes[k].name for k in base.attributes),
    ]
    rest += [msg("Armour")] if "armour" in base.targets else []
    for name in rest:
        first = msg("%(first)s + %(second)s", first=first, second=name)
    return first


def _why_barred(sheet: Sheet, base: BaseTest, spend: Spend | None, conditions: set[str]) -> tuple[Label, str]:
    if immune := sheet.bonuses.terms(*base.immunities, conditions=conditions):
        return msg("No roll is needed: %(cause)s makes you immune.", cause=immune[0].label), ""
    if line := base.skill:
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
) -> PreparedTest:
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
    return PreparedTest(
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
