"""What an effect can change on an SR5 sheet, and what every runner can roll."""

from rules.all_systems.effect_targets import Groups, each, skill_names, tests_of_everyone
from rules.engine.base.fields import Option
from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr5.content.definitions import ATTRIBUTES, SKILL_CATEGORIES
from rules.sr5.rolls.base_tests import DRAIN, FADING, GENERAL_NAMES, TRIGGER
from rules.sr5.sheet.derived import LIMITS
from rules.sr5.sheet.movement import pace_options
from rules.sr5.sheet.talents import ASTRAL_SIGHT
from rules.sr5_sra.sheet import effect_targets, learning, ware


def target_groups(rules: Ruleset, sheet: Sheet | None) -> Groups:
    skills = skill_names(rules, sheet)
    groups = {key: skill.label for key, skill in rules.skills.items() if skill.is_group}
    weapons = effect_targets.combat_skills(rules, skills)
    sorts = effect_targets.sorts_of_skill(rules, SKILL_CATEGORIES.values())
    active = {key: sorts[key] for key, category in SKILL_CATEGORIES.items() if category.active}
    return [
        *effect_targets.shared_targets(rules, ATTRIBUTES, SKILL_CATEGORIES.values(), skills, weapons, GENERAL_NAMES),
        (
            msg("Skill groups"),
            [
                *each("group", msg("%(name)s group").key, {k.removeprefix("group-"): n for k, n in groups.items()}),
                *each("barred", msg("No %(name)s skills").key, groups),
                *each("barred", msg("No %(name)s").key, skills),
                *each(learning.NO_GROUPS, msg("No groups of %(name)s").key, active),
            ],
        ),
        (
            msg("Limits"),
            [
                *(Option(f"limit:{key}", name) for key, (name, _) in LIMITS.items()),
                Option("limit:astral", msg("Astral limit")),
                Option("weapon:accuracy", msg("This weapon's Accuracy")),
                *each("accuracy", msg("Accuracy with %(name)s").key, weapons),
                *each("skill_limit", msg("%(name)s limit").key, skills),
            ],
        ),
        (msg("Movement"), list(pace_options())),
        (msg("Creation, where 1 doubles a price"), each(learning.POINTS, msg("Points for %(name)s").key, sorts)),
        (
            msg("Creation, in percent"),
            each(learning.PERCENTS[learning.POINTS], msg("Points for %(name)s, in percent").key, sorts),
        ),
        (
            msg("Other"),
            [
                Option("armour_accessory", msg("Armour, as an accessory")),
                Option(ASTRAL_SIGHT, msg("Opens Assensing to an adept")),
                Option("matrix_initiative", msg("Matrix initiative")),
                Option(ware.SPARES_MAGIC, msg("Hundredths of lost Essence that cost no Magic or Resonance")),
                Option(ware.MAGIC_LOSS, msg("Magic or Resonance lost with Essence, in percent")),
                Option(ware.RECORDED_GROUP, msg("No defaulting penalty in a reflex recorder's group")),
                Option("glitch_ones", msg("Fewer 1s for a glitch")),
                *each("total", msg("%(name)s, outside the cap").key, {key: a.label for key, a in ATTRIBUTES.items()}),
            ],
        ),
    ]


def common_tests(rules: Ruleset) -> dict[str, Label]:
    general = {key: name for key, name in GENERAL_NAMES.items() if key not in (DRAIN, FADING, TRIGGER)}
    return tests_of_everyone(rules, ATTRIBUTES, general)
