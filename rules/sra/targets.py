"""What an effect can change on an SRA sheet."""

from rules.core.fields import Option
from rules.core.sheet import Sheet
from rules.core.text import Label, msg
from rules.sra.actions import GENERAL_TESTS
from rules.sra.definitions import ATTRIBUTES, SKILL_CATEGORIES, SKILLS, STANDARD


def effect_targets(sheet: Sheet | None) -> list[tuple[Label, list[Option]]]:
    skills: dict[str, Label] = {key: skill.label for key, skill in SKILLS.items() if not skill.named}
    if sheet:
        skills |= {key: line.name for key, line in sheet.skills.items()}
    skills = dict(sorted(skills.items()))
    return [
        (msg("Attributes"), [Option(f"attribute:{key}", ATTRIBUTES[key].label) for key in STANDARD]),
        (
            msg("Defence and initiative"),
            [
                Option("armour", msg("Armour")),
                Option("initiative", msg("Initiative")),
                Option("initiative_dice", msg("Initiative dice")),
                Option("physical_boxes", msg("Physical boxes")),
                Option("stun_boxes", msg("Stun boxes")),
                Option("overflow_boxes", msg("Overflow")),
                Option("wound_step", msg("Boxes for each wound penalty")),
            ],
        ),
        (
            msg("Dice on several tests"),
            [
                Option("tests", msg("All tests but resistance")),
                *(
                    Option(f"category:{key}", msg("%(name)s skills", name=category.label))
                    for key, category in SKILL_CATEGORIES.items()
                ),
            ],
        ),
        (
            msg("Dice on one test"),
            [
                *(Option(f"skill:{key}", name) for key, name in skills.items()),
                *(Option(key, name) for key, (name, _, _) in GENERAL_TESTS.items()),
            ],
        ),
        (
            msg("Limits"),
            [
                *(Option(f"maximum:{key}", msg("%(name)s maximum", name=a.label)) for key, a in ATTRIBUTES.items()),
                Option("native_languages", msg("Native languages")),
                *(Option(f"aptitude:{key}", msg("%(name)s rating cap", name=name)) for key, name in skills.items()),
            ],
        ),
    ]
