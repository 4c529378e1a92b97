"""A book as it is stored, in SR5's terms, and the pack that it gives each system."""

from collections.abc import Iterable

from rules.engine.base.schema import Schema
from rules.engine.content.definitions import Metatype
from rules.engine.content.details.creatures import Critter
from rules.engine.content.entries import Entry, Name
from rules.engine.content.grades import Grade
from rules.engine.content.library import Library, Pack
from rules.engine.system import System
from rules.sr5_sra.content.entries import with_preparations
from rules.sra.content.from_sr5 import borrowed, borrowed_effects
from rules.sra.content.metatypes import borrowed_metatype
from rules.systems import SYSTEMS

SYSTEMS_WITH_BOOKS = ("sr5", "sra")


class Book(Schema):
    code: Name
    name: Name
    entries: tuple[Entry, ...] = ()
    metatypes: tuple[Metatype, ...] = ()
    critters: tuple[Critter, ...] = ()
    grades: tuple[Grade, ...] = ()
    french: dict[str, dict[str, str]] = {}
    """The core book has the `FrenchNames` of all the books that came with it."""


def pack_of(book: Book, system: System) -> Pack:
    entries, metatypes = book.entries, book.metatypes
    if system.key == "sra":
        entries, metatypes = tuple(map(borrowed, entries)), tuple(map(in_sra_terms, metatypes))
    return Pack(
        with_preparations(entries),
        metatypes={each.key: each for each in metatypes},
        french=book.french,
        grades={each.key: _graded_for(each, system) for each in book.grades},
        critters=book.critters,
    )


def in_sra_terms(metatype: Metatype) -> Metatype:
    return borrowed_metatype(metatype, SYSTEMS["sr5"].content.library.metatypes.get(metatype.parent))


def _graded_for(grade: Grade, system: System) -> Grade:
    return grade.model_copy(update={"effects": borrowed_effects(grade.effects)}) if system.key == "sra" else grade


def library_with(books: Iterable[Book], system: System) -> Library:
    """The system's library, with all of these books ticked."""
    core = system.content.library
    if system.key not in SYSTEMS_WITH_BOOKS:
        return core
    return Library((*core.stock_packs, *(pack_of(book, system) for book in books)))
