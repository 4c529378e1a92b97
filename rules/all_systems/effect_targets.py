"""Names for the things that effects and requests can point at."""

from collections.abc import Mapping

from rules.engine.base.fields import Option
from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.content.definitions import AttributeDefinition
from rules.engine.content.ruleset import Ruleset

Groups = list[tuple[Label, list[Option]]]


def skill_names(rules: Ruleset, sheet: Sheet | None) -> dict[str, Label]:
    """The name of every skill that can be rolled. The bare key of a freely named skill stands for all of that sort."""
    names = {key: skill.label for key, skill in rules.skills.items() if not skill.is_group}
    names |= {key: line.name for key, line in sheet.skills.items() if line.skill.detail} if sheet else {}
    return dict(sorted(names.items()))


def each(family: str, wording: str, names: Mapping[str, Label]) -> list[Option]:
    """`wording` is a message key with a `name`."""
    return [Option(f"{family}:{key}", msg(wording, name=name)) for key, name in names.items()]


def tests_of_everyone(
    rules: Ruleset, attributes: Mapping[str, AttributeDefinition], general: Mapping[str, Label]
) -> dict[str, Label]:
    skills = (
        skill for _, skill in sorted(rules.skills.items()) if not (skill.named or skill.is_group or skill.retired)
    )
    return {
        **{f"skill:{skill.key}": skill.label for skill in skills},
        **general,
        **{f"attribute:{key}": attribute.label for key, attribute in attributes.items()},
    }
