"""The figures of the karma method and of books, in a table's own metatype."""

import pytest

from tests.cast import Cast, fresh
from tests.characters.books.shelf import host, now, tick
from tests.characters.helpers import edit
from tests.rules.books.made_up import books_of
from tests.rules.books.test_metatypes import FILES

pytestmark = pytest.mark.django_db


@pytest.fixture
def cast():
    return Cast("sr5", "adept")


def test_a_new_variant_has_a_price_by_each_method(cast):
    edit(cast.gm, cast.table, "metatype", {"name": "Imp", "parent": "elf", "karma": 65, "karma-e": 3})
    draft = cast.owner.runner(table=cast.table, system="sr5")
    cast.owner.do("set_metatype", draft, key="imp")
    assert fresh(draft).pricing.karma_left == 25 - 3
    cast.owner.do("set_choice", draft, key="method", method="karma")
    assert (fresh(draft).pricing.karma_left, now(cast.table).rules.metatypes["imp"].parent) == (800 - 65, "elf")


def test_a_books_metatype_can_lose_a_free_quality(cast):
    host(*books_of(**FILES).books)
    tick(cast.gm, cast.table, "TB")
    edit(cast.gm, cast.table, "metatype", {"gift-0": ""}, key="crag")
    crag = now(cast.table).rules.metatypes["crag"]
    assert (crag.includes, crag.parent, crag.figures["karma-b"]) == ((), "troll", -4)
