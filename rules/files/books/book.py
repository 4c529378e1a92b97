"""A book as it is stored, in SR5's terms, and the pack that it gives each system."""

from collections.abc import Iterable

from rules.engine.base.schema import Schema
from rules.engine.content.definitions import Metatype
from rules.engine.content.entries import Entry, Name
from rules.engine.content.library import Library, Pack
from rules.engine.system import System
from rules.sra.content.from_sr5 import borrowed

SYSTEMS_WITH_BOOKS = ("sr5", "sra")


class Book(Schema):
    code: Name
    name: Name
    entries: tuple[Entry, ...] = ()
    metatypes: tuple[Metatype, ...] = ()
    french: dict[str, dict[str, str]] = {}
    """The core book has the `FrenchNames` of all the books that came with it."""


def pack_of(book: Book, system: System) -> Pack:
    if system.key == "sra":
        return Pack({entry.id: borrowed(entry) for entry in book.entries}, french=book.french)
    return Pack(
        {entry.id: entry for entry in book.entries},
        metatypes={each.key: each for each in book.metatypes},
        french=book.french,
    )


def library_with(books: Iterable[Book], system: System) -> Library:
    """The system's library, with all of these books ticked."""
    core = system.content.library
    if system.key not in SYSTEMS_WITH_BOOKS:
        return core
    return Library((*core.stock_packs, *(pack_of(book, system) for book in books)))
