"""What an effect can change in both systems. Each adds its own."""

from collections.abc import Iterable, Mapping

from rules.common.targets import Groups, each
from rules.core.definitions import AttributeDefinition, SkillCategory
from rules.core.fields import Option
from rules.core.text import Label, msg
from rules.fifth import persona


def shared_targets(
    attributes: Mapping[str, AttributeDefinition],
    categories: Iterable[SkillCategory],
    skills: Mapping[str, Label],
    general: Mapping[str, Label],
) -> Groups:
    names = {key: attribute.label for key, attribute in attributes.items()}
    return [
        (msg("Attributes"), [Option(f"attribute:{key}", a.label) for key, a in attributes.items() if not a.special]),
        (
            msg("Defence and initiative"),
            [
                Option("armour", msg("Armour")),
                Option("initiative", msg("Initiative")),
                Option("initiative_dice", msg("Initiative dice")),
                Option("physical_boxes", msg("Physical boxes")),
                Option("half_boxes", msg("Half physical boxes")),
                Option("stun_boxes", msg("Stun boxes")),
                Option("overflow_boxes", msg("Overflow")),
                Option("wound_step", msg("Boxes for each wound penalty")),
                Option("ignored_boxes", msg("Boxes before wounds count")),
                Option("ignored_stun_boxes", msg("Stun boxes before wounds count")),
            ],
        ),
        (
            msg("Dice on several tests"),
            [
                Option("tests", msg("All tests but resistance")),
                *each(
                    "category", msg("%(name)s skills").key, {category.key: category.label for category in categories}
                ),
                *each("linked", msg("%(name)s tests").key, names),
            ],
        ),
        (
            msg("Dice on one test"),
            [
                *(Option(f"skill:{key}", name) for key, name in skills.items()),
                *(Option(key, name) for key, name in general.items()),
            ],
        ),
        (
            msg("Weapons and limbs"),
            [
                Option("weapon:dice", msg("Dice with this weapon")),
                Option("weapon:recoil", msg("Recoil compensation")),
                Option("weapon:smartgun", msg("Smartgun system")),
                Option("smartlink", msg("Dice with a smartgun")),
                Option("reach", msg("Reach")),
                Option("unarmed_damage", msg("Unarmed damage")),
                Option("unarmed_physical", msg("Physical damage when unarmed")),
                Option("limb:AGI", msg("This limb's Agility")),
                Option("limb:STR", msg("This limb's Strength")),
                Option("limb_base:AGI", msg("This limb's base Agility")),
                Option("limb_base:STR", msg("This limb's base Strength")),
            ],
        ),
        (
            msg("The Matrix"),
            [
                Option("matrix_initiative_dice", msg("Matrix initiative dice")),
                *(Option(f"matrix:{key}", name) for key, name in persona.NAMES.items()),
            ],
        ),
        (
            msg("Caps and prices"),
            [
                *each("maximum", msg("%(name)s maximum").key, names),
                Option("native_languages", msg("Native languages")),
                Option("power_points", msg("Power points")),
                Option("lifestyle_percent", msg("Lifestyle cost, in percent")),
                Option("cyberware_essence_percent", msg("Cyberware's toll, in percent")),
                Option("bioware_essence_percent", msg("Bioware's toll, in percent")),
                Option("essence", msg("Essence")),
                Option("essence_hundredths", msg("Essence, in hundredths")),
                *each("aptitude", msg("%(name)s rating cap").key, skills),
            ],
        ),
    ]
