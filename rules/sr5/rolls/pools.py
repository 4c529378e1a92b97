"""The terms of a test's pool and of its limit."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rules.core.effects import local
from rules.core.fields import Values
from rules.core.joint import Joint
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.fifth.condition import wound_term
from rules.fifth.learning import improvement_terms
from rules.fifth.testing import option_terms, specialization_terms
from rules.fifth.ware import LIMBS, with_limbs
from rules.fifth.weapons import dice_terms
from rules.sr5.actions import Action
from rules.sr5.attributes import attribute_total
from rules.sr5.definitions import GIFTS
from rules.sr5.edition import SR5
from rules.sr5.joint import joint_terms, limit_terms

LIMB_ATTRIBUTES = ("AGI", "STR")
OTHER_LIMIT = "limit"


def pool_of(sheet: Sheet, action: Action, options: Values, conditions: Collection[str], joint: Joint | None) -> Total:
    limbs = str(options.get(LIMBS, action.limbs))
    attributes = [_attribute(sheet, action, key, limbs, conditions) for key in action.attributes]
    most_help = action.skill.rating if action.skill else max((total.value for total in attributes), default=0)
    return Total(tuple(term for total in attributes for term in total.terms)).plus(
        (
            *_skill_terms(action),
            *specialization_terms(SR5, sheet, action.skill, action.specialization),
            *dice_terms(SR5, sheet, action.weapon, limbs),
            *(joint.dice if joint else ()),
            *sheet.bonuses.dice(action.dice_targets, conditions),
            *improvement_terms(SR5, sheet, action.skill, action.targets, conditions),
            *(_accessories(sheet) if "armour" in action.targets else ()),
            *(() if action.resistance else [wound_term(sheet.figures)]),
            *option_terms(SR5, options, joint),
            *(joint_terms(joint, most_help) if joint else ()),
        )
    )


def _attribute(sheet: Sheet, action: Action, key: str, limbs: str, conditions: Collection[str]) -> Total:
    line = sheet.attributes[key]
    total = line.total
    if conditions and key not in GIFTS:
        strength = sheet.attributes["STR"].value
        total = attribute_total(key, line.natural, sheet.rules, sheet.bonuses, strength, conditions)
    if key in LIMB_ATTRIBUTES:
        total = with_limbs(sheet, key, total, limbs, conditions)
    if action.house_rule and key == action.attributes[-1]:
        return Total((replace(total.terms[0], source=action.rule, house_rule=action.house_rule), *total.terms[1:]))
    return total


def _skill_terms(action: Action) -> Iterator[Term]:
    if action.skill and action.skill.soft:
        yield from action.skill.soft.terms
    elif action.skill and action.skill.skill.rating:
        yield Term(action.skill.name, action.skill.skill.rating, "SR5-TEST-1")
    elif action.skill and not action.skill.skill.native:
        yield Term(msg("Defaulting"), -1, "SR5-SKILL-3")


def _accessories(sheet: Sheet) -> Iterator[Term]:
    carried = sheet.figures["armour"].total.value - sheet.bonuses.total("armour")
    yield Term(msg("Armour accessories"), carried, "SR5-CBT-12")


def limit_targets(action: Action) -> tuple[str, ...]:
    """Those that are not already in the figure of an inherent limit."""
    if not action.skill:
        return ()
    accuracy = (local("weapon:accuracy", action.weapon), f"accuracy:{action.skill.key}") if action.weapon else ()
    return (*accuracy, f"skill_limit:{action.skill.key}")


def limit_of(
    sheet: Sheet, action: Action, options: Values, conditions: Collection[str], joint: Joint | None
) -> tuple[Label, Total] | None:
    item = sheet.build.held(action.weapon)
    accuracy = item.figure(item.entry.stats.get("accuracy", "")) if item else ""
    situational: list[Term] = []
    if joint and joint.bar:
        name, base, situational = msg("Limit"), joint.bar[0], list(joint.bar[1:])
    elif typed := int(options.get(OTHER_LIMIT, 0)):
        name, base = msg("Limit"), Term(msg("Force or gear"), typed, "SR5-TEST-2")
    elif item and accuracy.isdigit():
        name, base = msg("Accuracy"), Term(item.label, int(accuracy), "SR5-TEST-2")
    elif action.limit:
        figure, target = sheet.figures[f"{action.limit}_limit"], f"limit:{action.limit}"
        name, base = msg("Limit"), Term(figure.name, figure.total.value, "SR5-DER-1")
        usual = sheet.bonuses.terms(target, conditions=())
        situational = [term for term in sheet.bonuses.terms(target, conditions=conditions) if term not in usual]
    else:
        return None
    bonuses = sheet.bonuses.terms(*limit_targets(action), conditions=conditions)
    return name, Total.of(base).plus([*situational, *bonuses, *limit_terms(joint)]).at_least(
        1, msg("A limit stops at 1")
    )
