"""Stored books as a library. A process parses each book once, and holds each entry once, for all its tables."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from characters.models.book import StoredBook, in_force, shelves_of, version_of_books
from characters.models.library_cache import cached_library, forget_libraries, keep_library
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library, Pack
from rules.engine.system import System
from rules.files.books.book import SYSTEMS_WITH_BOOKS, Book, pack_of
from rules.files.books.source.folder import CORE

_MOST_ENTRIES = 20_000

# Both last as long as a library holds them.
_packs: WeakValueDictionary[tuple[str, str], Pack] = WeakValueDictionary()
_entries: WeakValueDictionary[tuple[str, str, int], Entry] = WeakValueDictionary()


def cached_books(system: System, version: str) -> Library | None:
    return cached_library((system.key, version)) if version else system.content.library


def library_of(system: System, books: Sequence[StoredBook]) -> Library:
    """The system's library with these books, none of them ticked."""
    version = version_of_books(books) if system.key in SYSTEMS_WITH_BOOKS else ""
    if library := cached_books(system, version):
        return library
    packs = {book.digest: _packs.get((system.key, book.digest)) for book in books}
    if unread := [book for book in books if packs[book.digest] is None]:
        if len(_entries) > _MOST_ENTRIES:
            forget_libraries()
        packs |= {book.digest: _pack(system, book) for book in unread}
    names = {book.code: book.name for book in books if book.code != CORE and not book.is_remnant}
    read = (pack for pack in packs.values() if pack is not None)
    library = Library((*system.content.library.stock_packs, *read), unticked=names)
    keep_library((system.key, version), library)
    return library


def server_library(system: System) -> Library:
    """With the server's books, all ticked: for a file that comes to no table in particular."""
    library = library_of(system, in_force(*shelves_of(None)))
    return library.ticking(library.unticked)


def _pack(system: System, book: StoredBook) -> Pack:
    pack = pack_of(Book.model_validate(book.data()), system)
    pack = replace(pack, entries={key: _shared(system, entry) for key, entry in pack.entries.items()})
    return _packs.setdefault((system.key, book.digest), pack)


def _shared(system: System, entry: Entry) -> Entry:
    """Two releases of Chummer differ in every book, but in few entries."""
    variant = 0
    while (known := _entries.setdefault((system.key, entry.id, variant), entry)) is not entry and known != entry:
        variant += 1
    return known
