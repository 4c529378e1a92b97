"""A table's house rules and content as one file. docs/content.md describes it for people."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from rules.core import limits
from rules.core.catalogue import EntryChecker, kind_named
from rules.core.customs import checked_metatype, checked_skill
from rules.core.definitions import Customs, D, Metatype, SkillDefinition
from rules.core.entries import TABLE_ENTRY, Entry, Name
from rules.core.errors import RuleError
from rules.core.fields import Values
from rules.core.house_rules import HouseRules
from rules.core.schema import S, Schema, at, read_schema, whole
from rules.core.system import System
from rules.core.text import msg
from rules.core.typed import quoted, read_name
from rules.files.format import Definitions, Written, check_header, tidy_entry, tidy_keys
from rules.files.keys import Named, Pointers, keys_for, moved_keys
from rules.files.sizes import importable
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


def write_table_file(
    system: System, house_rules: Values, customs: Customs, entries: Iterable[Entry]
) -> Iterator[bytes]:
    return importable(table_file(system, house_rules, customs, entries))


def read_table(data: Any, system: System, rules: HouseRules, held: Mapping[str, Entry] = {}) -> TableContent:
    """`rules` and the `held` entries are those of the table that takes it in, whose own skills its entries may name."""
    check_header(data, FORMAT, VERSION, msg("This is not a Safehouse table file"))
    file = read_schema(TableFile, data)
    if (theirs := find_system(file.system)) is not system:
        raise RuleError(
            msg("This file is for %(theirs)s, and this table plays %(ours)s.", theirs=theirs.name, ours=system.name)
        )
    with at("house_rules"):
        house_rules = replace(rules, changes={}).updated(file.house_rules).changes
    rules, customs, pointers = _with_definitions(system, rules, file.skills, file.metatypes)
    return TableContent(
        house_rules,
        {skill.key: skill for skill in customs.skills},
        {metatype.key: metatype for metatype in customs.metatypes},
        {entry.id: entry for entry in _entries(EntryChecker.under(system, rules), file.entries, held, pointers)},
    )


def with_definitions(
    system: System, rules: HouseRules, skill_rows: Definitions, metatype_rows: Definitions
) -> tuple[HouseRules, Customs]:
    return _with_definitions(system, rules, skill_rows, metatype_rows)[:2]


def _with_definitions(
    system: System, rules: HouseRules, skill_rows: Definitions, metatype_rows: Definitions
) -> tuple[HouseRules, Customs, Pointers]:
    skills, metatypes, content = [], [], system.content
    written_skills, moved = _keyed("skills", SkillDefinition, map(tidy_keys, skill_rows), rules.skills, content.skills)
    for place, skill in written_skills:
        with at(place):
            skills.append(checked_skill(system, rules, skill))
        rules = replace(rules, skills={**rules.skills, skills[-1].key: skills[-1]})
    rows = map(_tidy_metatype, metatype_rows)
    written_metatypes, others = _keyed("metatypes", Metatype, rows, rules.metatypes, content.metatypes)
    pointers = Pointers(moved, {f"metatype:{old}": f"metatype:{new}" for old, new in others.items()})
    for place, metatype in written_metatypes:
        with at(place):
            metatypes.append(checked_metatype(system, rules, pointers.in_effects(metatype)))
        rules = replace(rules, metatypes={**rules.metatypes, metatypes[-1].key: metatypes[-1]})
    return rules, Customs(skills=tuple(skills), metatypes=tuple(metatypes)), pointers


def customs_in(system: System, rules: HouseRules) -> Customs:
    """The skills and metatypes that are not the system's own."""
    content = system.content
    return Customs(
        skills=tuple(row for key, row in rules.skills.items() if row != content.skills.get(key)),
        metatypes=tuple(row for key, row in rules.metatypes.items() if row != content.metatypes.get(key)),
    )


def _tidy_metatype(written: dict[str, Any]) -> dict[str, Any]:
    row = tidy_entry(written)
    if isinstance(figures := row.get("figures"), dict):
        row["figures"] = {key.upper() if len(key) == 1 else key.lower(): value for key, value in figures.items()}
    return row


def _located(section: str, schema: type[S], rows: Iterable[dict[str, Any]]) -> Iterator[tuple[str, S]]:
    """Each row with what an error calls it: its name, or failing that its position."""
    for number, row in enumerate(rows, start=1):
        with at(place := quoted(row.get("name", "")).strip() or f"{section}.{number}"):
            value = read_schema(schema, row)
            if not getattr(value, "name", ""):
                raise RuleError(msg("Give it a name."))
        yield place, value


def _keyed(
    section: str, schema: type[D], rows: Iterable[dict[str, Any]], held: Mapping[str, D], stock: Mapping[str, D]
) -> tuple[list[tuple[str, D]], dict[str, str]]:
    """The rows with their places and keys, and the keys that are not as the file has them."""

    def named(definitions: Iterable[D]) -> list[Named]:
        return [Named(each.key, each.name) for each in definitions]

    if not (found := list(_located(section, schema, ({"key": "", **row} for row in rows)))):
        return [], {}
    names = named(row for _, row in found)
    keys = keys_for(names, named(held.values()), named(stock.values()))
    keyed = [(place, row.model_copy(update={"key": key})) for (place, row), key in zip(found, keys, strict=True)]
    return keyed, moved_keys(names, keys, stock)


def _entries(
    checker: EntryChecker, rows: Iterable[dict[str, Any]], held: Mapping[str, Entry], pointers: Pointers
) -> Iterator[Entry]:
    found, names = list(_located("entries", Entry, map(tidy_entry, rows))), []
    for place, entry in found:
        with at(place):
            kind = kind_named(checker.system, entry.kind).key
        names.append(Named(entry.id.casefold().removeprefix(TABLE_ENTRY), entry.name, kind, entry.kind))
    keys = keys_for(names, [Named(key.removeprefix(TABLE_ENTRY), each.name, each.kind) for key, each in held.items()])
    ids = {TABLE_ENTRY + old: TABLE_ENTRY + new for old, new in moved_keys(names, keys).items()}
    pointers, stock = replace(pointers, others={**pointers.others, **ids}), checker.system.content.catalogue
    for (place, entry), key in zip(found, keys, strict=True):
        with at(place):
            if (replaces := entry.replaces) and replaces not in stock:
                replaces = read_name(replaces, stock, msg("entry to replace")).id
            update = {"id": TABLE_ENTRY + key, "replaces": replaces}
            checked = checker.checked(pointers.in_entry(entry).model_copy(update=update))
        yield checked
