"""The terms of a test's pool."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rules.core.effects import Bonuses
from rules.core.fields import Values
from rules.core.joint import Joint
from rules.core.rolls import Spend
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import msg, plural, qualified
from rules.sra.actions import Action
from rules.sra.attributes import attribute_total, augmented_maximum, usual_ceiling
from rules.sra.condition import wound_terms
from rules.sra.definitions import SPECIAL
from rules.sra.joint import joint_terms
from rules.sra.skills import SPECIALIZATION_DICE
from rules.sra.spends import REDLINE, STROKE_OF_LUCK

RETRY_DICE = 2


def conditions_in(options: Values) -> set[str]:
    return {key for key, value in options.items() if value is True}


def pool_of(sheet: Sheet, action: Action, options: Values, spend: Spend | None, joint: Joint | None) -> Total:
    conditions = conditions_in(options)
    line = sheet.attributes[action.attribute]
    pool = line.total
    if conditions:
        pool = attribute_total(line.key, line.natural, augmented_maximum(line.maximum), sheet.bonuses, conditions)
    terms = [
        *_specialization_terms(action),
        *sheet.bonuses.terms(*action.targets, conditions=conditions),
        *_house_rule_terms(sheet, action),
        *(() if action.resistance else wound_terms(sheet.figures, sheet.rules)),
        *_option_terms(options),
        *joint_terms(joint),
    ]
    if spend is STROKE_OF_LUCK:
        terms = [replace(term, ignored=term.ignored or spend.name) if term.value < 0 else term for term in terms]
    if spend and spend.pool == REDLINE.pool:
        terms.append(Term(spend.name, redline_dice(sheet, action, conditions, spend), "SRA-SPD-1"))
    return pool.plus(terms)


def redline_dice(sheet: Sheet, action: Action, conditions: Collection[str], spend: Spend) -> int:
    """What the higher rating adds. It comes after the augmented maximum, which so cannot stop it."""
    _, key, extra = spend.key.split(":")
    item = sheet.build.possessions[key]
    boosted = Bonuses({**sheet.build.possessions, key: item.model_copy(update={"rating": item.rating + int(extra)})})

    def dice(bonuses: Bonuses) -> int:
        on_attribute = bonuses.terms(f"attribute:{action.attribute}", conditions=conditions)
        return Total((*on_attribute, *bonuses.terms(*action.targets, conditions=conditions))).value

    return dice(boosted) - dice(sheet.bonuses)


def _specialization_terms(action: Action) -> Iterator[Term]:
    if action.skill and action.specialization:
        name = action.skill.definition.specialization_label(action.specialization)
        yield Term(qualified(msg("Specialization"), name), SPECIALIZATION_DICE, "SRA-SKL-2")


def _option_terms(options: Values) -> Iterator[Term]:
    if modifier := int(options.get("modifier", 0)):
        yield Term(msg("Modifier"), modifier, "SRA-TEST-2")
    if retries := int(options.get("retries", 0)):
        yield Term(plural("%(count)s retry", "%(count)s retries", retries), -RETRY_DICE * retries, "SRA-TEST-13")


def _house_rule_terms(sheet: Sheet, action: Action) -> Iterator[Term]:
    if sheet.rules.on(key := "augmentation-hinders-magic") and action.is_magic:
        yield Term(msg("Augmentation hinders magic"), -sheet.attributes["AUG"].value, "SRA-ATT-4", key)
    if sheet.rules.on(key := "uncanny-valley") and action.skill and action.skill.definition.category == "social":
        ceiling = usual_ceiling(sheet.build)
        beyond = sum(max(0, sheet.attributes[special].natural - ceiling) for special in SPECIAL)
        yield Term(msg("Uncanny valley"), -beyond, "SRA-ATT-6", key)
