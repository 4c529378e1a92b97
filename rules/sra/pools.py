"""Builds a test's pool from the sheet and the options picked."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core import limits
from rules.core.fields import Values
from rules.core.house_rules import HouseRules
from rules.core.rolls import Prepared, Spend
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, qualified, rated
from rules.sra.actions import Action, action_of
from rules.sra.attributes import attribute_total, augmented_maximum, usual_ceiling
from rules.sra.condition import wound_terms
from rules.sra.definitions import SPECIAL
from rules.sra.dice import Throw
from rules.sra.roll_options import NONE, PUSH
from rules.sra.skills import SPECIALIZATION_DICE, TOP_RATING, rating_text

PUSH_THE_LIMIT = Spend(PUSH, msg("Push the Limit"), "CHC")
FEWEST_DICE_ON_A_RISK = 2


def prepare(sheet: Sheet, test: str, options: Values) -> Prepared:
    action = _with_options(action_of(sheet, test), options)
    conditions = {key for key, value in options.items() if value is True}
    attribute = sheet.attributes[action.attribute]
    pool = attribute.total
    if conditions:
        pool = attribute_total(
            attribute.key, attribute.natural, augmented_maximum(attribute.maximum), sheet.bonuses, conditions
        )
    pool = pool.plus(
        (
            *_specialization_terms(action),
            *sheet.bonuses.terms(*action.targets, conditions=conditions),
            *_house_rule_terms(sheet, action),
            *(() if action.resistance else wound_terms(sheet.figures, sheet.rules)),
            Term(msg("Modifier"), int(options.get("modifier", 0)), "SRA-TEST-2"),
        )
    )
    pushed = options.get("spend") == PUSH
    prepared = _prepared(pool, action, options, sheet.attributes["CHC"].value if pushed else 0, sheet.rules)
    skill = rated(action.skill.name, action.skill.rating_text) if action.skill else str(action.rating)
    prepared = replace(
        prepared,
        key=test,
        formula=msg("%(attribute)s / %(skill)s", attribute=attribute.name, skill=skill),
        detail=action.detail or attribute.name,
        spend=PUSH_THE_LIMIT if pushed else None,
    )
    if barred := _why_barred(sheet, action):
        return replace(prepared, barred=barred, barred_field="")
    if pushed and not sheet.points["CHC"].left:
        return replace(prepared, barred=msg("No Edge points are left."), barred_field="spend")
    return prepared


def prepare_free(options: Values, rules: HouseRules) -> Prepared:
    action = Action(msg("Free roll"), "", int(options["skill"]))
    pool = Total.of(Term(msg("Pool"), int(options["pool"])))
    return _prepared(pool, action, options, int(options.get(PUSH, 0)), rules)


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


def _specialization_terms(action: Action) -> Iterator[Term]:
    if action.skill and action.specialization:
        name = action.skill.definition.specialization_label(action.specialization)
        yield Term(qualified(msg("Specialization"), name), SPECIALIZATION_DICE, "SRA-SKL-2")


def is_magic(action: Action) -> bool:
    return "MAG" in (action.attribute, action.skill and action.skill.definition.attribute)


def _house_rule_terms(sheet: Sheet, action: Action) -> Iterator[Term]:
    if sheet.rules.on(key := "augmentation-hinders-magic") and is_magic(action):
        yield Term(msg("Augmentation hinders magic"), -sheet.attributes["AUG"].value, "SRA-ATT-4", key)
    if sheet.rules.on(key := "uncanny-valley") and action.skill and action.skill.definition.category == "social":
        ceiling = usual_ceiling(sheet.build)
        beyond = sum(max(0, sheet.attributes[special].natural - ceiling) for special in SPECIAL)
        yield Term(msg("Uncanny valley"), -beyond, "SRA-ATT-6", key)


def _why_barred(sheet: Sheet, action: Action) -> Label:
    if not action.skill:
        return ""
    if action.skill.definition.trained_only and not action.rating:
        return msg("%(name)s cannot be rolled untrained.", name=action.skill.name)
    if action.skill.definition.needs_magic and not sheet.attributes["MAG"].value:
        return msg("%(name)s does not work at Magic 0.", name=action.skill.name)
    return ""


def _prepared(pool: Total, action: Action, options: Values, edge: int, rules: HouseRules) -> Prepared:
    pool = pool.at_least(0, msg("A pool stops at 0"), "SRA-TEST-2").plus([Term(PUSH_THE_LIMIT.name, edge, "SRA-SPD-3")])
    set_aside = int(options.get("set-aside", 0))
    throw = Throw(
        dice=max(0, pool.value - set_aside),
        rating=action.rating,
        threshold=int(options.get("threshold", 1)),
        set_aside=set_aside,
        ones_explode=bool(edge),
        first_one_counts=rules.on("untrained-first-one-counts"),
        fumble_needs_no_hits=rules.on("fumble-needs-no-hits"),
        resistance=action.resistance,
    )
    barred, field = _why_not_thrown(throw, pool.value)
    return Prepared(
        system="sra",
        key="free",
        name=action.name,
        formula="",
        pool=pool,
        dice=throw.dice,
        notation=msg("%(dice)sd ≤%(hit)s", dice=pool.value, hit=rating_text(max(1, action.rating))),
        parameters=throw.parameters(),
        notes=tuple(_notes(throw, action, rules)),
        barred=barred,
        barred_field=field,
    )


def _why_not_thrown(throw: Throw, pool: int) -> tuple[Label, str]:
    if pool <= 0:
        return msg("There are no dice to roll: an empty pool needs Edge."), ""
    if pool > limits.DICE:
        return msg("A pool holds %(most)s dice at most, not %(pool)s.", most=limits.DICE, pool=pool), ""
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
