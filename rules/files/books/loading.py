"""From Chummer's files to books, with a report of what was skipped."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.base.errors import RuleError
from rules.engine.base.schema import read_schema
from rules.engine.base.text import in_english
from rules.engine.catalogue.entry_checks import EntryChecker
from rules.engine.content.definitions import Metatype
from rules.engine.content.entries import Entry
from rules.engine.content.grades import Grade
from rules.engine.system import ruleset_of
from rules.files.books.arms.ammunition import read_ammunition
from rules.files.books.arms.attacks import read_added_weapons
from rules.files.books.bonuses.reader import has_bonuses, read_bonuses
from rules.files.books.book import Book
from rules.files.books.conditions import read_conditions
from rules.files.books.french import french_names
from rules.files.books.kinds import (
    armour,
    gear,
    kits,
    lifestyles,
    magic,
    martial_arts,
    qualities,
    vehicles,
    ware,
    weapons,
)
from rules.files.books.kinds.gear.contents import read_contents
from rules.files.books.kinds.magic.creatures import read_critters
from rules.files.books.kinds.metatypes import SECTION as METATYPES
from rules.files.books.kinds.metatypes import MetatypeReader
from rules.files.books.kinds.ware.grades import grade_records, read_grade
from rules.files.books.reading import Draft, Section
from rules.files.books.report import BookReport, Skipped, total_of
from rules.files.books.source.folder import CORE, DataFiles
from rules.files.books.source.records import Record, Records
from rules.systems import SYSTEMS

_SECTIONS = {
    section.path: section
    for module in (qualities, weapons, armour, ware, gear, vehicles, magic, martial_arts, lifestyles, kits)
    for section in module.SECTIONS
}


@dataclass(frozen=True, slots=True)
class LoadedBooks:
    books: tuple[Book, ...]
    report: BookReport
    reports: Mapping[str, BookReport]
    """Each book's share of it, by code."""


class Loader:
    """A `Reading`."""

    def __init__(self, files: DataFiles) -> None:
        system = SYSTEMS["sr5"]
        self.files, self.core = files, system.content.library
        self.records = Records(files, {path: section.kind for path, section in _SECTIONS.items()}, self.core)
        self.metatypes = MetatypeReader(files)
        self._sections = _SECTIONS | {METATYPES: Section(METATYPES, "quality", self.metatypes.read)}
        self.reports: dict[str, BookReport] = defaultdict(BookReport)
        self.drafts: dict[Record, Draft] = {}
        self._checker = EntryChecker.under(system, ruleset_of(system))
        self._entries: dict[Record, Entry | None] = {}

    @property
    def report(self) -> BookReport:
        return total_of(self.reports.values())

    def entry_of(self, record: Record) -> Entry | None:
        if record not in self._entries:
            # Marked first, so that records which include each other come to an end.
            self._entries[record] = None
            self._entries[record] = self._counted(record)
        return self._entries[record]

    def _counted(self, record: Record) -> Entry | None:
        report = BookReport() if record.is_hidden else self.reports[record.book]
        report.records += 1
        try:
            draft = self.drafts[record] = self._draft(record)
            entry = record.core or self._entry(draft)
        except RuleError as error:
            report.skipped.append(Skipped(record.name, error.message))
            return None
        report.loaded += 1
        if (has_bonuses(draft) and not self._sections[record.section].reads_bonuses) or draft.effects or draft.by_hand:
            report.with_effects += 1
            report.computed += not draft.by_hand
        return entry

    def grades(self) -> dict[str, list[Grade]]:
        """By book."""
        grades = defaultdict(list)
        for listed in grade_records(self):
            report = self.reports[listed.record.book]
            report.records += 1
            try:
                grade = read_grade(listed, self)
                grades[grade.book].append(grade.model_copy(update={"effects": self._checker.effects(grade.effects)}))
                report.loaded += 1
            except RuleError as error:
                report.skipped.append(Skipped(listed.record.name, error.message))
        return grades

    def _draft(self, record: Record) -> Draft:
        page = record.node.text("page")
        fields = {"id": record.id, "kind": record.kind, "name": record.name, "hidden": record.is_hidden}
        draft = Draft(record, fields | {"book": record.book, "page": page if page.isdecimal() else 0})
        section = self._sections[record.section]
        bonuses = [] if section.reads_bonuses else [read_bonuses]
        for read in (section.read, read_ammunition, read_added_weapons, read_contents, *bonuses, read_conditions):
            read(draft, self)
        return draft

    def _entry(self, draft: Draft) -> Entry:
        by_hand = list({in_english(words): words for words in draft.by_hand}.values())
        fields = draft.fields | {"stats": draft.stats, "effects": draft.effects, "by_hand": by_hand}
        return self._checker.checked(read_schema(Entry, fields))


def read_books(files: DataFiles) -> LoadedBooks:
    loader = Loader(files)
    records = [record for path in _SECTIONS for record in loader.records.of(path)]
    entries: dict[str, list[Entry]] = defaultdict(list, {CORE: []})
    for record in records:
        if (entry := loader.entry_of(record)) and not record.core:
            entries[record.book].append(entry)
    metatypes: dict[str, list[Metatype]] = defaultdict(list)
    for metatype in loader.metatypes.metatypes(loader):
        metatypes[metatype.book].append(metatype)
    critters, skipped = read_critters(loader)
    for code, each in skipped:
        loader.reports[code].skipped.append(each)
    grades = loader.grades()
    names = {book.line("code"): book.name for book in files.root("books").all("books/book")}
    french = {CORE: french_names(files, {record: loader.entry_of(record) for record in records})}
    books = (
        Book(
            code=code,
            name=names.get(code, code),
            entries=tuple(entries[code]),
            metatypes=tuple(metatypes[code]),
            critters=tuple(critters.get(code, ())),
            grades=tuple(grades[code]),
            french=french.get(code, {}),
        )
        for code in sorted({*entries, *critters, *loader.reports})
    )
    return LoadedBooks(tuple(books), loader.report, dict(loader.reports))
