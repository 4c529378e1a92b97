"""What an effect can change on an SRA sheet, and what every runner can roll."""

from rules.common.targets import Groups, skill_names, tests_of_everyone
from rules.core.house_rules import HouseRules
from rules.core.sheet import Sheet
from rules.core.text import Label, msg
from rules.fifth import targets
from rules.sra.actions import GENERAL_NAMES
from rules.sra.definitions import ATTRIBUTES, SKILL_CATEGORIES

_IN_CARDS = {
    "test:resist-drain": msg("Resist drain"),
    "test:resist-fading": msg("Resist fading"),
    "test:resist-spells": msg("Resist a spell"),
    "test:healing": msg("Heal by rest"),
}


def effect_targets(rules: HouseRules, sheet: Sheet | None) -> Groups:
    skills = skill_names(rules, sheet)
    weapons = targets.combat_skills(rules, skills)
    return targets.shared_targets(ATTRIBUTES, SKILL_CATEGORIES.values(), skills, weapons, GENERAL_NAMES | _IN_CARDS)


def common_tests(rules: HouseRules) -> dict[str, Label]:
    return tests_of_everyone(rules, ATTRIBUTES, GENERAL_NAMES)
