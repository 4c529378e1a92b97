"""Each way to change a table's books, as a plan for `change_rules`."""

from collections.abc import Collection, Sequence

from characters.access import seat_at
from characters.models import Event, StoredBook, Table
from characters.models.book import shelves_of
from characters.operations.base import Actor, Operation
from characters.operations.table.books import book_change
from characters.operations.table.rule_changes import RuleChange, carry_out, change_rules, preview_of
from characters.storage.books.shelves import check_account_room
from characters.storage.versions import check_version
from rules.engine.base.fields import Answers
from rules.engine.character.build import Build
from rules.engine.character.metatypes import metatype_of


def ticking(table: Table, codes: Collection[str], read_at: str | None = None) -> RuleChange:
    """Ticks these of its books, and no other. The tick of one that is not loaded now waits for it."""
    if change := book_change(table, {code: code in codes for code in table.books.unticked}, {}):
        check_version(table.ticks, read_at)
    return RuleChange(table.house_rules, books=change)


def removing(table: Table, code: str = "") -> RuleChange:
    """One of the table's own books, or all of them."""
    own = [book.code for book in shelves_of(table.pk)[1].values() if code in ("", book.code) and not book.is_remnant]
    return RuleChange(table.house_rules, books=book_change(table, {}, dict.fromkeys(own)))


def load_books(actor: Actor, table_id: int, books: Sequence[StoredBook]) -> Event | None:
    """Each takes the place of any with its code. None of them is ticked by this."""

    def plan(table: Table) -> RuleChange:
        check_account_room(actor.user, books)
        return RuleChange(table.house_rules, books=book_change(table, {}, {book.code: book for book in books}))

    # The books are parsed and the sheets worked out now, so that neither is done under the lock.
    table = seat_at(actor.user, table_id, gm=True).table
    preview_of(table, plan(table))
    return change_rules(actor, table_id, plan)


def take_books(actor: Actor, table_id: int, source_id: int) -> Event | None:
    """Loads those that were loaded for another table of the actor's."""
    books = shelves_of(seat_at(actor.user, source_id).table_id)[1].values()
    return load_books(actor, table_id, [book for book in books if not book.is_remnant])


def tick_for_soloist(operation: Operation, build: Build, house_rules: Answers | None = None) -> None:
    """Ticks the books that a build uses, and sets `house_rules`, if the table is its own. A campaign's are its GM's."""
    table, library = operation.table, operation.table.library
    entries = (item.entry for item in build.possessions.values() if not item.entry.hidden)
    used = {metatype_of(build, table.rules).book, *(entry.book for entry in entries if entry.is_stock)}
    used |= {item.grade.book for item in build.possessions.values() if item.grade}
    codes = used & library.unticked.keys()
    changes = table.rules.updated(house_rules).house_rules.changes if house_rules else table.house_rules
    if table.is_solo and (codes or changes != table.house_rules):
        books = book_change(table, dict.fromkeys(codes, True), {}) if codes else None
        carry_out(operation, RuleChange(changes, books=books))
