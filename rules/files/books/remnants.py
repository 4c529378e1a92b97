"""What stays of books that are removed or replaced: the definitions that a runner or its history may name."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from rules.engine.content.definitions import Definition
from rules.files.books.book import Book

REMNANT = "*"
"""The code of the book that holds them. Any other book overrides it."""

Stored = Mapping[str, Any]
"""A `Book` as JSON."""

_DEFINITIONS = [
    name
    for name, field in Book.model_fields.items()
    if any(isinstance(item, type) and issubclass(item, Definition) for item in get_args(field.annotation))
]


def remnant_of(leaving: Iterable[Stored], arriving: Iterable[Stored]) -> Book | None:
    """Retired copies of the definitions that would be lost. The earlier remnant is one of `leaving`."""
    lost: dict[tuple[str, str], Stored] = {}
    for book in leaving:
        lost |= {(name, row["key"]): row for name in _DEFINITIONS for row in book.get(name, ())}
    kept = {(name, row["key"]) for book in arriving for name in _DEFINITIONS for row in book.get(name, ())}
    rows: dict[str, list[Stored]] = {}
    for name, key in sorted(lost.keys() - kept):
        rows.setdefault(name, []).append({**lost[name, key], "retired": True})
    return Book.model_validate({"code": REMNANT, "name": REMNANT, **rows}) if rows else None
