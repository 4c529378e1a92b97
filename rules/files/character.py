"""Turns a character file into a build."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from rules.core import limits
from rules.core.build import DRAFT, PLAY, Build, Pin, Skill
from rules.core.definitions import KNOWLEDGE, SkillDefinition, by_any_name
from rules.core.errors import RuleError
from rules.core.fields import Value
from rules.core.house_rules import HouseRules
from rules.core.schema import at, read_schema
from rules.core.sheet import Sheet
from rules.core.system import System, house_rules_of
from rules.core.text import Label, msg
from rules.core.typed import fold, once, read_name, read_text, split_detail
from rules.files.format import FORMAT, VERSION, CharacterFile, WrittenSkill, check_header
from rules.files.json_text import read_json
from rules.files.loaded import LoadedCharacter as LoadedCharacter
from rules.files.possessions import with_possessions
from rules.systems import find_system

T = TypeVar("T")


def read_character_file(content: bytes) -> LoadedCharacter:
    return read_character(read_json(content))


def read_character(data: Any, table: HouseRules | None = None) -> LoadedCharacter:
    """With the rules of a `table`, it can name that table's own skills and metatypes."""
    check_header(data, FORMAT, VERSION, msg("This is not a Safehouse character"))
    file = read_schema(CharacterFile, data)
    system = find_system(file.system)
    content = system.content
    rules = (table or house_rules_of(system)).updated(file.house_rules)
    attributes = {name: row.key for name, row in by_any_name(content.attributes.values()).items()}
    build = Build(
        system=system.key,
        metatype=read_name(file.metatype, by_any_name(rules.metatypes.values()), msg("metatype")).key,
        name=file.name,
        concept=file.concept,
        stage=read_name(file.stage, {DRAFT: DRAFT, PLAY: PLAY}, msg("stage")),
        attributes=_by_key(file.attributes, attributes, msg("attribute")),
        skills=once((skill.key, skill) for skill in (_skill(system, rules, row) for row in file.skills)),
        choices=_choices(system, rules, file.choices),
        spent=_by_key(file.spent, attributes | {key: key for key in content.pools}, msg("attribute")),
        karma=file.karma,
        nuyen=file.nuyen,
    )
    build = with_possessions(system, system.sheet(build, rules), file.possessions)
    sheet = system.sheet(system.from_file(build, rules), rules)
    for track, boxes in _by_key(file.damage, {key: key for key in sheet.tracks}, msg("damage track")).items():
        sheet = system.sheet(system.damaged(sheet, track, boxes), rules)
    return LoadedCharacter(system, replace(sheet.build, pins=_pins(system, sheet, file.pinned)), rules, file.story)


def _by_key(written: Mapping[str, T], keys: Mapping[str, str], what: Label) -> dict[str, T]:
    return once((read_name(name, keys, what), value) for name, value in written.items())


def _flattened(choices: Mapping[str, Any]) -> dict[str, Any]:
    """`{"priorities": {"magic": "A"}}` is the choice `priorities.magic`."""
    nested = {key: value if isinstance(value, dict) else {"": value} for key, value in choices.items()}
    return once((f"{key}.{part}".rstrip("."), value) for key, parts in nested.items() for part, value in parts.items())


def _choices(system: System, rules: HouseRules, written: Mapping[str, Any]) -> dict[str, Value]:
    declared = system.content.choices
    named = _by_key(_flattened(written), {key: key for key in declared}, msg("choice"))
    with at("choices"):
        choices = {key: declared[key].read(raw) for key, raw in named.items()}
        skills = by_any_name(skill for skill in rules.skills.values() if not skill.is_group)
        for key, value in choices.items():
            if declared[key].names_a_skill and value:
                choices[key] = read_name(value, skills, msg("skill")).key
    return {key: value for key, value in choices.items() if value != ""}


def _knowledge_for(system: System, attribute: str) -> str:
    """Where knowledge comes in sorts, the first that uses that attribute."""
    sorts = [d for d in system.content.skills.values() if d.category == KNOWLEDGE]
    return next((d for d in sorts if fold(d.attribute) == fold(attribute)), sorts[0]).key


def _skill(system: System, rules: HouseRules, row: WrittenSkill) -> Skill:
    definitions: dict[str, SkillDefinition] = by_any_name(rules.skills.values())
    name, detail = (row.kind, row.name) if fold(row.kind) not in ("", "active") else split_detail(row.name)
    groups = {fold(d.name): d for d in system.content.skills.values() if d.is_group}
    if "group" in (fold(name), fold(detail)) or fold(name).endswith(" group"):
        name, detail = fold(split_detail(row.name)[0]).removesuffix(" group"), ""
        definitions = groups
    if fold(name) == KNOWLEDGE and KNOWLEDGE not in definitions:
        name = _knowledge_for(system, row.attribute)
    definition = read_name(name, definitions, msg("skill"))
    with at(row.name):
        if definition.named and not detail:
            raise RuleError(msg("Say which one, as in “%(name)s (…)”.", name=definition.name))
        if detail and not definition.named:
            raise RuleError(msg("Put “%(detail)s” under “specializations”.", detail=detail))
        if row.native and not definition.can_be_native:
            raise RuleError(msg("Only a language can be native."))
        allowed = (system.content.attributes[key] for key in definition.other_attributes or (definition.attribute,))
        attribute = read_name(row.attribute, by_any_name(allowed), msg("attribute")).key if row.attribute else ""
        specializations = once((fold(name), definition.usual_spelling(name)) for name in row.specializations if name)
        return Skill(
            base=definition.key,
            detail=read_text(detail, limits.NAME),
            rating=row.rating,
            specializations=tuple(specializations.values()),
            attribute=attribute,
            native=row.native,
        )


def _pins(system: System, sheet: Sheet, names: Iterable[str]) -> dict[str, Pin]:
    tests = {key: f"skill:{key}" for key, line in sheet.skills.items() if not line.definition.is_group}
    tests |= {key.partition(":")[2]: key for key in system.general_tests(sheet)}
    tests |= {item.entry.name: f"possession:{key}" for key, item in sheet.build.possessions.items() if item.entry.skill}
    return {
        f"pin{position}": Pin(test=read_name(name, tests, msg("roll to pin")), position=position)
        for position, name in enumerate(names, start=1)
    }
