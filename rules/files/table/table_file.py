"""A table's house rules and content as one file. docs/content.md describes it for people."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Values
from rules.engine.base.parsing import quoted, read_name
from rules.engine.base.schema import S, Schema, at, read_schema, whole
from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import carried_metatype, checked_metatype, checked_skill
from rules.engine.catalogue.entry_checks import EntryChecker, kind_named
from rules.engine.content.definitions import Customs, D, Metatype, SkillDefinition
from rules.engine.content.entries import TABLE_ENTRY, Entry, Name
from rules.engine.content.library import Pack
from rules.engine.content.ruleset import Ruleset
from rules.engine.system import System
from rules.files.table.keys import Named, Pointers, keys_for, moved_keys
from rules.files.text.sizes import importable
from rules.files.written import Definitions, Written, check_header, tidy_entry, tidy_keys
from rules.systems import find_system

FORMAT = "safehouse-table"
VERSION = 1
Ticks = Annotated[tuple[Name, ...], Field(max_length=2 * limits.BOOKS)]
"""The codes of the books that a table plays with: its own and the server's."""


class TableFile(Written):
    format: Name
    version: Annotated[int, whole(1, 1_000_000)]
    system: Name
    house_rules: dict[str, Any] = Field(default_factory=dict)
    books: Ticks | None = None
    skills: Definitions = ()
    metatypes: Definitions = ()
    entries: Annotated[tuple[dict[str, Any], ...], Field(max_length=limits.TABLE_ENTRIES)] = ()
    replaced_in_books: Annotated[tuple[Name, ...], Field(max_length=limits.TABLE_ENTRIES)] = ()
    """The ids that `entries` replace and that are in books, which the table that imports it may lack."""


@dataclass(frozen=True, slots=True)
class TableContent:
    house_rules: Values
    pack: Pack
    ticks: tuple[str, ...] | None = None
    """None if the file does not say."""


def written_rows(values: Iterable[Schema]) -> list[dict[str, Any]]:
    """`custom` goes without saying, except to tell a table's version of a book's metatype from the book's own."""
    rows = (row.stored() for row in values)
    return [{key: value for key, value in row.items() if key != "custom" or "book" in row} for row in rows]


def table_file(system: System, house_rules: Values, pack: Pack, ticks: Sequence[str]) -> dict[str, Any]:
    replaced = {entry.replaces for entry in pack.entries.values()} - {"", *system.content.library.entries}
    return {
        "format": FORMAT,
        "version": VERSION,
        "system": system.key,
        "house_rules": house_rules,
        **({"books": list(ticks)} if ticks else {}),
        "skills": written_rows(pack.skills.values()),
        "metatypes": written_rows(pack.metatypes.values()),
        "entries": written_rows(pack.entries.values()),
        **({"replaced_in_books": sorted(replaced)} if replaced else {}),
    }


def write_table_file(system: System, house_rules: Values, pack: Pack, ticks: Sequence[str]) -> Iterator[bytes]:
    return importable(table_file(system, house_rules, pack, ticks))


def read_table(data: Any, system: System, rules: Ruleset) -> TableContent:
    """`rules` are those of the table that takes it in, whose own skills its entries may name."""
    check_header(data, FORMAT, VERSION, msg("This is not a Safehouse table file"))
    file = read_schema(TableFile, data)
    if (theirs := find_system(file.system)) is not system:
        raise RuleError(
            msg("This file is for %(theirs)s, and this table plays %(ours)s.", theirs=theirs.name, ours=system.name)
        )
    with at("house_rules"):
        house_rules = rules.with_house_rules({}).updated(file.house_rules).house_rules.changes
    rules, customs, pointers = _with_definitions(system, rules, file.skills, file.metatypes)
    entries = _entries(EntryChecker.under(system, rules), file.entries, pointers, set(file.replaced_in_books))
    return TableContent(house_rules, Pack.of(customs, entries), None if file.books is None else ticks_of(file.books))


def ticks_of(codes: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(codes) - {""}))


def with_definitions(
    system: System, rules: Ruleset, skill_rows: Definitions, metatype_rows: Definitions
) -> tuple[Ruleset, Customs]:
    return _with_definitions(system, rules, skill_rows, metatype_rows)[:2]


def _with_definitions(
    system: System, rules: Ruleset, skill_rows: Definitions, metatype_rows: Definitions
) -> tuple[Ruleset, Customs, Pointers]:
    skills, metatypes, stock = [], [], rules.library.stock
    written_skills, moved = _keyed("skills", SkillDefinition, map(tidy_keys, skill_rows), rules.skills, stock.skills)
    for place, skill in written_skills:
        with at(place):
            skills.append(checked_skill(system, rules, skill))
        rules = rules.adding(Pack(skills={skills[-1].key: skills[-1]}))
    rows = [tidy_entry(row) for row in metatype_rows]
    for place, metatype in _located("metatypes", Metatype, ({"key": "", **row} for row in rows if _is_a_books(row))):
        if metatype.key not in rules.metatypes:
            with at(place):
                metatypes.append(carried_metatype(system, rules, metatype))
            rules = rules.adding(Pack(metatypes={metatype.key: metatypes[-1]}))
    rows = [_tidy_figures(row) for row in rows if not _is_a_books(row)]
    written_metatypes, others = _keyed("metatypes", Metatype, rows, rules.metatypes, stock.metatypes)
    pointers = Pointers(moved, {f"metatype:{old}": f"metatype:{new}" for old, new in others.items()})
    for place, metatype in written_metatypes:
        with at(place):
            metatypes.append(checked_metatype(system, rules, pointers.in_effects(metatype)))
        rules = rules.adding(Pack(metatypes={metatypes[-1].key: metatypes[-1]}))
    return rules, Customs(skills=tuple(skills), metatypes=tuple(metatypes)), pointers


def customs_in(rules: Ruleset, in_use: Collection[str] = ()) -> Customs:
    """The table's own skills and metatypes, as it stores them, and the books' metatypes whose keys are `in_use`."""
    own = rules.library.own
    return Customs(
        skills=tuple(own.skills[key] for key in rules.skills if key in own.skills),
        metatypes=tuple(
            row for key, row in rules.metatypes.items() if key in own.metatypes or (row.book and key in in_use)
        ),
    )


def _is_a_books(row: dict[str, Any]) -> bool:
    return bool(row.get("book")) and not row.get("custom")


def _tidy_figures(row: dict[str, Any]) -> dict[str, Any]:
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
    checker: EntryChecker, rows: Iterable[dict[str, Any]], pointers: Pointers, in_books: Collection[str]
) -> Iterator[Entry]:
    library = checker.rules.library
    held, stock = library.own.entries, library.stock.entries
    found, names = list(_located("entries", Entry, map(tidy_entry, rows))), []
    for place, entry in found:
        with at(place):
            kind = kind_named(checker.system, entry.kind).key
        names.append(Named(entry.id.casefold().removeprefix(TABLE_ENTRY), entry.name, kind, entry.kind))
    keys = keys_for(names, [Named(key.removeprefix(TABLE_ENTRY), each.name, each.kind) for key, each in held.items()])
    ids = {TABLE_ENTRY + old: TABLE_ENTRY + new for old, new in moved_keys(names, keys).items()}
    pointers = replace(pointers, others={**pointers.others, **ids})
    for (place, entry), key in zip(found, keys, strict=True):
        with at(place):
            if (replaces := entry.replaces) and replaces not in stock and replaces not in in_books:
                replaces = read_name(replaces, stock, msg("entry to replace")).id
            update = {"id": TABLE_ENTRY + key, "replaces": replaces}
            checked = checker.checked(pointers.in_entry(entry).model_copy(update=update))
        yield checked
