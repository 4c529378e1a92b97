"""Makes a test ready to roll from the sheet and the options picked, or says why it cannot be rolled."""

from collections.abc import Iterator
from dataclasses import replace

from rules.all_systems.situations import conditions_in, owners_of
from rules.engine.base.fields import Values
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, rated
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.engine.dice.joint import Joint
from rules.engine.dice.rolls import SPEND, PreparedTest, Spend
from rules.sr5_sra.rolls.roll_options import NONE, option_terms, why_not_thrown
from rules.sr5_sra.sheet.learning import why_no_default
from rules.sr5_sra.sheet.softs import soft_notes
from rules.sr5_sra.sheet.ware import LIMBS
from rules.sr5_sra.sheet.weapons import describe_attack
from rules.sra.content.definitions import TOP_RATING
from rules.sra.rolls import spends
from rules.sra.rolls.base_tests import BaseTest, base_test_of
from rules.sra.rolls.dice import Throw
from rules.sra.rolls.joint import help_terms, in_joint
from rules.sra.rolls.pools import pool_of, redline_dice
from rules.sra.sheet.gear_rules import SRA
from rules.sra.sheet.skills import rating_text

FEWEST_DICE_ON_A_RISK = 2
RATING_TO_SKIP_A_ROLL = 3


def prepare(sheet: Sheet, test: str, options: Values, joint: Joint | None = None) -> PreparedTest:
    usual = base_test_of(sheet, test)
    base = _with_options(usual, options)
    wanted = str(options.get(SPEND, NONE))
    spend = (
        {**spends.spends_before(sheet, usual), **spends.spends_before(sheet, base)}[wanted] if wanted != NONE else None
    )
    barred = _why_barred(sheet, base), ""
    if spend and not barred[0]:
        barred = _why_not_spent(sheet, base, options, spend), SPEND
    if spend is spends.SURPASS:
        base = replace(base, rating=spends.surpassed(sheet, base.rating))
    edge = sheet.attributes["CHC"].value if spend is spends.PUSH else 0
    if LIMBS in options and test.startswith("possession:"):
        base = replace(base, detail=describe_attack(SRA, sheet, test.partition(":")[2], str(options[LIMBS])))
    prepared = _prepared(pool_of(sheet, base, options, spend, joint), base, options, edge, sheet.rules, joint)
    attribute = sheet.attributes[base.attribute].name if base.attribute else msg("Pool")
    skill = rated(base.skill.name, rating_text(base.rating)) if base.skill else str(base.rating)
    owners = owners_of(sheet, (f"attribute:{base.attribute}", *base.dice_targets), conditions_in(options))
    used = [(key, sheet.build.possessions[key]) for key in owners]
    traits = {"magic": base.is_magic, "implant": any(item.entry.kind == "implant" for _, item in used)}
    traits["skillsoft"] = bool(base.skill and base.skill.soft)
    if not barred[0]:
        barred = prepared.barred, prepared.barred_field
    return replace(
        prepared,
        key=test,
        shared_key=f"skill:{base.skill.key}" if base.skill else test,
        formula=msg("%(attribute)s / %(skill)s", attribute=attribute, skill=skill),
        detail=base.detail or attribute,
        notes=(*prepared.notes, *_spend_notes(spend, sheet.rules), *soft_notes(base.skill)),
        spend=spend,
        traits=tuple(trait for trait, held in traits.items() if held),
        uses_up=tuple(key for key, item in used if item.once),
        may_skip_roll=bool(base.skill) and usual.rating >= RATING_TO_SKIP_A_ROLL,
        barred=barred[0],
        barred_field=barred[1],
    )


def prepare_free(options: Values, rules: Ruleset, joint: Joint | None = None) -> PreparedTest:
    base = BaseTest(msg("Free roll"), "", int(options.get("skill", rules.number("resistance-hit-number"))))
    pool = Total.of(Term(msg("Pool"), int(options["pool"]))).plus([*option_terms(SRA, {}, joint), *help_terms(joint)])
    return _prepared(pool, base, options, int(options.get(spends.PUSH.key, 0)), rules, joint)


def _with_options(base: BaseTest, options: Values) -> BaseTest:
    if not options:
        return base
    specialization = str(options.get("specialization", base.specialization))
    usual = base.attribute
    if base.skill:
        usual = base.skill.definition.specialization_attributes.get(specialization, usual)
    return replace(
        base,
        attribute=str(options.get("attribute") or usual),
        specialization="" if specialization == NONE else specialization,
        rating=int(options.get("hit-number", base.rating)),
    )


def _why_barred(sheet: Sheet, base: BaseTest) -> Label:
    if not base.skill:
        return ""
    if base.skill.definition.trained_only and not base.rating:
        return msg("%(name)s cannot be rolled untrained.", name=base.skill.name)
    if base.skill.definition.needs_magic and not sheet.attributes["MAG"].value:
        return msg("%(name)s does not work at Magic 0.", name=base.skill.name)
    return why_no_default(sheet, base.skill)


def _why_not_spent(sheet: Sheet, base: BaseTest, options: Values, spend: Spend) -> Label:
    """Why a spend is refused: the points are lacking, or it would do nothing. Empty if it is allowed."""
    if not sheet.can_pay(spend):
        return sheet.shortfall(spend)
    if spend is spends.SURPASS and spends.surpassed(sheet, base.rating) == base.rating:
        return msg("Surpass does not raise a skill past %(cap)s.", cap=sheet.rules.number("surpass-cap"))
    if spend.pool == spends.REDLINE.pool and not redline_dice(sheet, base, conditions_in(options), spend):
        return msg("A higher rating in that implant would add nothing to this pool.")
    return ""


def _spend_notes(spend: Spend | None, rules: Ruleset) -> Iterator[Label]:
    if spend is spends.MORE_POWER:
        yield msg("The effect's Force counts 1 higher. Its difficulty and drain do not change.")
    if spend is spends.SURPASS and rules.changed("surpass-cap"):
        yield msg("By house rule, Surpass stops at %(cap)s.", cap=rules.number("surpass-cap"))


def _prepared(
    pool: Total, base: BaseTest, options: Values, edge: int, rules: Ruleset, joint: Joint | None
) -> PreparedTest:
    if pool.value < 0 or edge:
        pool = pool.at_least(0, msg("A pool stops at 0"), "SRA-TEST-2").plus(
            [Term(spends.PUSH.name, edge, "SRA-SPD-3")]
        )
    size, set_aside = pool.value, int(options.get("set-aside", 0))
    throw = Throw(
        dice=max(0, size - set_aside),
        rating=base.rating,
        threshold=int(options.get("threshold", 1)),
        set_aside=set_aside,
        ones_explode=bool(edge),
        first_one_counts=rules.on("untrained-first-one-counts"),
        fumble_needs_no_hits=rules.on("fumble-needs-no-hits"),
        resistance=base.resistance or bool(options.get("resistance")),
    )
    barred, field = _why_not_thrown(throw, size)
    return PreparedTest(
        system="sra",
        key="",
        name=base.name,
        formula=rated(msg("Skill"), rating_text(base.rating)),
        pool=pool,
        dice=throw.dice,
        notation=msg("%(dice)sd ≤%(hit)s", dice=size, hit=rating_text(max(1, base.rating))),
        parameters=in_joint(throw, joint).parameters(),
        notes=tuple(_notes(throw, base, rules)),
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


def _notes(throw: Throw, base: BaseTest, rules: Ruleset) -> Iterator[Label]:
    if throw.discards_first_one:
        yield msg("Untrained: only 1s hit, and the first is discarded.")
    elif not throw.rating:
        yield msg("Untrained: only 1s hit. By house rule the first one counts.")
    if throw.fumble_needs_no_hits and not throw.resistance:
        yield msg("By house rule, a fumble needs a roll with no hits.")
    if rules.changed(base.hit_number_setting):
        yield msg("The usual hit number is %(hit)s by house rule.", hit=rules.number(base.hit_number_setting))
    if base.skill and base.skill.definition.hint:
        yield msg(base.skill.definition.hint)
