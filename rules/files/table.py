"""A table's house rules and content as one file. docs/content.md describes it for people."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from rules.core import limits
from rules.core.catalogue import EntryChecker
from rules.core.customs import checked_metatype, checked_skill, key_for
from rules.core.definitions import Customs, Metatype, SkillDefinition
from rules.core.entries import TABLE_ENTRY, Entry, Name
from rules.core.errors import RuleError
from rules.core.fields import Values
from rules.core.house_rules import HouseRules
from rules.core.schema import Schema, at, read_schema, whole
from rules.core.system import System
from rules.core.text import msg
from rules.core.typed import once, quoted, read_name
from rules.files.format import Definitions, Written, check_header, tidy_entry, tidy_keys
from rules.files.json_text import read_json, write_json
from rules.systems import find_system

FORMAT = "safehouse-table"
VERSION = 1


class TableFile(Written):
    format: Name
    version: Annotated[int, whole(1, 1_000_000)]
    system: Name
    house_rules: dict[str, Any] = Field(default_factory=dict)
    skills: Definitions = ()
    metatypes: Definitions = ()
    entries: Annotated[tuple[dict[str, Any], ...], Field(max_length=limits.TABLE_ENTRIES)] = ()


@dataclass(frozen=True, slots=True)
class TableContent:
    house_rules: Values
    skills: Mapping[str, SkillDefinition]
    metatypes: Mapping[str, Metatype]
    entries: Mapping[str, Entry]


def written_rows(values: Iterable[Schema]) -> list[dict[str, Any]]:
    return [{key: value for key, value in row.stored().items() if key != "custom"} for row in values]


def table_file(system: System, house_rules: Values, customs: Customs, entries: Iterable[Entry]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "system": system.key,
        "house_rules": house_rules,
        "skills": written_rows(customs.skills),
        "metatypes": written_rows(customs.metatypes),
        "entries": written_rows(entries),
    }


def write_table_file(system: System, house_rules: Values, customs: Customs, entries: Iterable[Entry]) -> str:
    return write_json(table_file(system, house_rules, customs, entries))


def read_table_file(content: bytes, system: System, rules: HouseRules) -> TableContent:
    return read_table(read_json(content), system, rules)


def read_table(data: Any, system: System, rules: HouseRules) -> TableContent:
    """`rules` are those of the table that takes it in, whose own skills its entries may name."""
    check_header(data, FORMAT, VERSION, msg("This is not a Safehouse table file"))
    file = read_schema(TableFile, data)
    if (theirs := find_system(file.system)) is not system:
        raise RuleError(
            msg("This file is for %(theirs)s, and this table plays %(ours)s.", theirs=theirs.name, ours=system.name)
        )
    with at("house_rules"):
        house_rules = replace(rules, changes={}).updated(file.house_rules).changes
    rules, customs = with_definitions(system, rules, file.skills, file.metatypes)
    checker = EntryChecker.under(system, rules)
    entries = (_entry(checker, place, row) for place, row in _located("entries", map(tidy_entry, file.entries)))
    return TableContent(
        house_rules,
        once((skill.key, skill) for skill in customs.skills),
        once((metatype.key, metatype) for metatype in customs.metatypes),
        once((entry.id, entry) for entry in entries),
    )


def with_definitions(
    system: System, rules: HouseRules, skill_rows: Definitions, metatype_rows: Definitions
) -> tuple[HouseRules, Customs]:
    skills, metatypes = [], []
    for place, row in _located("skills", map(tidy_keys, skill_rows)):
        with at(place):
            skills.append(skill := checked_skill(system, rules, read_schema(SkillDefinition, _keyed(row))))
        rules = replace(rules, skills={**rules.skills, skill.key: skill})
    for place, row in _located("metatypes", map(tidy_entry, metatype_rows)):
        with at(place):
            if isinstance(figures := row.get("figures"), dict):
                row["figures"] = {key.upper() if len(key) == 1 else key.lower(): v for key, v in figures.items()}
            metatypes.append(metatype := checked_metatype(system, rules, read_schema(Metatype, _keyed(row))))
        rules = replace(rules, metatypes={**rules.metatypes, metatype.key: metatype})
    return rules, Customs(skills=tuple(skills), metatypes=tuple(metatypes))


def customs_in(system: System, rules: HouseRules) -> Customs:
    """The skills and metatypes that are not the system's own."""
    content = system.content
    return Customs(
        skills=tuple(row for key, row in rules.skills.items() if row != content.skills.get(key)),
        metatypes=tuple(row for key, row in rules.metatypes.items() if row != content.metatypes.get(key)),
    )


def _name_of(row: Mapping[str, Any]) -> str:
    return quoted(row.get("name", "")).strip()


def _located(section: str, rows: Iterable[dict[str, Any]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row with what an error calls it: its name, or failing that its position."""
    return ((_name_of(row) or f"{section}.{number}", row) for number, row in enumerate(rows, start=1))


def _keyed(row: Mapping[str, Any]) -> dict[str, Any]:
    return {"key": key_for(_name_of(row)), **row}


def _entry(checker: EntryChecker, place: str, row: Mapping[str, Any]) -> Entry:
    with at(place):
        entry = read_schema(Entry, row)
        own_id = key_for(entry.id.casefold().removeprefix(TABLE_ENTRY) or f"{entry.kind} {entry.name}")
        stock = checker.system.content.catalogue
        if (replaces := entry.replaces) and replaces not in stock:
            replaces = read_name(replaces, stock, msg("entry to replace")).id
        return checker.checked(entry.model_copy(update={"id": TABLE_ENTRY + own_id, "replaces": replaces}))
