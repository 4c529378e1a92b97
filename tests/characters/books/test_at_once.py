"""Books that several people change at the same moment."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from characters.models import StoredBook
from characters.operations.table.book_plans import removing
from characters.operations.table.rule_changes import change_rules
from rules.engine.base import limits
from tests.cast import Person
from tests.characters.books.shelf import COAT, host, load, made_up_book, now

pytestmark = pytest.mark.django_db(transaction=True)


def test_tables_and_the_host_load_and_drop_the_same_books(monkeypatch):
    monkeypatch.setattr(limits, "BOOK_BYTES", 2 * StoredBook.of(made_up_book()).size)
    tables = {gm: gm.runner(system="sr5").table for gm in map(Person, ("ann", "bob", "cyd"))}

    def work(gm):
        try:
            for nuyen in (100, 200, 300, 400) * 2:
                if gm:
                    change_rules(gm.actor, tables[gm].pk, removing)
                    load(gm, tables[gm], made_up_book(nuyen=nuyen))
                else:
                    host(made_up_book(nuyen=500 - nuyen))
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, [*tables, None]))
    assert [now(table).library.entries[COAT].nuyen for table in tables.values()] == [(400,)] * 3
    assert not StoredBook.objects.filter(shelvings=None).exists()
