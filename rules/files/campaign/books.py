"""A table's own books, as a campaign's file holds them."""

from typing import Annotated, Any

from pydantic import Field

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.schema import Schema, at, read_schema, whole
from rules.engine.base.text import in_english, msg
from rules.engine.catalogue.definition_checks import carried_metatype
from rules.engine.catalogue.entry_checks import EntryChecker
from rules.engine.content.details.creatures import Creature
from rules.engine.content.entries import Entry, Key, Note
from rules.engine.system import ruleset_of
from rules.files.books.book import Book
from rules.files.books.report import BookReport, Skipped
from rules.files.text.json_text import read_json
from rules.files.written import Written
from rules.systems import SYSTEMS

Count = Annotated[int, whole(0, 1_000_000)]
_SYSTEM = SYSTEMS["sr5"]
"""Books are stored in its terms."""


class WrittenSkip(Schema):
    name: Key
    reason: Note


class WrittenBook(Written):
    book: Book
    records: Count = 0
    loaded: Count = 0
    with_effects: Count = 0
    computed: Count = 0
    skipped: Annotated[tuple[WrittenSkip, ...], Field(max_length=limits.BOOK_ENTRIES)] = ()

    @property
    def report(self) -> BookReport:
        skipped = [Skipped(each.name, each.reason) for each in self.skipped]
        return BookReport(self.records, self.loaded, self.with_effects, self.computed, skipped)


def written_book(stored: dict[str, Any], report: BookReport) -> dict[str, Any]:
    counts = {key: getattr(report, key) for key in ("records", "loaded", "with_effects", "computed")}
    skipped = [{"name": each.name, "reason": in_english(each.reason)} for each in report.skipped]
    return {"book": stored, **counts, "skipped": skipped}


def checked_book(book: Book) -> Book:
    """Someone may have changed it in the file."""
    if not (book.code and book.name):
        raise RuleError(msg("A book needs a code and a name."))
    checker = EntryChecker.under(_SYSTEM, ruleset_of(_SYSTEM))
    with at(book.name):
        entries = tuple(_checked_entry(checker, entry) for entry in book.entries)
        metatypes = tuple(carried_metatype(_SYSTEM, checker.rules, each) for each in book.metatypes)
        for critter in book.critters:
            with at(critter.name):
                read_schema(Creature, read_json(critter.figures.encode()))
    return book.model_copy(update={"entries": entries, "metatypes": metatypes})


def _checked_entry(checker: EntryChecker, entry: Entry) -> Entry:
    with at(entry.name):
        if not entry.is_stock or entry.id in checker.rules.library.entries:
            raise RuleError(msg("An entry of a book needs an id of its own."))
        return checker.checked(entry)
