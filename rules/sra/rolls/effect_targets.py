"""What an effect can change on an SRA sheet, and what every runner can roll."""

from rules.all_systems.effect_targets import Groups, skill_names, tests_of_everyone
from rules.engine.base.fields import Option
from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.sheet import effect_targets
from rules.sra.content.definitions import ATTRIBUTES, SKILL_CATEGORIES
from rules.sra.rolls.base_tests import GENERAL_NAMES

_IN_CARDS = {
    "test:resist-drain": msg("Resist drain"),
    "test:resist-fading": msg("Resist fading"),
    "test:resist-spells": msg("Resist a spell"),
    "test:healing": msg("Heal by rest"),
}


def target_groups(rules: Ruleset, sheet: Sheet | None) -> Groups:
    skills = skill_names(rules, sheet)
    weapons = effect_targets.combat_skills(rules, skills)
    special = [Option(f"attribute:{key}", each.label) for key, each in ATTRIBUTES.items() if each.special]
    return [
        *effect_targets.shared_targets(
            rules, ATTRIBUTES, SKILL_CATEGORIES.values(), skills, weapons, GENERAL_NAMES | _IN_CARDS
        ),
        (msg("Special attributes"), special),
    ]


def common_tests(rules: Ruleset) -> dict[str, Label]:
    return tests_of_everyone(rules, ATTRIBUTES, GENERAL_NAMES)
