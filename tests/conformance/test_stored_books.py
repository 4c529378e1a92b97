"""Chummer's books through the database, and what runners take from them through files."""

import json
from io import BytesIO

import pytest

from characters.models import StoredBook
from characters.operations.table.book_plans import load_books
from characters.storage.books.reading import read_uploads
from rules.engine.base import limits
from rules.engine.character.build import Build
from rules.engine.content.possessions import Possession
from rules.files.character.loaded import LoadedCharacter
from rules.files.character.reading import read_character
from rules.files.character.writing import write_character
from rules.systems import SYSTEMS
from tests.cast import Cast
from tests.characters.books.shelf import now
from tests.conformance.books import book_rules, loaded_books
from tests.conformance.chummer_data import chummer_folder
from tests.transfers.files import exported, imported

pytestmark = pytest.mark.conformance


def stored_books():
    loaded = loaded_books()
    return [StoredBook.of(book, loaded.reports.get(book.code)) for book in loaded.books]


def without_books(system, build):
    written = write_character(LoadedCharacter(SYSTEMS[system], build, book_rules(system), ""))
    return read_character(json.loads(json.dumps(written)))


@pytest.mark.slow
def test_another_process_reads_the_very_same_books_which_fit_the_quota_twice(db):
    folder = chummer_folder()
    paths = [*folder.glob("data/*.xml"), *folder.glob("lang/*.xml")]
    books = read_uploads((path.name, BytesIO(path.read_bytes())) for path in paths).books
    assert {book.code: book.digest for book in books} == {book.code: book.digest for book in stored_books()}
    assert 2 * sum(book.size for book in books) < limits.BOOK_BYTES
    assert 1.5 * sum(book.entry_count for book in books) < limits.BOOK_ENTRIES


@pytest.mark.slow
@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_storing_exporting_and_importing_change_no_book(db, system):
    cast, expected = Cast(system, "street-samurai"), book_rules(system).library
    load_books(cast.gm.actor, cast.table.pk, stored_books())
    assert now(cast.table).library.stock_packs == expected.stock_packs
    copy = imported(cast.outsider, exported(cast.gm, cast.table))
    assert {row.book.content for row in copy.shelved.all()} == {book.content for book in stored_books()}


@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_every_entry_imports_where_there_are_no_books(system):
    library = book_rules(system).library
    entries = [entry for entry in library.offered() if entry.id not in library.core.entries and not entry.kit]
    for start in range(0, len(entries), 500):
        owned = {entry.id: Possession(entry=entry, rating=entry.lowest_rating) for entry in entries[start:][:500]}
        back = without_books(system, Build(system, "human", possessions=owned)).build.possessions
        assert [key for key, item in owned.items() if back[key].entry != item.entry] == []


@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_every_metatype_imports_where_there_are_no_books(system):
    metatypes = [each for each in book_rules(system).metatypes.values() if each.book]
    assert len(metatypes) > 20
    for metatype in metatypes:
        back = without_books(system, Build(system, metatype.key))
        assert back.rules.metatypes[back.build.metatype].stored() == metatype.stored()


def test_every_grade_imports_where_there_are_no_books():
    library = book_rules().library
    grades = [grade for grade in library.grades.values() if grade.book]
    owned = {}
    for grade in grades:
        entry = next(entry for entry in library.offered() if grade.is_made_for(entry))
        owned[grade.key] = Possession(entry=entry, rating=entry.lowest_rating, grade=grade)
    back = without_books("sr5", Build("sr5", "human", possessions=owned)).build.possessions
    assert [item.grade for item in back.values()] == grades != []
