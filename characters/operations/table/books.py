"""A change to a table's ticks or its own books: how it is planned, stored and logged."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from characters.building.rule_preview import some_of
from characters.models import StoredBook, Table
from characters.models.book import Books, in_force, shelves_of
from characters.models.book_packs import library_of
from characters.storage.books.shelves import Wanted, check_size, shelf_after, shelve
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, dotted, msg, plural
from rules.engine.content.library import Library

_NAMED = 6


@dataclass(frozen=True, slots=True)
class BookChange:
    ticks: Mapping[str, bool]
    """By code, those that change."""
    digests: Mapping[str, tuple[str, str]]
    """By code, the table's own books that change, before and after. A digest is empty for none."""
    own: Books
    """All of its own, after the change."""
    library: Library
    """After the change, without the table's own pack."""
    described: list[Label]

    def __bool__(self) -> bool:
        return bool(self.ticks or self.digests)

    @property
    def data(self) -> dict[str, Any]:
        return {"ticks": dict(self.ticks), "books": dict(sorted(self.digests.items()))}

    @property
    def summary(self) -> Label:
        first, *rest = self.described
        for label in rest:
            first = dotted(first, label)
        return msg("Books: %(changes)s", changes=first)


def _ticked_after(table: Table, ticks: Mapping[str, bool]) -> list[str]:
    return sorted(code for code in {*table.ticks, *ticks} if ticks.get(code, True))


def book_change(table: Table, ticks: Mapping[str, bool], wanted: Wanted) -> BookChange:
    if not table.has_books:
        raise RuleError(msg("%(system)s has no books to load.", system=table.system.name))
    servers, held = shelves_of(table.pk)
    ticks = {code: is_on for code, is_on in sorted(ticks.items()) if is_on != (code in table.ticks)}
    wanted = {code: book for code, book in wanted.items() if book != held.get(code)}
    own = shelf_after(held, wanted, servers) if wanted else held
    if any(wanted.values()):
        check_size(own.values())
    library = library_of(table.system, in_force(servers, own)).ticking(_ticked_after(table, ticks))
    digests = {code: (_digest(held.get(code)), _digest(book)) for code, book in wanted.items()}
    return BookChange(ticks, digests, own, library, _described(servers | held | own, ticks, digests))


def _digest(book: StoredBook | None) -> str:
    return book.digest if book else ""


def _described(books: Books, ticks: Mapping[str, bool], digests: Mapping[str, tuple[str, str]]) -> list[Label]:
    def named(codes: Collection[str]) -> Label:
        if len(codes) > _NAMED:
            return plural("%(count)s book", "%(count)s books", len(codes))
        return some_of(sorted(books[code].name if code in books else code for code in codes), _NAMED)

    loaded = [code for code, (before, after) in digests.items() if after and not before]
    replaced = [code for code, (before, after) in digests.items() if after and before]
    removed = [code for code, (_, after) in digests.items() if not after]
    on, off = ([code for code in ticks if ticks[code] is state] for state in (True, False))
    lines = (
        (loaded, msg("Loads %(books)s", books=named(loaded))),
        (replaced, msg("Reloads %(books)s", books=named(replaced))),
        (removed, msg("Removes %(name)s", name=named(removed))),
        (on, msg("Ticks %(books)s", books=named(on))),
        (off, msg("Unticks %(books)s", books=named(off))),
    )
    return [line for codes, line in lines if codes]


def reversal_of(table: Table, data: Mapping[str, Any]) -> BookChange | None:
    """Of an event's data. None if what it changed has changed again since."""
    ticks, digests, held = data["ticks"], data["books"], shelves_of(table.pk)[1]
    if any(is_on != (code in table.ticks) for code, is_on in ticks.items()):
        return None
    if any(after != _digest(held.get(code)) for code, (_, after) in digests.items()):
        return None
    kept = StoredBook.objects.filter(shelvings__table=table).defer("content").in_bulk()
    if any(before and before not in kept for before, _ in digests.values()):
        raise RuleError(msg("That cannot be undone: those books are no longer kept. Upload them again."))
    wanted = {code: kept.get(before) for code, (before, _) in digests.items()}
    return book_change(table, {code: not is_on for code, is_on in ticks.items()}, wanted)


def store(table: Table, change: BookChange) -> None:
    table.ticks = _ticked_after(table, change.ticks)
    table.save(update_fields=["ticks"])
    if change.digests:
        shelve(table, change.own)
