from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from characters.models import StoredBook
from characters.operations.table.server_books import change_server_books, remove_server_book, server_books
from rules.files.books.loading import read_books
from rules.files.books.report import report_json, report_lines
from rules.files.books.source.folder import open_path
from rules.management.base import RulesCommand

Report = tuple[Any, Iterable[str]]
_PATH = "a Chummer5a folder, its data folder, or a zip of either"


class Command(RulesCommand):
    help = "Manages the books that every table of this server can tick: add PATH, list, remove CODE, check PATH."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("action", choices=["add", "list", "remove", "check"], help="check stores nothing")
        parser.add_argument("target", nargs="?", metavar="PATH|CODE", help=f"{_PATH}; or a code that list gives")

    def report(self, options: dict[str, Any]) -> Report:
        action, target = options["action"], options["target"]
        if action == "list" and target:
            raise CommandError("books list takes no argument.")
        if action != "list" and not target:
            raise CommandError(f"books {action} needs {'the code of a book' if action == 'remove' else _PATH}.")
        if action == "check":
            report = read_books(open_path(Path(target))).report
            return report_json(report), report_lines(report)
        try:
            return _add(Path(target)) if action == "add" else _remove(target) if action == "remove" else _list()
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {error}") from None


def _migrate() -> None:
    """A host may load the books before the server's first start."""
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        call_command("migrate", verbosity=0, interactive=False)
    elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is from an earlier version. Start the server once, to upgrade it.")


def _listed(book: StoredBook) -> dict[str, Any]:
    return {"code": book.code, "name": book.name, **report_json(book.report)}


def _add(path: Path) -> Report:
    files = open_path(path)
    loaded = read_books(files)
    books = {book.code: StoredBook.of(book, loaded.reports.get(book.code)) for book in loaded.books}
    _migrate()
    change_server_books(books)
    lines = [
        *report_lines(loaded.report),
        *([f"Not given: {', '.join(files.absent)}."] if files.absent else []),
        f"Books added: {len(books)}. Each GM ticks theirs on the table's Books page.",
    ]
    return report_json(loaded.report) | {"books": [_listed(book) for _, book in sorted(books.items())]}, lines


def _list() -> Report:
    _migrate()
    books = server_books()
    lines = [f"{book.code:<9} {book.report.loaded:>5}  {book.name}" for book in books]
    return [_listed(book) for book in books], lines or ["The server has no books. Load them with: books add PATH"]


def _remove(code: str) -> Report:
    _migrate()
    book = remove_server_book(code)
    return _listed(book), [f"Removed {book.name}. Runners keep what they have from it."]
