"""Names for the things that effects and requests can point at."""

from collections.abc import Mapping

from rules.core.definitions import AttributeDefinition
from rules.core.fields import Option
from rules.core.house_rules import HouseRules
from rules.core.sheet import Sheet
from rules.core.text import Label, msg

Groups = list[tuple[Label, list[Option]]]


def skill_names(rules: HouseRules, sheet: Sheet | None) -> dict[str, Label]:
    """Of all that can be rolled. A freely named skill's own key stands for all of its sort."""
    names = {key: skill.label for key, skill in rules.skills.items() if not skill.is_group}
    names |= {key: line.name for key, line in sheet.skills.items() if line.skill.detail} if sheet else {}
    return dict(sorted(names.items()))


def each(family: str, wording: str, names: Mapping[str, Label]) -> list[Option]:
    """`wording` is a message key with a `name`."""
    return [Option(f"{family}:{key}", msg(wording, name=name)) for key, name in names.items()]


def tests_of_everyone(
    rules: HouseRules, attributes: Mapping[str, AttributeDefinition], general: Mapping[str, Label]
) -> dict[str, Label]:
    skills = (
        skill for _, skill in sorted(rules.skills.items()) if not (skill.named or skill.is_group or skill.retired)
    )
    return {
        **{f"skill:{skill.key}": skill.label for skill in skills},
        **general,
        **{f"attribute:{key}": attribute.label for key, attribute in attributes.items()},
    }
