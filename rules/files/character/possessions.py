"""Turns the possessions of a character file into those of a build."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import split_detail, unknown_name
from rules.engine.base.schema import at, read_schema
from rules.engine.base.text import msg
from rules.engine.catalogue.entry_checks import EntryChecker, completed, grade_named, kind_named
from rules.engine.character.build import Build
from rules.engine.character.nesting import placed, refigured
from rules.engine.character.sheet import Sheet
from rules.engine.character.sheet_rules import SheetRules
from rules.engine.content.entries import Entry
from rules.engine.content.grades import Grade
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.files.character.format import WrittenPossession

AS_WRITTEN = (
    "rating", "subject", "subject_name", "price", "active", "wireless", "bonded", "notes", "once", "turns", "waits",
    "link", "sustained", "tenancy", "socket",
)  # fmt: skip


def _entry_named(library: Library, kind: str, name: str) -> Entry | None:
    """A name that only one kind has is found under any kind, since “gear” is what many people would write."""
    named = library.named(name)
    only = named[0] if len({entry.kind for entry in named}) == 1 else None
    return next((entry for entry in named if entry.kind == kind), only)


def with_possessions(system: SheetRules, sheet: Sheet, rows: Iterable[WrittenPossession]) -> Build:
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
            if host and not is_exact and system.content.possession_kinds[item.entry.kind].nests:
                item = item.model_copy(update={"host": host, "socket": row.socket})
                possessions[key] = placed(replace(sheet.build, possessions=possessions), key, item).possessions[key]
            for number, part in enumerate(row.parts, start=1):
                add(part, f"{key}-{number}", key)

    for number, row in enumerate(rows, start=1):
        add(row, f"p{number}", "")
    return replace(sheet.build, possessions=refigured(possessions))


def _grade(library: Library, entry: Entry, row: WrittenPossession) -> Grade | None:
    return row.grade if isinstance(row.grade, Grade) else grade_named(library, entry, row.grade)


def _exact(checker: EntryChecker, row: WrittenPossession, host: str) -> Possession:
    """The possession exactly as written. Its rating and place are not checked, since a GM may have allowed them."""
    entry = checker.checked(read_schema(Entry, row.own_entry()))
    return Possession(
        entry=entry,
        host=host,
        quantity=row.quantity or 1,
        grade=_grade(checker.rules.library, entry, row),
        **row.model_dump(include=set(AS_WRITTEN)),
    )


def _possession(checker: EntryChecker, sheet: Sheet, row: WrittenPossession) -> Possession:
    system, library = checker.system, checker.rules.library
    kind, subject = kind_named(system, row.kind).key, row.subject
    entry: Entry | None
    if row.entry is not None:
        entry = checker.checked(read_schema(Entry, row.own_entry()))
    elif not (entry := _entry_named(library, kind, row.name)):
        name, subject = split_detail(row.name)
        entry = _entry_named(library, kind, name)
        if not entry or not entry.subject:
            cause = unknown_name(row.name, (e.name for e in library.offered(kind)), row.kind)
            raise RuleError(msg("%(cause)s Or give it an “entry” of its own.", cause=cause))
    item = Possession(
        entry=entry,
        subject=subject,
        tenancy=row.tenancy,
        quantity=row.quantity or entry.pack,
        grade=_grade(library, entry, row),
        **row.model_dump(include={"rating", "price", "active", "wireless", "bonded", "notes", "once", "turns"}),
    )
    return completed(sheet, item)
