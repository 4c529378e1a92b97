"""Chummer's books, read once for all the tests of a process."""

from functools import cache

from rules.engine.system import ruleset_of
from rules.files.books.book import library_with
from rules.files.books.loading import read_books
from rules.files.books.source.folder import open_path
from rules.systems import SYSTEMS
from tests.conformance.chummer_data import chummer_folder


@cache
def loaded_books():
    return read_books(open_path(chummer_folder()))


@cache
def book_rules(system="sr5"):
    """A ruleset with every book ticked."""
    return ruleset_of(SYSTEMS[system], library=library_with(loaded_books().books, SYSTEMS[system]))
