"""What the Books page shows of a table's books."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.models import StoredBook, Table
from characters.models.book import in_force, shelves_of
from rules.engine.base.parsing import alphabetical
from rules.engine.content.entries import Entry
from rules.files.books.report import BookReport, total_of
from rules.files.books.source.folder import CORE

_GERMAN_ONLY = " (German-Only)"
"""Chummer ends the names of those books with this."""


@dataclass(frozen=True, slots=True)
class BookLine:
    code: str
    name: str
    is_german: bool
    is_ticked: bool
    is_own: bool
    replaces_servers: bool
    report: BookReport

    @property
    def is_core(self) -> bool:
        return self.code == CORE


@dataclass(frozen=True, slots=True)
class Shelf:
    books: list[BookLine]
    """By name, with the core book first."""

    @property
    def core(self) -> list[BookLine]:
        return [book for book in self.books if book.is_core]

    @property
    def supplements(self) -> list[BookLine]:
        return [book for book in self.books if not (book.is_core or book.is_german)]

    @property
    def german(self) -> list[BookLine]:
        return [book for book in self.books if book.is_german]

    @property
    def ticked(self) -> list[BookLine]:
        return [book for book in self.books if book.is_ticked and not book.is_core]

    @property
    def german_ticked(self) -> int:
        return sum(book.is_ticked for book in self.german)

    @property
    def own(self) -> list[BookLine]:
        return [book for book in self.books if book.is_own]

    @property
    def total(self) -> BookReport:
        return total_of(book.report for book in self.books)


def shelf_of(table: Table) -> Shelf:
    servers, own = shelves_of(table.pk)

    def line(book: StoredBook) -> BookLine:
        return BookLine(
            book.code,
            book.name.removesuffix(_GERMAN_ONLY),
            is_german=book.name.endswith(_GERMAN_ONLY) and book.code != CORE,
            is_ticked=book.code == CORE or book.code in table.ticks,
            is_own=book.code in own,
            replaces_servers=book.code in own and book.code in servers,
            report=book.report,
        )

    lines = (line(book) for book in in_force(servers, own) if not book.is_remnant)
    return Shelf(sorted(lines, key=lambda book: (not book.is_core, alphabetical(book.name))))


def applied_by_hand(table: Table, code: str) -> Iterable[Entry]:
    """The entries of a book that leave something for the table to apply."""
    library = table.library.stock
    entries = (entry for entry in library.offered() if entry.book == code and entry.id not in library.core.entries)
    return sorted((entry for entry in entries if entry.by_hand), key=lambda entry: alphabetical(entry.label))
