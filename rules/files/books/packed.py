"""A book and its report as plain values, to be stored."""

import json
from hashlib import blake2b
from typing import Any

from pydantic import TypeAdapter

from rules.files.books.book import Book
from rules.files.books.report import BookReport

REPORT = TypeAdapter(BookReport)


def digest_of(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def packed(book: Book, report: BookReport | None = None) -> dict[str, Any]:
    """The same files always give the same digest."""
    content = book.model_dump_json(exclude_defaults=True)
    stored_report = REPORT.dump_python(report or BookReport(), mode="json", exclude_defaults=True)
    return {
        "digest": digest_of(content + json.dumps(stored_report, sort_keys=True)),
        "code": book.code,
        "name": book.name,
        "content": content,
        "size": len(content.encode()),
        "entry_count": len(book.entries),
        "stored_report": stored_report,
    }
