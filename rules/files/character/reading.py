"""Turns a character file into a build."""

import json
from base64 import b64decode
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Value, Values
from rules.engine.base.parsing import fold, once, read_name, read_text, split_detail
from rules.engine.base.schema import at, located, read_schema
from rules.engine.base.text import Label, msg
from rules.engine.building.creation import Creation
from rules.engine.catalogue.corrections import corrected_build
from rules.engine.character.build import DRAFT, PLAY, Build, Pin, Skill
from rules.engine.character.kinds import CharacterKind
from rules.engine.character.metatypes import metatype_key
from rules.engine.character.sheet import Sheet
from rules.engine.content.definitions import KNOWLEDGE, SkillDefinition, by_any_name
from rules.engine.content.ruleset import Ruleset
from rules.engine.play.fighting import Fighting
from rules.engine.play.rolling import Rolling
from rules.engine.system import System, ruleset_of
from rules.files.character.format import FORMAT, VERSION, CharacterFile, WrittenSkill
from rules.files.character.kinds import take_kind
from rules.files.character.loaded import Expense, LibraryFor, core_library
from rules.files.character.loaded import LoadedCharacter as LoadedCharacter
from rules.files.character.possessions import with_possessions
from rules.files.character.writing import portable
from rules.files.table.table_file import with_definitions
from rules.files.text.json_text import read_json
from rules.files.written import check_header
from rules.systems import find_system

T = TypeVar("T")


def read_character_file(content: bytes, library_for: LibraryFor = core_library) -> LoadedCharacter:
    loaded = read_character(read_json(content), library_for=library_for)
    if not loaded.build.kind.has_body:
        raise located("kind", msg("A host has its place in a campaign's file."))
    return replace(loaded, build=portable(loaded.system.fighting, loaded.build))


@cache
def read_archetype(system: System, key: str) -> LoadedCharacter:
    return read_character(system.content.archetypes[key])


def read_character(data: Any, table: Ruleset | None = None, library_for: LibraryFor = core_library) -> LoadedCharacter:
    """With the rules of a `table`, it can name that table's own skills and metatypes."""
    check_header(data, FORMAT, VERSION, msg("This is not a Safehouse character"))
    file = read_schema(CharacterFile, data)
    system = find_system(file.system)
    kind, file = take_kind(system, file)
    content = system.content
    rules = (table or ruleset_of(system, library=library_for(system))).updated(file.house_rules)
    rules, _ = with_definitions(system, rules, file.custom_skills, file.custom_metatypes)
    attributes = {name: row.key for name, row in by_any_name(content.attributes.values()).items()}
    build = Build(
        system=system.key,
        metatype=_metatype(kind, file.metatype, rules),
        kind=kind,
        name=file.name,
        concept=file.concept,
        stage=read_name(file.stage, {DRAFT: DRAFT, PLAY: PLAY}, msg("stage")),
        attributes=_by_key(file.attributes, attributes, msg("attribute")),
        skills=once((skill.key, skill) for skill in (_skill(system, rules, row) for row in file.skills)),
        choices=_choices(system.creation, rules, file.choices),
        state=_checked_state(system.fighting, file),
        spent=_by_key(file.spent, attributes | {key: key for key in content.pools}, msg("attribute")),
        karma=file.karma,
        nuyen=file.nuyen,
    )
    build = corrected_build(system, with_possessions(system, system.sheet(build, rules), file.possessions), rules)
    sheet = system.sheet(build if file.exported else system.creation.from_file(build, rules), rules)
    tracks = (*sheet.tracks, "stun", *["stun_excess"] * file.exported)
    damage = _by_key(file.damage, {key: key for key in tracks}, msg("damage track"))
    if file.exported:
        build = replace(build, damage=damage, karma=build.karma + sheet.reserved_karma * (not build.is_draft))
        sheet = system.sheet(build, rules)
    for track, boxes in () if file.exported else damage.items():
        sheet = system.sheet(system.damaged(sheet, track, boxes), rules)
    ledger = tuple(Expense(row.when, row.reason, row.karma, row.nuyen) for row in file.ledger)
    build = replace(sheet.build, pins=_pins(system.rolling, sheet, file.pinned) | file.pins)
    return LoadedCharacter(
        system, build, rules, file.story, _portrait(file.portrait), ledger, record=_record(file), ticks=file.books
    )


def _checked_state(fighting: Fighting, file: CharacterFile) -> Values:
    """Another version may have written a key that is not declared, or exported a value of the wrong type."""
    keys, cause = fighting.state_keys, msg("This is not what play leaves on a runner. Remove that key.")
    state = keys.as_stored(file.state)
    if file.exported:
        state = keys.without_ill_typed(state)
    with at("state"):
        if ill_typed := keys.ill_typed(state):
            raise located(ill_typed[0], cause)
        if keys.incomplete(state):
            raise RuleError(cause)
    return state


def _metatype(kind: CharacterKind, name: str, rules: Ruleset) -> str:
    if not (name or kind.is_person):
        return ""
    metatypes = rules.metatypes
    return metatype_key(kind, metatypes.get(name) or read_name(name, by_any_name(metatypes.values()), msg("metatype")))


def _portrait(text: str) -> bytes:
    try:
        return b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise located("portrait", msg("This is not base64.")) from None


def _record(file: CharacterFile) -> dict[str, Any]:
    """The file's creation record, made safe for a database. Nothing else about it is checked."""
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
    return once(
        (f"{key}.{part}" if part else key, value) for key, parts in nested.items() for part, value in parts.items()
    )


def _choices(creation: Creation, rules: Ruleset, written: Mapping[str, Any]) -> dict[str, Value]:
    flat, declared = _flattened(written), dict(creation.all_choices)
    for key in flat:
        if "." in key and (family := declared.get(key.partition(".")[0])) and (most := family.counts_up_to):
            declared[read_text(key, 3 * limits.NAME)] = replace(
                family, key=key, type="number", default=0, minimum=-most, maximum=most
            )
    named = _by_key(flat, {key: key for key in declared}, msg("choice"))
    with at("choices"):
        choices = {key: declared[key].read(raw) for key, raw in named.items()}
        skills = by_any_name(sorted(rules.skills.values(), key=lambda skill: not skill.is_group))
        for key, value in choices.items():
            if declared[key].names_a_skill and value:
                choices[key] = read_name(value, skills, msg("skill")).key
    return {key: value for key, value in choices.items() if value != ""}


def _knowledge_for(rules: Ruleset, attribute: str) -> str:
    """Where knowledge comes in sorts, the first that uses that attribute."""
    sorts = [d for d in rules.library.stock.skills.values() if d.category == KNOWLEDGE]
    return next((d for d in sorts if fold(d.attribute) == fold(attribute)), sorts[0]).key


def _skill(system: System, rules: Ruleset, row: WrittenSkill) -> Skill:
    if row.base:
        return _exact_skill(system, rules, row)
    definitions: dict[str, SkillDefinition] = by_any_name(rules.skills.values())
    name, detail = (row.kind, row.name) if fold(row.kind) not in ("", "active") else split_detail(row.name)
    groups = {fold(d.name): d for d in rules.library.stock.skills.values() if d.is_group}
    if "group" in (fold(name), fold(detail)) or fold(name).endswith(" group"):
        name, detail = fold(split_detail(row.name)[0]).removesuffix(" group"), ""
        definitions = groups
    if fold(name) == KNOWLEDGE and KNOWLEDGE not in definitions:
        name = _knowledge_for(rules, row.attribute)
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


def _exact_skill(system: System, rules: Ruleset, row: WrittenSkill) -> Skill:
    with at(row.name):
        base = (rules.skills.get(row.base) or read_name(row.base, rules.skills, msg("skill"))).key
        attribute = read_name(row.attribute, system.content.attributes, msg("attribute")).key if row.attribute else ""
    return Skill(
        base=base, attribute=attribute, **row.model_dump(include={"detail", "rating", "specializations", "native"})
    )


def _pins(rolling: Rolling, sheet: Sheet, names: Iterable[str]) -> dict[str, Pin]:
    tests = {key: f"skill:{key}" for key, line in sheet.skills.items() if not line.definition.is_group}
    tests |= {key.partition(":")[2]: key for key in rolling.general_tests(sheet)}
    tests |= {item.entry.name: f"possession:{key}" for key, item in sheet.build.possessions.items() if item.entry.skill}
    return {
        f"pin{position}": Pin(test=read_name(name, tests, msg("roll to pin")), position=position)
        for position, name in enumerate(names, start=1)
    }
