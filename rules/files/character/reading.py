"""Turns a character file into a build."""

import json
from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from rules.core import limits
from rules.core.build import DRAFT, PLAY, Build, Pin, Skill
from rules.core.corrections import corrected_build
from rules.core.definitions import KNOWLEDGE, SkillDefinition, by_any_name
from rules.core.errors import RuleError
from rules.core.fields import Value
from rules.core.hosts import VIRTUAL
from rules.core.house_rules import HouseRules
from rules.core.schema import at, located, read_schema
from rules.core.sheet import Sheet
from rules.core.system import System, house_rules_of
from rules.core.text import Label, msg
from rules.core.turns import score_of
from rules.core.typed import fold, once, read_name, read_text, split_detail
from rules.files.format import FORMAT, VERSION, CharacterFile, WrittenSkill, check_header
from rules.files.json_text import read_json
from rules.files.loaded import Expense
from rules.files.loaded import LoadedCharacter as LoadedCharacter
from rules.files.possessions import with_possessions
from rules.files.table import with_definitions
from rules.files.writing import portable
from rules.systems import find_system

T = TypeVar("T")


def read_character_file(content: bytes) -> LoadedCharacter:
    loaded = read_character(read_json(content))
    if VIRTUAL in loaded.build.state:
        raise located("state", msg("A host has its place in a campaign's file."))
    return replace(loaded, build=portable(loaded.system, loaded.build))


@cache
def read_archetype(system: System, key: str) -> LoadedCharacter:
    return read_character(system.content.archetypes[key])


def read_character(data: Any, table: HouseRules | None = None) -> LoadedCharacter:
    """With the rules of a `table`, it can name that table's own skills and metatypes."""
    check_header(data, FORMAT, VERSION, msg("This is not a Safehouse character"))
    file = read_schema(CharacterFile, data)
    system = find_system(file.system)
    content = system.content
    rules = (table or house_rules_of(system)).updated(file.house_rules)
    rules, _ = with_definitions(system, rules, file.custom_skills, file.custom_metatypes)
    attributes = {name: row.key for name, row in by_any_name(content.attributes.values()).items()}
    build = Build(
        system=system.key,
        metatype=(
            rules.metatypes.get(file.metatype)
            or read_name(file.metatype, by_any_name(rules.metatypes.values()), msg("metatype"))
        ).key,
        name=file.name,
        concept=file.concept,
        stage=read_name(file.stage, {DRAFT: DRAFT, PLAY: PLAY}, msg("stage")),
        attributes=_by_key(file.attributes, attributes, msg("attribute")),
        skills=once((skill.key, skill) for skill in (_skill(system, rules, row) for row in file.skills)),
        choices=_choices(system, rules, file.choices),
        state=file.state,
        spent=_by_key(file.spent, attributes | {key: key for key in content.pools}, msg("attribute")),
        karma=file.karma,
        nuyen=file.nuyen,
    )
    with _usable_state(file.state):
        build = corrected_build(system, with_possessions(system, system.sheet(build, rules), file.possessions), rules)
        sheet = system.sheet(build if file.exported else system.from_file(build, rules), rules)
        tracks = (*sheet.tracks, "stun", *["stun_excess"] * file.exported)
        damage = _by_key(file.damage, {key: key for key in tracks}, msg("damage track"))
        if file.exported:
            build = replace(build, damage=damage, karma=build.karma + sheet.reserved_karma * (not build.is_draft))
            sheet = system.sheet(build, rules)
        for track, boxes in () if file.exported else damage.items():
            sheet = system.sheet(system.damaged(sheet, track, boxes), rules)
        if file.state:
            system.fighting.moves(sheet)
            score_of(sheet.build, system.fighting.initiative(sheet))
    ledger = tuple(Expense(row.when, row.reason, row.karma, row.nuyen) for row in file.ledger)
    build = replace(sheet.build, pins=_pins(system, sheet, file.pinned) | file.pins)
    return LoadedCharacter(system, build, rules, file.story, _portrait(file.portrait), ledger, record=_record(file))


@contextmanager
def _usable_state(state: Mapping[str, Value]) -> Iterator[None]:
    """Play state has no schema, so it is judged by whether a sheet can be made with it."""
    try:
        yield
    except (KeyError, ValueError, TypeError, IndexError):
        if not state:
            raise
        raise located("state", msg("This is not what play leaves on a runner. Remove that key.")) from None


def _portrait(text: str) -> bytes:
    try:
        return b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise located("portrait", msg("This is not base64.")) from None


def _record(file: CharacterFile) -> dict[str, Any]:
    """It is only kept, but must be something that a database can hold."""
    try:
        text = json.dumps(file.creation_record, default=str, allow_nan=False, ensure_ascii=False)
        record: dict[str, Any] = json.loads(text.replace("\\u0000", " ").encode())
    except (ValueError, RecursionError):
        raise located("creation_record", msg("This holds something that cannot be stored.")) from None
    return record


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
    if row.base:
        return _exact_skill(system, rules, row)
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


def _exact_skill(system: System, rules: HouseRules, row: WrittenSkill) -> Skill:
    with at(row.name):
        base = (rules.skills.get(row.base) or read_name(row.base, rules.skills, msg("skill"))).key
        attribute = read_name(row.attribute, system.content.attributes, msg("attribute")).key if row.attribute else ""
    return Skill(
        base=base, attribute=attribute, **row.model_dump(include={"detail", "rating", "specializations", "native"})
    )


def _pins(system: System, sheet: Sheet, names: Iterable[str]) -> dict[str, Pin]:
    tests = {key: f"skill:{key}" for key, line in sheet.skills.items() if not line.definition.is_group}
    tests |= {key.partition(":")[2]: key for key in system.general_tests(sheet)}
    tests |= {item.entry.name: f"possession:{key}" for key, item in sheet.build.possessions.items() if item.entry.skill}
    return {
        f"pin{position}": Pin(test=read_name(name, tests, msg("roll to pin")), position=position)
        for position, name in enumerate(names, start=1)
    }
