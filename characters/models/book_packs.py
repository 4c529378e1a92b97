"""Stored books as a library. A process parses each book once, and holds each entry once, for all its tables."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from threading import Lock
from time import sleep
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from characters.models.book import StoredBook, in_force, shelves_of, version_of_books
from characters.models.library_cache import cached_library, forget_libraries, keep_library
from rules.engine.base.schema import S, Schema
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library, Pack
from rules.engine.system import System
from rules.files.books.book import SYSTEMS_WITH_BOOKS, Book, pack_of
from rules.files.books.source.folder import CORE

T = TypeVar("T")
_MOST_ENTRIES = 20_000

# Both last as long as a library holds them.
_packs: WeakValueDictionary[tuple[str, str], Pack] = WeakValueDictionary()
_entries: WeakValueDictionary[tuple[str, int], Entry] = WeakValueDictionary()
_parsing = Lock()
"""Requests that all need a new book at once take turns, and only the first parses it."""

Values = dict[Hashable, Any]
"""One of each value that the entries read so far hold."""


def cached_books(system: System, version: str) -> Library | None:
    return cached_library((system.key, version)) if version else system.content.library


def library_of(system: System, books: Sequence[StoredBook]) -> Library:
    """The system's library with these books, none of them ticked."""
    version = version_of_books(books) if system.key in SYSTEMS_WITH_BOOKS else ""
    if library := cached_books(system, version):
        return library
    # Held here, so that those which it needs outlast the others.
    held = [_packs.get((system.key, book.digest)) for book in books]
    if len(_entries) > _MOST_ENTRIES and any(pack is None for pack in held):
        forget_libraries()
    values: Values = {}
    packs = (_pack(system, book, values) for book in books)
    names = {book.code: book.name for book in books if book.code != CORE and not book.is_remnant}
    library = Library((*system.content.library.stock_packs, *packs), unticked=names)
    keep_library((system.key, version), library)
    return library


def are_parsed(system: System, books: Iterable[StoredBook]) -> bool:
    return all((system.key, book.digest) in _packs for book in books)


def server_library(system: System) -> Library:
    """With the server's books, all ticked: for a file that comes to no table in particular."""
    library = library_of(system, in_force(*shelves_of(None)))
    return library.all_ticked


def _pack(system: System, book: StoredBook, values: Values) -> Pack:
    key = (system.key, book.digest)
    with _parsing:
        if (pack := _packs.get(key)) is None:
            pack = _packs[key] = _parsed_pack(system, book, values)
    return pack


def _parsed_pack(system: System, book: StoredBook, values: Values) -> Pack:
    data = book.data()
    entries = tuple(Entry.model_validate(entry) for entry in _giving_way(data.pop("entries", ())))
    pack = pack_of(Book.model_validate(data).model_copy(update={"entries": entries}), system)
    metatypes = {each.key: _compact(each, values) for each in _giving_way(pack.metatypes.values())}
    shared = (_shared(entry, values) for entry in _giving_way(pack.entries.values()))
    return replace(pack, entries={entry.id: entry for entry in shared}, metatypes=metatypes)


def _giving_way(items: Iterable[T]) -> Iterator[T]:
    """Lets other requests run. Each would otherwise wait 5 ms for the interpreter after every query."""
    for count, item in enumerate(items):
        if count % 4 == 0:
            sleep(0)
        yield item


def _shared(entry: Entry, values: Values) -> Entry:
    """Most entries are alike in SR5 and SRA, and in two releases of Chummer."""
    variant = 0
    while (known := _entries.get((entry.id, variant))) and known != entry:
        variant += 1
    return known or _entries.setdefault((entry.id, variant), _compact(entry, values))


def _compact(model: S, values: Values) -> S:
    """An equal model, whose values are those that others already hold. That saves half of its memory."""
    fields, given = dict(model), model.model_fields_set
    for name, value in fields.items():
        if isinstance(value, tuple) and value and isinstance(value[0], Schema):
            fields[name] = tuple(_shared_part(part, values) for part in value)
        elif type(value) is dict or (value and name in given):
            fields[name] = values.setdefault(repr(value), value)
    return model.model_construct(values.setdefault(frozenset(given), given), **fields)


def _shared_part(part: S, values: Values) -> S:
    if (key := (type(part), part.model_dump_json(exclude_defaults=True))) not in values:
        values[key] = _compact(part, values)
    shared: S = values[key]
    return shared
