"""The host changes the books that every table has. There is no table to log it at."""

from collections.abc import Mapping

from django.db import transaction

from characters.models import Character, StoredBook, Table
from characters.models.book import in_force, shelves_of
from characters.models.book_packs import library_of
from characters.operations.base import write
from characters.storage.books.shelves import Wanted, check_size, note_server_books, shelf_after, shelve
from characters.storage.store import Runner, load_runners
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold, quoted
from rules.engine.base.text import msg
from rules.engine.character.build import PLAY
from rules.engine.character.ratings import former_minimums, held_at
from rules.engine.content.definitions import Metatype
from rules.files.books.book import SYSTEMS_WITH_BOOKS
from rules.files.books.remnants import REMNANT
from rules.systems import SYSTEMS


def server_books() -> list[StoredBook]:
    return [book for book in in_force(*shelves_of(None)) if not book.is_remnant]


def remove_server_book(code: str) -> StoredBook:
    if not (book := next((each for each in server_books() if fold(each.code) == fold(code)), None)):
        raise RuleError(msg("The server has no book with the code “%(code)s”.", code=quoted(code)))
    change_server_books({book.code: None})
    return book


def change_server_books(wanted: Wanted) -> None:
    moved = _metatypes_moved_by(wanted)
    with transaction.atomic():
        _lock_every_table()
        books = shelf_after(shelves_of(None)[0], wanted, {})
        if any(wanted.values()):
            check_size(books.values())
        in_play = Character.objects.filter(metatype__in=moved, stage=PLAY).select_related("table")
        sheets = [(runner, runner.sheet) for runner in load_runners(in_play)]
        shelve(None, books)
        note_server_books()
        for runner, before in sheets:
            runner.character.table.refresh_from_db()
            minimums = former_minimums(before, Runner(runner.character, runner.build).sheet)
            write(runner, held_at(runner.build, minimums))
    with transaction.atomic():  # Again, for a table that was being created meanwhile.
        _lock_every_table()
        note_server_books()


def _lock_every_table() -> None:
    list(Table.objects.select_for_update().order_by("pk").values_list("pk"))


def _metatypes_moved_by(wanted: Wanted) -> set[str]:
    """The keys of those whose bounds change. A rating in play never follows its minimum."""
    held = shelves_of(None)[0]
    if not any(book and (code in held or REMNANT in held) and book != held.get(code) for code, book in wanted.items()):
        return set()
    moved = set()
    for system in (SYSTEMS[key] for key in SYSTEMS_WITH_BOOKS):
        shelves = (held, shelf_after(held, wanted, {}))
        before, after = (library_of(system, in_force(books, {})).metatypes for books in shelves)
        moved |= _with_other_bounds(before, after)
    return moved


def _with_other_bounds(before: Mapping[str, Metatype], after: Mapping[str, Metatype]) -> set[str]:
    return {key for key in before.keys() & after.keys() if before[key].bounds != after[key].bounds}
