"""The terms of a test's pool."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rules.common.situations import conditions_in
from rules.core.effects import LOCAL, Bonuses, bonuses_of
from rules.core.fields import Values
from rules.core.joint import Joint
from rules.core.rolls import Spend
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import msg
from rules.fifth.condition import wound_term
from rules.fifth.learning import improvement_terms
from rules.fifth.testing import option_terms, specialization_terms
from rules.fifth.ware import LIMBS, with_limbs
from rules.fifth.weapons import dice_terms
from rules.sra.actions import Action
from rules.sra.attributes import attribute_total, augmented_maximum, usual_ceiling
from rules.sra.definitions import SPECIAL
from rules.sra.edition import SRA
from rules.sra.joint import help_terms
from rules.sra.spends import REDLINE, STROKE_OF_LUCK

LIMB_ATTRIBUTES = {"AGI": "AGI", "CAR": "STR"}


def pool_of(sheet: Sheet, action: Action, options: Values, spend: Spend | None, joint: Joint | None) -> Total:
    conditions = conditions_in(options)
    pool = _attribute(sheet, action, options, conditions) if action.attribute else Total()
    terms = [
        *specialization_terms(SRA, sheet, action.skill, action.specialization),
        *dice_terms(SRA, sheet, action.weapon, str(options.get(LIMBS, action.limbs))),
        *(joint.dice if joint else ()),
        *sheet.bonuses.dice(action.dice_targets, conditions),
        *_house_rule_terms(sheet, action),
        *(() if action.resistance else [wound_term(sheet.figures)]),
        *option_terms(SRA, options, joint),
        *help_terms(joint),
    ]
    if spend is STROKE_OF_LUCK:
        terms = [replace(term, ignored=term.ignored or spend.name) if term.value < 0 else term for term in terms]
    # A cap is no penalty, so luck does not lift it.
    terms += improvement_terms(SRA, sheet, action.skill, action.targets, conditions)
    if spend and spend.pool == REDLINE.pool:
        terms.append(Term(spend.name, redline_dice(sheet, action, conditions, spend), "SRA-SPD-1"))
    return pool.plus(terms)


def _attribute(sheet: Sheet, action: Action, options: Values, conditions: Collection[str]) -> Total:
    line = sheet.attributes[action.attribute]
    total = line.total
    if conditions:
        total = attribute_total(line.key, line.natural, augmented_maximum(line.maximum), sheet.bonuses, conditions)
    if line.key in LIMB_ATTRIBUTES and not action.resistance:
        return with_limbs(sheet, LIMB_ATTRIBUTES[line.key], total, str(options.get(LIMBS, action.limbs)), conditions)
    return total


def redline_dice(sheet: Sheet, action: Action, conditions: Collection[str], spend: Spend) -> int:
    """What the higher rating adds. It comes after the augmented maximum, which so cannot stop it."""
    _, key, extra = spend.key.split(":")
    item = sheet.build.possessions[key]
    targets = {f"attribute:{action.attribute}", *action.dice_targets}
    if not any(bonus.target in targets or bonus.target.startswith(LOCAL) for bonus in bonuses_of(key, item)):
        return 0
    raised = {**sheet.build.possessions, key: item.model_copy(update={"rating": item.rating + int(extra)})}
    boosted = Bonuses(raised, sheet.rules.metatypes[sheet.build.metatype].innate, sheet.bonuses.powers)

    def dice(bonuses: Bonuses) -> int:
        on_attribute = bonuses.terms(f"attribute:{action.attribute}", conditions=conditions)
        return Total((*on_attribute, *bonuses.dice(action.dice_targets, conditions))).value

    return dice(boosted) - dice(sheet.bonuses)


def _house_rule_terms(sheet: Sheet, action: Action) -> Iterator[Term]:
    if sheet.rules.on(key := "augmentation-hinders-magic") and action.is_magic:
        yield Term(msg("Augmentation hinders magic"), -sheet.attributes["AUG"].value, "SRA-ATT-4", key)
    if sheet.rules.on(key := "uncanny-valley") and action.skill and action.skill.definition.category == "social":
        ceiling = usual_ceiling(sheet.build, sheet.rules)
        beyond = sum(max(0, sheet.attributes[special].natural - ceiling) for special in SPECIAL)
        yield Term(msg("Uncanny valley"), -beyond, "SRA-ATT-6", key)
