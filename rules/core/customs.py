"""Checks the skills and metatypes that a table makes."""

import re
from collections.abc import Iterable

from rules.core.catalogue import EntryChecker
from rules.core.definitions import Definition, Metatype, SkillDefinition, by_any_name
from rules.core.errors import RuleError
from rules.core.fields import read_fields
from rules.core.house_rules import HouseRules
from rules.core.status import Status
from rules.core.system import System
from rules.core.text import msg
from rules.core.typed import fold, read_name

# Rules and stored runners depend on these, so a table cannot change them.
_FIXED = ("named", "can_be_native", "needs_magic", "is_group", "group", "other_attributes", "specialization_attributes")


def key_for(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", fold(name)))[:60]


def _identity(definition: Definition, others: Iterable[Definition]) -> dict[str, object]:
    """An empty key means that it is new."""
    key = key_for(definition.key or definition.name)
    if not key or not definition.name:
        raise RuleError(msg("Give it a name."), "name")
    for other in others:
        if (other.key == key and not definition.key) or (
            other.key != key and fold(other.name) == fold(definition.name)
        ):
            raise RuleError(msg("There is already one called “%(name)s”.", name=other.label), "name")
    return {"key": key, "custom": True}


def checked_skill(system: System, rules: HouseRules, skill: SkillDefinition) -> SkillDefinition:
    content = system.content
    identity = _identity(skill, rules.skills.values())
    stock = content.skills.get(str(identity["key"])) or SkillDefinition(key="", name="", category="", attribute="")
    category = read_name(skill.category, by_any_name(content.skill_categories.values()), msg("category"))
    attribute = read_name(skill.attribute, by_any_name(content.attributes.values()), msg("attribute"))
    fixed = {name: getattr(stock, name) for name in _FIXED}
    return skill.model_copy(
        update={
            **identity,
            **fixed,
            "category": category.key,
            "attribute": attribute.key,
            "status": Status.PRINTED,
            "hint": "",
        }
    )


def checked_metatype(system: System, rules: HouseRules, metatype: Metatype) -> Metatype:
    identity = _identity(metatype, rules.metatypes.values())
    written = {fold(key): bounds for key, bounds in metatype.bounds.items()}
    bounds = {}
    for key in next(iter(system.content.metatypes.values())).bounds:
        low, high = bounds[key] = written.pop(fold(key), (0, 0))
        if not 1 <= low <= high:
            name = system.content.attributes[key].label
            raise RuleError(msg("%(name)s needs a minimum from 1 up to its maximum.", name=name), f"low-{key}")
    if written:
        raise RuleError(msg("“%(name)s” is not an attribute that a metatype sets.", name=next(iter(written))))
    fields = system.metatype_fields(rules, metatype)
    figures = {key: int(value) for key, value in read_fields(fields, metatype.figures).items()}
    effects = EntryChecker.under(system, rules).effects(metatype.effects)
    return metatype.model_copy(update={**identity, "bounds": bounds, "figures": figures, "effects": effects})
