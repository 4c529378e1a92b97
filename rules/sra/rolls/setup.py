"""Makes a test ready to roll from the sheet and the options picked, or says why it cannot be rolled."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common.situations import conditions_in, owners_of
from rules.core.fields import Values
from rules.core.house_rules import HouseRules
from rules.core.joint import Joint
from rules.core.rolls import SPEND, Prepared, Spend
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, rated
from rules.fifth.learning import why_no_default
from rules.fifth.softs import soft_notes
from rules.fifth.testing import NONE, option_terms, why_not_thrown
from rules.fifth.ware import LIMBS
from rules.fifth.weapons import describe_attack
from rules.sra import spends
from rules.sra.actions import Action, action_of
from rules.sra.dice import Throw
from rules.sra.edition import SRA
from rules.sra.joint import help_terms, in_joint
from rules.sra.pools import pool_of, redline_dice
from rules.sra.skills import TOP_RATING, rating_text

FEWEST_DICE_ON_A_RISK = 2
RATING_TO_SKIP_A_ROLL = 3


def prepare(sheet: Sheet, test: str, options: Values, joint: Joint | None = None) -> Prepared:
    usual = action_of(sheet, test)
    action = _with_options(usual, options)
    wanted = str(options.get(SPEND, NONE))
    spend = (
        {**spends.spends_before(sheet, usual), **spends.spends_before(sheet, action)}[wanted]
        if wanted != NONE
        else None
    )
    barred = _why_barred(sheet, action), ""
    if spend and not barred[0]:
        barred = _why_not_spent(sheet, action, options, spend), SPEND
    if spend is spends.SURPASS:
        action = replace(action, rating=spends.surpassed(sheet, action.rating))
    edge = sheet.attributes["CHC"].value if spend is spends.PUSH else 0
    if LIMBS in options and test.startswith("possession:"):
        action = replace(action, detail=describe_attack(SRA, sheet, test.partition(":")[2], str(options[LIMBS])))
    prepared = _prepared(pool_of(sheet, action, options, spend, joint), action, options, edge, sheet.rules, joint)
    attribute = sheet.attributes[action.attribute].name if action.attribute else msg("Pool")
    skill = rated(action.skill.name, rating_text(action.rating)) if action.skill else str(action.rating)
    owners = owners_of(sheet, (f"attribute:{action.attribute}", *action.dice_targets), conditions_in(options))
    used = [(key, sheet.build.possessions[key]) for key in owners]
    traits = {"magic": action.is_magic, "implant": any(item.entry.kind == "implant" for _, item in used)}
    traits["skillsoft"] = bool(action.skill and action.skill.soft)
    if not barred[0]:
        barred = prepared.barred, prepared.barred_field
    return replace(
        prepared,
        key=test,
        shared_key=f"skill:{action.skill.key}" if action.skill else test,
        formula=msg("%(attribute)s / %(skill)s", attribute=attribute, skill=skill),
        detail=action.detail or attribute,
        notes=(*prepared.notes, *_spend_notes(spend, sheet.rules), *soft_notes(action.skill)),
        spend=spend,
        traits=tuple(trait for trait, held in traits.items() if held),
        uses_up=tuple(key for key, item in used if item.once),
        may_skip_roll=bool(action.skill) and usual.rating >= RATING_TO_SKIP_A_ROLL,
        barred=barred[0],
        barred_field=barred[1],
    )


def prepare_free(options: Values, rules: HouseRules, joint: Joint | None = None) -> Prepared:
    action = Action(msg("Free roll"), "", int(options.get("skill", rules.number("resistance-hit-number"))))
    pool = Total.of(Term(msg("Pool"), int(options["pool"]))).plus([*option_terms(SRA, {}, joint), *help_terms(joint)])
    return _prepared(pool, action, options, int(options.get(spends.PUSH.key, 0)), rules, joint)


def _with_options(action: Action, options: Values) -> Action:
    if not options:
        return action
    specialization = str(options.get("specialization", action.specialization))
    usual = action.attribute
    if action.skill:
        usual = action.skill.definition.specialization_attributes.get(specialization, usual)
    return replace(
        action,
        attribute=str(options.get("attribute") or usual),
        specialization="" if specialization == NONE else specialization,
        rating=int(options.get("hit-number", action.rating)),
    )


def _why_barred(sheet: Sheet, action: Action) -> Label:
    if not action.skill:
        return ""
    if action.skill.definition.trained_only and not action.rating:
        return msg("%(name)s cannot be rolled untrained.", name=action.skill.name)
    if action.skill.definition.needs_magic and not sheet.attributes["MAG"].value:
        return msg("%(name)s does not work at Magic 0.", name=action.skill.name)
    return why_no_default(sheet, action.skill)


def _why_not_spent(sheet: Sheet, action: Action, options: Values, spend: Spend) -> Label:
    """A point is never taken for nothing."""
    if not sheet.can_pay(spend):
        return sheet.shortfall(spend)
    if spend is spends.SURPASS and spends.surpassed(sheet, action.rating) == action.rating:
        return msg("Surpass does not raise a skill past %(cap)s.", cap=sheet.rules.number("surpass-cap"))
    if spend.pool == spends.REDLINE.pool and not redline_dice(sheet, action, conditions_in(options), spend):
        return msg("A higher rating in that implant would add nothing to this pool.")
    return ""


def _spend_notes(spend: Spend | None, rules: HouseRules) -> Iterator[Label]:
    if spend is spends.MORE_POWER:
        yield msg("The effect's Force counts 1 higher. Its difficulty and drain do not change.")
    if spend is spends.SURPASS and rules.changed("surpass-cap"):
        yield msg("By house rule, Surpass stops at %(cap)s.", cap=rules.number("surpass-cap"))


def _prepared(
    pool: Total, action: Action, options: Values, edge: int, rules: HouseRules, joint: Joint | None
) -> Prepared:
    if pool.value < 0 or edge:
        pool = pool.at_least(0, msg("A pool stops at 0"), "SRA-TEST-2").plus(
            [Term(spends.PUSH.name, edge, "SRA-SPD-3")]
        )
    size, set_aside = pool.value, int(options.get("set-aside", 0))
    throw = Throw(
        dice=max(0, size - set_aside),
        rating=action.rating,
        threshold=int(options.get("threshold", 1)),
        set_aside=set_aside,
        ones_explode=bool(edge),
        first_one_counts=rules.on("untrained-first-one-counts"),
        fumble_needs_no_hits=rules.on("fumble-needs-no-hits"),
        resistance=action.resistance or bool(options.get("resistance")),
    )
    barred, field = _why_not_thrown(throw, size)
    return Prepared(
        system="sra",
        key="",
        name=action.name,
        formula=rated(msg("Skill"), rating_text(action.rating)),
        pool=pool,
        dice=throw.dice,
        notation=msg("%(dice)sd ≤%(hit)s", dice=size, hit=rating_text(max(1, action.rating))),
        parameters=in_joint(throw, joint).parameters(),
        notes=tuple(_notes(throw, action, rules)),
        barred=barred,
        barred_field=field,
    )


def _why_not_thrown(throw: Throw, pool: int) -> tuple[Label, str]:
    if cause := why_not_thrown(pool):
        return cause, ""
    most = min(throw.rating, TOP_RATING)
    if throw.set_aside > most:
        return msg("At this rating a risk can set aside %(most)s at most.", most=most), "set-aside"
    if throw.set_aside and throw.dice < FEWEST_DICE_ON_A_RISK:
        return msg("A risk must leave at least two dice to roll."), "set-aside"
    return "", ""


def _notes(throw: Throw, action: Action, rules: HouseRules) -> Iterator[Label]:
    if throw.discards_first_one:
        yield msg("Untrained: only 1s hit, and the first is discarded.")
    elif not throw.rating:
        yield msg("Untrained: only 1s hit. By house rule the first one counts.")
    if throw.fumble_needs_no_hits and not throw.resistance:
        yield msg("By house rule, a fumble needs a roll with no hits.")
    if rules.changed(action.hit_number_setting):
        yield msg("The usual hit number is %(hit)s by house rule.", hit=rules.number(action.hit_number_setting))
    if action.skill and action.skill.definition.hint:
        yield msg(action.skill.definition.hint)
