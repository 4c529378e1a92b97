"""Checks the skills and metatypes that a table makes."""

import re
from collections.abc import Mapping
from dataclasses import replace
from hashlib import blake2b
from unicodedata import normalize

from rules.engine.base.errors import RuleError
from rules.engine.base.fields import read_fields
from rules.engine.base.parsing import fold, read_name
from rules.engine.base.status import Status
from rules.engine.base.text import msg
from rules.engine.catalogue.entry_checks import EntryChecker
from rules.engine.character.sheet_rules import SheetRules
from rules.engine.content.definitions import Definition, Metatype, SkillDefinition, by_any_name
from rules.engine.content.house_rules import RuledFigure
from rules.engine.content.library import Library, Pack
from rules.engine.content.ruleset import Ruleset

# Rules and stored runners depend on these, so a table cannot change them.
_FIXED = ("named", "can_be_native", "needs_magic", "is_group", "group", "other_attributes", "specialization_attributes")
_LONGEST_KEY = 60


def key_for(name: str) -> str:
    """A short, readable key. Names that differ only in punctuation or accents get the same one."""
    return normalize("NFC", "-".join(re.findall(r"[^\W_]+", fold(name)))[:_LONGEST_KEY].rstrip("-"))


def _spelling(name: str) -> str:
    return normalize("NFC", " ".join(name.casefold().split()))


def same_name(first: str, second: str) -> bool:
    return _spelling(first) == _spelling(second)


def is_plain(name: str) -> bool:
    """Whether `key_for` loses nothing of the name."""
    return same_name(name, key_for(name).replace("-", " "))


def long_key_for(name: str) -> str:
    """A key that no other name gets. Passing it through `key_for` does not change it."""
    digest = blake2b(_spelling(name).encode(), digest_size=5).hexdigest()
    start = normalize("NFD", key_for(name))[: _LONGEST_KEY - len(digest) - 1]
    return key_for(f"{start} {digest}")


def _identity(definition: Definition, others: Mapping[str, Definition]) -> dict[str, object]:
    """The definition's checked name and key. One with no key is new, and is given one."""
    name = definition.name
    if not name:
        raise RuleError(msg("Give it a name."), "name")
    key = definition.key if definition.key in others else key_for(definition.key)
    if twin := next((other for other in others.values() if other.key != key and same_name(other.name, name)), None):
        raise RuleError(msg("There is already one called “%(name)s”.", name=twin.label), "name")
    if not key:
        # A runner takes its keys to other tables, so a key must not stand for two names anywhere.
        key = key_for(name) if is_plain(name) and key_for(name) not in others else long_key_for(name)
        if key in others:
            raise RuleError(msg("There is already one called “%(name)s”.", name=others[key].label), "name")
    return {"key": key, "custom": True}


def checked_skill(system: SheetRules, rules: Ruleset, skill: SkillDefinition) -> SkillDefinition:
    content = system.content
    identity = _identity(skill, rules.skills)
    stock = rules.library.stock.skills.get(str(identity["key"])) or SkillDefinition(
        key="", name="", category="", attribute=""
    )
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


def checked_metatype(system: SheetRules, rules: Ruleset, metatype: Metatype) -> Metatype:
    identity = _identity(metatype, rules.metatypes)
    written = {fold(key): bounds for key, bounds in metatype.bounds.items()}
    bounds = {}
    for key in next(iter(rules.library.stock.metatypes.values())).bounds:
        low, high = bounds[key] = written.pop(fold(key), (0, 0))
        # A book's metatype may lack an attribute, as an A.I. lacks Body.
        if not (0 if metatype.book else 1) <= low <= high:
            name = system.content.attributes[key].label
            raise RuleError(msg("%(name)s needs a minimum from 1 up to its maximum.", name=name), f"low-{key}")
    if written:
        raise RuleError(msg("“%(name)s” is not an attribute that a metatype sets.", name=next(iter(written))))
    fields = system.metatype_fields(rules, metatype)
    figures = {key: int(value) for key, value in read_fields(fields, metatype.figures).items()}
    for field in fields:
        if isinstance(field, RuledFigure) and figures[field.key] == rules[field.setting]:
            del figures[field.key]
    checker = EntryChecker.under(system, rules)
    given = {"effects": checker.effects(metatype.effects), "includes": tuple(map(checker.checked, metatype.includes))}
    return metatype.model_copy(update={**identity, **given, "bounds": bounds, "figures": figures})


def carried_metatype(system: SheetRules, rules: Ruleset, metatype: Metatype) -> Metatype:
    """A book's metatype, out of a file. It keeps its key, even beside another of its name."""
    core = rules.library.core
    if not metatype.key or metatype.key != key_for(metatype.key) or metatype.key in core.metatypes:
        raise RuleError(msg("A metatype of a book needs a key of its own."))
    alone = replace(rules, library=Library((core,), Pack(skills=rules.library.own.skills)))
    checked = checked_metatype(system, alone, metatype)
    return checked.model_copy(update={"key": metatype.key, "figures": metatype.figures, "custom": False})


def settings_in(system: SheetRules, rules: Ruleset, metatype: Metatype) -> dict[str, int]:
    """The values that a metatype's figures give to the house rules which hold those figures."""
    ruled = (field for field in system.metatype_fields(rules, metatype) if isinstance(field, RuledFigure))
    return {field.setting: metatype.figures[field.key] for field in ruled if field.key in metatype.figures}
