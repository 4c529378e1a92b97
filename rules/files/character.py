"""Turns a character file into a build."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rules.core import limits
from rules.core.build import DRAFT, PLAY, Build, Pin, Skill
from rules.core.catalogue import checked_entry, completed, target_names
from rules.core.definitions import SkillDefinition, by_any_name
from rules.core.entries import Entry, Possession
from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.core.schema import located, read_schema
from rules.core.sheet import Sheet
from rules.core.system import System, house_rules_of
from rules.core.text import Label, msg
from rules.core.typed import fold, once, read_integer, read_name, read_text, unknown_name
from rules.files.format import FORMAT, VERSION, CharacterFile, WrittenPossession, WrittenSkill, tidy_keys
from rules.files.json_text import read_json
from rules.systems import find_system

T = TypeVar("T")

_WITH_DETAIL = re.compile(r"([^(:]+?)\s*(?:\((.+)\)|:\s*(.+))")


@dataclass(frozen=True, slots=True)
class LoadedCharacter:
    system: System
    build: Build
    rules: HouseRules
    story: str


def read_character_file(content: bytes) -> LoadedCharacter:
    return read_character(read_json(content))


def read_character(data: Any) -> LoadedCharacter:
    _check_header(data)
    file = read_schema(CharacterFile, data)
    system = find_system(file.system)
    content = system.content
    rules = house_rules_of(system).updated(file.house_rules)
    attributes = {name: row.key for name, row in by_any_name(content.attributes.values()).items()}
    choices = _by_key(file.choices, {key: key for key in content.choices}, msg("choice"))
    with _at("choices"):
        choices = {key: content.choices[key].read(raw) for key, raw in choices.items()}
    build = Build(
        system=system.key,
        metatype=read_name(file.metatype, by_any_name(content.metatypes.values()), msg("metatype")).key,
        name=file.name,
        concept=file.concept,
        stage=read_name(file.stage, {DRAFT: DRAFT, PLAY: PLAY}, msg("stage")),
        attributes=_by_key(file.attributes, attributes, msg("attribute")),
        skills=once((skill.key, skill) for skill in (_skill(system, row) for row in file.skills)),
        choices={key: value for key, value in choices.items() if value},
        spent=_by_key(file.spent, attributes, msg("attribute")),
        karma=file.karma,
        nuyen=file.nuyen,
    )
    build = replace(build, possessions=_possessions(system, system.sheet(build, rules), file.possessions))
    sheet = system.sheet(build, rules)
    for track, boxes in _by_key(file.damage, {key: key for key in sheet.tracks}, msg("damage track")).items():
        sheet = system.sheet(system.damaged(sheet, track, boxes), rules)
    return LoadedCharacter(system, replace(sheet.build, pins=_pins(system, sheet, file.pinned)), rules, file.story)


def _check_header(data: Any) -> None:
    """Comes first, since a newer file may hold keys that this version would call mistakes."""
    header = tidy_keys(data) if isinstance(data, dict) else {}
    if fold(str(header.get("format"))) != fold(FORMAT):
        raise RuleError(msg("This is not a Safehouse character: its “format” key must be “%(format)s”.", format=FORMAT))
    with _at("version"):
        version = read_integer(header.get("version", ""), 1, 1_000_000)
    if version > VERSION:
        raise RuleError(
            msg(
                "This file has version %(version)s, and this Safehouse reads up to %(known)s. Upgrade Safehouse.",
                version=version,
                known=VERSION,
            )
        )


@contextmanager
def _at(place: Label) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise located(place, error.message) from None


def _by_key(written: Mapping[str, T], keys: Mapping[str, str], what: Label) -> dict[str, T]:
    return once((read_name(name, keys, what), value) for name, value in written.items())


def _split_detail(name: str) -> tuple[str, str]:
    """`Exotic Weapon (garrotte)` and `Language: Sperethiel` name a thing and its detail."""
    match = _WITH_DETAIL.fullmatch(name)
    return (match[1], match[2] or match[3]) if match else (name, "")


def _skill(system: System, row: WrittenSkill) -> Skill:
    definitions: dict[str, SkillDefinition] = by_any_name(system.content.skills.values())
    name, detail = (row.kind, row.name) if fold(row.kind) not in ("", "active") else _split_detail(row.name)
    definition = read_name(name, definitions, msg("skill"))
    with _at(row.name):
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


def _possessions(system: System, sheet: Sheet, rows: Iterable[WrittenPossession]) -> dict[str, Possession]:
    targets = target_names(system, sheet)
    stock = {(entry.kind, fold(entry.name)): entry for entry in system.content.catalogue.values()}
    possessions = {}
    for number, row in enumerate(rows, start=1):
        with _at(row.name):
            kind = read_name(row.kind, system.content.kinds, msg("kind of possession")).key
            subject = row.subject
            entry: Entry | None
            if row.entry is not None:
                entry = checked_entry(system, read_schema(Entry, row.own_entry()), targets)
            elif not (entry := stock.get((kind, fold(row.name)))):
                name, subject = _split_detail(row.name)
                entry = stock.get((kind, fold(name)))
                if not entry or not entry.subject:
                    raise _not_in_catalogue(row, [e.name for e in stock.values() if e.kind == kind])
            fields = row.model_dump(include={"rating", "quantity", "active", "notes"})
            possessions[f"p{number}"] = completed(sheet, Possession(entry=entry, subject=subject, **fields))
    return possessions


def _not_in_catalogue(row: WrittenPossession, names: list[str]) -> RuleError:
    cause = unknown_name(row.name, names, row.kind)
    return RuleError(msg("%(cause)s Or give it an “entry” of its own.", cause=cause))


def _pins(system: System, sheet: Sheet, names: Iterable[str]) -> dict[str, Pin]:
    tests = {key: f"skill:{key}" for key in sheet.skills}
    tests |= {key.partition(":")[2]: key for key in system.general_tests(sheet)}
    tests |= {item.entry.name: f"possession:{key}" for key, item in sheet.build.possessions.items() if item.entry.skill}
    return {
        f"pin{position}": Pin(test=read_name(name, tests, msg("roll to pin")), position=position)
        for position, name in enumerate(names, start=1)
    }
