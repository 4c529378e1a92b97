"""Small files in Chummer's format, written for these tests."""

from rules.engine.system import ruleset_of
from rules.files.books.book import library_with
from rules.files.books.loading import read_books
from rules.files.books.source.folder import NEEDED, open_uploads
from rules.systems import SYSTEMS

BOOKS = {"TB": "Test Book", "OB": "Other Book", "SR5": "Core Book"}


def data_files(**lists):
    """`armor="<armors>…</armors>"` gives `armor.xml`. They come with a `books.xml`, and the other files empty."""
    books = "".join(f"<book><name>{name}</name><code>{code}</code></book>" for code, name in BOOKS.items())
    files = dict.fromkeys(NEEDED, "") | {"books": f"<books>{books}</books>"} | lists
    return {f"{name}.xml": f"<chummer>{text}</chummer>".encode() for name, text in files.items()}


def books_of(**lists):
    return read_books(open_uploads(data_files(**lists)))


def rules_with(system="sr5", **lists):
    return ruleset_of(SYSTEMS[system], library=library_with(books_of(**lists).books, SYSTEMS[system]))
