"""What the Books page shows of a table's books."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Subquery

from characters.models import Character, ShelvedBook, StoredBook, Table
from characters.models.book import in_force, shelves_of
from characters.models.table import User
from rules.engine.base.parsing import alphabetical
from rules.engine.base.text import Label, book_name
from rules.engine.content.entries import Entry
from rules.files.books.remnants import REMNANT
from rules.files.books.report import BookReport, total_of
from rules.files.books.source.folder import CORE

_GERMAN_ONLY = " (German-Only)"
"""Chummer ends the names of those books with this."""


@dataclass(frozen=True, slots=True)
class BookLine:
    code: str
    name: Label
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
    def own(self) -> list[BookLine]:
        return [book for book in self.books if book.is_own]

    @property
    def total(self) -> BookReport:
        return total_of(book.report for book in self.books)


def shelf_of(table: Table) -> Shelf:
    servers, own = shelves_of(table.pk)

    def line(book: StoredBook) -> BookLine:
        is_german = book.name.endswith(_GERMAN_ONLY) and book.code != CORE
        return BookLine(
            book.code,
            book.name.removesuffix(_GERMAN_ONLY) if is_german else book_name(book.name),
            is_german=is_german,
            is_ticked=book.code == CORE or book.code in table.ticks,
            is_own=book.code in own,
            replaces_servers=book.code in own and book.code in servers,
            report=book.report,
        )

    lines = (line(book) for book in in_force(servers, own) if not book.is_remnant)
    return Shelf(sorted(lines, key=lambda book: (not book.is_core, alphabetical(book.name))))


def other_shelves(user: User, table: Table) -> list[tuple[int, str]]:
    """The ids and names of the user's other tables that have loaded books: one for each different set."""
    loaded = ShelvedBook.objects.filter(table=OuterRef("pk"), is_current=True).exclude(book__code=REMNANT)
    tables = Table.objects.filter(Exists(loaded), members__user=user.pk).exclude(books_version=table.books_version)
    soloist = Character.objects.filter(table=OuterRef("pk"), table__is_solo=True).values("name")[:1]
    rows = tables.annotate(runner=Subquery(soloist)).order_by("-is_solo", "pk")
    by_version = {
        version: (pk, name or runner)
        for version, pk, name, runner in rows.values_list("books_version", "pk", "name", "runner")
        if name or runner
    }
    return sorted(by_version.values(), key=lambda pair: alphabetical(pair[1]))


def applied_by_hand(table: Table, code: str) -> Iterable[Entry]:
    """The entries of a book that leave something for the table to apply."""
    library = table.library.stock
    entries = (entry for entry in library.offered() if entry.book == code and entry.id not in library.core.entries)
    return sorted((entry for entry in entries if entry.by_hand), key=lambda entry: alphabetical(entry.label))
