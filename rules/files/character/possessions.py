"""Turns the possessions of a character file into those of a build."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from rules.core import limits
from rules.core.build import Build
from rules.core.catalogue import EntryChecker, completed, grade_named, kind_named
from rules.core.entries import Entry
from rules.core.errors import RuleError
from rules.core.nesting import placed
from rules.core.possessions import Grade, Possession
from rules.core.schema import at, read_schema
from rules.core.sheet import Sheet
from rules.core.system import System
from rules.core.text import msg
from rules.core.typed import fold, split_detail, unknown_name
from rules.files.format import WrittenPossession

AS_WRITTEN = (
    "rating", "subject", "subject_name", "price", "active", "wireless", "bonded", "notes", "once", "turns", "waits",
    "link", "sustained",
)  # fmt: skip


@cache
def _by_name(system: System) -> dict[str, list[Entry]]:
    entries: dict[str, list[Entry]] = {}
    for entry in system.content.catalogue.values():
        for name in (entry.name, *entry.aliases):
            entries.setdefault(fold(name), []).append(entry)
    return entries


def stock_entry(system: System, kind: str, name: str) -> Entry | None:
    """A name that only one entry has is found under any kind, since “gear” is what many people would write."""
    named = _by_name(system).get(fold(name), [])
    return next((entry for entry in named if entry.kind == kind), named[0] if len(named) == 1 else None)


def with_possessions(system: System, sheet: Sheet, rows: Iterable[WrittenPossession]) -> Build:
    checker = EntryChecker.under(system, sheet.rules, sheet)
    possessions: dict[str, Possession] = {}

    def add(row: WrittenPossession, key: str, host: str) -> None:
        with at(row.name):
            if len(possessions) >= limits.POSSESSIONS:
                raise RuleError(msg("A runner can own %(most)s things at most.", most=limits.POSSESSIONS))
            if (key := row.key or key) in possessions:
                raise RuleError(msg("Two things have the key “%(key)s”.", key=key))
            is_exact = bool(row.key and row.entry)
            item = possessions[key] = _exact(checker, row, host) if is_exact else _possession(checker, sheet, row)
            if host and not is_exact and system.content.kinds[item.entry.kind].nests:
                item = item.model_copy(update={"host": host})
                possessions[key] = placed(replace(sheet.build, possessions=possessions), key, item).possessions[key]
            for number, part in enumerate(row.parts, start=1):
                add(part, f"{key}-{number}", key)

    for number, row in enumerate(rows, start=1):
        add(row, f"p{number}", "")
    return replace(sheet.build, possessions=possessions)


def _grade(system: System, entry: Entry, row: WrittenPossession) -> Grade | None:
    return row.grade if isinstance(row.grade, Grade) else grade_named(system, entry, row.grade)


def _exact(checker: EntryChecker, row: WrittenPossession, host: str) -> Possession:
    """Its rating and its place are not judged again: a GM may have allowed them."""
    entry = checker.checked(read_schema(Entry, row.own_entry()))
    return Possession(
        entry=entry,
        host=host,
        quantity=row.quantity or 1,
        grade=_grade(checker.system, entry, row),
        **row.model_dump(include=set(AS_WRITTEN)),
    )


def _possession(checker: EntryChecker, sheet: Sheet, row: WrittenPossession) -> Possession:
    system = checker.system
    kind, subject = kind_named(system, row.kind).key, row.subject
    entry: Entry | None
    if row.entry is not None:
        entry = checker.checked(read_schema(Entry, row.own_entry()))
    elif not (entry := stock_entry(system, kind, row.name)):
        name, subject = split_detail(row.name)
        entry = stock_entry(system, kind, name)
        if not entry or not entry.subject:
            cause = unknown_name(
                row.name, (e.name for e in system.content.catalogue.values() if e.kind == kind), row.kind
            )
            raise RuleError(msg("%(cause)s Or give it an “entry” of its own.", cause=cause))
    item = Possession(
        entry=entry,
        subject=subject,
        quantity=row.quantity or entry.pack,
        grade=_grade(system, entry, row),
        **row.model_dump(include={"rating", "price", "active", "wireless", "bonded", "notes", "once", "turns"}),
    )
    return completed(sheet, item)
