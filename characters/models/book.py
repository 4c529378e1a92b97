"""Books that were read from Chummer's data, and who has them."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q

from rules.engine.base import limits
from rules.files.books.book import Book
from rules.files.books.packed import REPORT, digest_of, packed
from rules.files.books.remnants import REMNANT
from rules.files.books.report import BookReport


class StoredBook(models.Model):
    """One version of a book. It never changes, and is stored once however many tables have it."""

    digest = models.CharField(max_length=32, primary_key=True)
    code = models.CharField(max_length=limits.NAME)
    name = models.CharField(max_length=limits.NAME)
    # A stored `Book`. As text, since PostgreSQL would not keep the order of its keys.
    content = models.TextField()
    size = models.PositiveIntegerField()
    entry_count = models.PositiveIntegerField()
    stored_report = models.JSONField()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, book: Book, report: BookReport | None = None) -> "StoredBook":
        """Not saved yet."""
        return cls(**packed(book, report))

    @cached_property
    def report(self) -> BookReport:
        return REPORT.validate_python(self.stored_report)

    @property
    def is_remnant(self) -> bool:
        return self.code == REMNANT

    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = json.loads(self.content)
        return data


class ShelvedBook(models.Model):
    """A book of one table, or of the server if it has no table."""

    table = models.ForeignKey("characters.Table", models.CASCADE, null=True, related_name="shelved", db_index=False)
    book = models.ForeignKey(StoredBook, models.PROTECT, related_name="shelvings")
    # One that was replaced or removed is kept for a while, so that this can be undone.
    is_current = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "book"], name="book_shelved_once")]

    def __str__(self) -> str:
        return self.book_id


Books = dict[str, StoredBook]
"""By code. Their content is read only when it is asked for."""


def shelves_of(table_id: int | None) -> tuple[Books, Books]:
    """The server's books, and the table's own."""
    rows = ShelvedBook.objects.filter(Q(table=None) | Q(table=table_id), is_current=True)
    servers: Books = {}
    own: Books = {}
    for row in rows.select_related("book").defer("book__content"):
        (own if row.table_id else servers)[row.book.code] = row.book
    return servers, own


def in_force(servers: Books, own: Books) -> list[StoredBook]:
    """In the order of a library. A table's book takes the place of the server's, but both remnants count."""
    remnants = [books[REMNANT] for books in (servers, own) if REMNANT in books]
    return remnants + [book for _, book in sorted((servers | own).items()) if not book.is_remnant]


def version_of_books(books: Iterable[StoredBook]) -> str:
    """Empty for none."""
    digests = " ".join(book.digest for book in books)
    return digests and digest_of(digests)
