"""Writes which books a table or the server has."""

from collections.abc import Collection, Iterable, Mapping

from django.db import transaction
from django.db.models import Exists, OuterRef, Sum

from characters.models import Role, ShelvedBook, StoredBook, Table
from characters.models.book import Books, in_force, shelves_of, version_of_books
from characters.models.table import User
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.files.books.book import SYSTEMS_WITH_BOOKS
from rules.files.books.remnants import REMNANT, remnant_of

Wanted = Mapping[str, StoredBook | None]
"""By code. None removes that book."""


def shelf_after(held: Books, wanted: Wanted, beneath: Books) -> Books:
    """`held` as it is to be, with its remnant. `beneath` are the books whose place its own take."""
    after = {code: book for code, book in {**held, **wanted}.items() if book and code != REMNANT}
    was, now = beneath | held, beneath | after
    codes = [code for code in wanted if was.get(code) != now.get(code)]
    leaving = [*([held[REMNANT]] if REMNANT in held else []), *(was[code] for code in codes if code in was)]
    arriving = (now[code].data() for code in codes if code in now) if leaving else ()
    if remnant := remnant_of((book.data() for book in leaving), arriving):
        after[REMNANT] = StoredBook.of(remnant)
    return after


def _have_room(books: Collection[StoredBook]) -> bool:
    return (
        sum(not book.is_remnant for book in books) <= limits.BOOKS
        and sum(book.entry_count for book in books) <= limits.BOOK_ENTRIES
        and sum(book.size for book in books) <= limits.BOOK_BYTES
    )


def check_size(books: Collection[StoredBook]) -> None:
    if not _have_room(books):
        raise RuleError(
            msg(
                "There is room for %(books)s books, with %(entries)s entries and %(size)s MB in all. Remove some.",
                books=limits.BOOKS,
                entries=limits.BOOK_ENTRIES,
                size=limits.BOOK_BYTES >> 20,
            )
        )


def check_account_room(user: User, books: Iterable[StoredBook]) -> None:
    """A book that several of the GM's tables have counts once."""
    theirs = ShelvedBook.objects.filter(table__members__user=user.pk, table__members__role=Role.GM, is_current=True)
    sizes = {book.digest: book.size for book in books}
    others = StoredBook.objects.filter(pk__in=theirs.values("book")).exclude(pk__in=sizes)
    if (others.aggregate(size=Sum("size"))["size"] or 0) + sum(sizes.values()) > limits.ACCOUNT_BOOK_BYTES:
        raise RuleError(
            msg(
                "The tables of one GM hold %(size)s MB of different books at most. Remove some at another table first.",
                size=limits.ACCOUNT_BOOK_BYTES >> 20,
            )
        )


def shelve(table: Table | None, books: Books) -> None:
    """Makes these the books of a locked table, or of the server."""
    rows = ShelvedBook.objects.filter(table=table)
    held = set(rows.filter(is_current=True).values_list("book", flat=True))
    wanted = {book.digest: book for book in books.values()}
    arriving, leaving = sorted(wanted.keys() - held), sorted(held - wanted.keys())
    _store([wanted[digest] for digest in arriving])
    rows.filter(book__in=arriving + leaving).delete()
    ShelvedBook.objects.bulk_create(ShelvedBook(table=table, book_id=digest) for digest in arriving)
    if table:
        ShelvedBook.objects.bulk_create(ShelvedBook(table=table, book_id=each, is_current=False) for each in leaving)
        _drop_oldest(table)
        table.note_new_books()
    drop_unused_books()


def _store(books: list[StoredBook]) -> None:
    # The lock keeps `drop_unused_books` away from those that are there already.
    there = StoredBook.objects.select_for_update(no_key=True).filter(pk__in=[book.digest for book in books])
    known = set(there.order_by("pk").values_list("pk", flat=True))
    # Several rows would go to PostgreSQL as an array, and escaping JSON for that takes most of a second.
    new = (book for book in books if book.digest not in known)
    StoredBook.objects.bulk_create(new, batch_size=1, ignore_conflicts=True)


def _drop_oldest(table: Table) -> None:
    """Former books get as much room as the current ones."""
    room, former = limits.BOOK_BYTES, table.shelved.filter(is_current=False)
    for pk, size in former.order_by("-pk").values_list("pk", "book__size"):
        if (room := room - size) < 0:
            former.filter(pk__lte=pk).delete()
            return


@transaction.atomic
def drop_unused_books() -> None:
    unused = StoredBook.objects.filter(~Exists(ShelvedBook.objects.filter(book=OuterRef("pk"))))
    if digests := list(unused.select_for_update(skip_locked=True).values_list("pk", flat=True)):
        unused.filter(pk__in=digests).only("pk").delete()


def share_books(source: Table, target: Table) -> None:
    """Gives a new table the books that were loaded for another."""
    if digests := source.books_version and source.shelved.filter(is_current=True).values_list("book", flat=True):
        ShelvedBook.objects.bulk_create(ShelvedBook(table=target, book_id=digest) for digest in digests)
        target.note_new_books()


def add_former_books(former: Table, target: Table) -> None:
    """Gives a new table those of `former` that it lacks, with their ticks. Replacing one could change a sheet."""
    if not former.books_version:
        return
    servers, own = shelves_of(target.pk)
    lacking = {code: book for code, book in shelves_of(former.pk)[1].items() if code not in servers | own}
    if lacking and _have_room((own | lacking).values()):
        shelve(target, own | lacking)
        target.ticks = sorted({*target.ticks, *(code for code in former.ticks if code in lacking)})
        target.save(update_fields=["ticks"])


def note_server_books() -> None:
    """Tells every table that the server's books have changed, so that no request has to ask."""
    servers = shelves_of(None)[0]
    tables = Table.objects.filter(system_key__in=SYSTEMS_WITH_BOOKS)
    rows = ShelvedBook.objects.filter(table__isnull=False, is_current=True)
    version = version_of_books(in_force(servers, {}))
    tables.exclude(pk__in=rows.values("table")).exclude(books_version=version).update(books_version=version)
    digests = StoredBook.objects.defer("content", "stored_report").in_bulk()
    own: dict[int, Books] = {}
    for table_id, digest in rows.values_list("table", "book"):
        own.setdefault(table_id, {})[digests[digest].code] = digests[digest]
    for table_id, books in own.items():
        tables.filter(pk=table_id).update(books_version=version_of_books(in_force(servers, books)))
