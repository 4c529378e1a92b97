"""What an effect can change on an SRA sheet, and what every runner can roll."""

from rules.core.house_rules import HouseRules
from rules.core.sheet import Sheet
from rules.core.text import Label
from rules.fifth import targets
from rules.sra.actions import GENERAL_NAMES
from rules.sra.definitions import ATTRIBUTES, SKILL_CATEGORIES


def effect_targets(rules: HouseRules, sheet: Sheet | None) -> targets.Groups:
    skills = targets.skill_names(rules, sheet)
    return targets.shared_targets(ATTRIBUTES, SKILL_CATEGORIES.values(), skills, GENERAL_NAMES)


def common_tests(rules: HouseRules) -> dict[str, Label]:
    return targets.common_tests(rules, ATTRIBUTES, GENERAL_NAMES)
