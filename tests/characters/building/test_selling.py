import pytest

from tests.cast import fresh
from tests.characters.helpers import add, held, last_event

pytestmark = pytest.mark.rule("SR5-ADV-2")

KATANA, JACKET, ROUNDS, QUALITY = "p17", "p18", "p11", "p5"


def proceeds(cast, key, **terms):
    before = fresh(cast.runner).nuyen
    cast.owner.do("sell", cast.runner, key=key, **terms)
    return fresh(cast.runner).nuyen - before


def undo(cast):
    cast.owner.do("undo", cast.table, event=last_event(cast.table))


def test_worked_example_38_and_its_undo(sr5):
    fence = add(sr5.gm, sr5.runner, "", kind="contact", name="Fence", connection=1, loyalty=3, gift="on")
    before = fresh(sr5.runner).build
    for terms, paid in (({"to": fence}, 150), ({"net-hits": 2}, 350), ({"net-hits": -5}, 0)):
        assert f"Sell for {paid} ¥" in sr5.owner.read("sale_form", sr5.runner, key=KATANA, **terms)
        assert proceeds(sr5, KATANA, **terms) == paid
        assert KATANA not in held(sr5.runner)
        assert "Katana" not in sr5.owner.read("sheet", sr5.runner).partition("Sold")[0]
        undo(sr5)
        assert fresh(sr5.runner).build == before


def test_parts_are_sold_with_their_host(sr5):
    before = held(sr5.runner)
    assert proceeds(sr5, JACKET) == (1000 + 1000) / 4
    assert before.keys() - held(sr5.runner).keys() == {JACKET, f"{JACKET}-1"}
    undo(sr5)
    assert held(sr5.runner) == before


def test_some_of_a_stack_is_sold_at_the_price_of_each(sr5):
    assert proceeds(sr5, ROUNDS, count=30) == 15
    assert held(sr5.runner)[ROUNDS].quantity == 180


def test_a_repeated_request_sells_once(sr5):
    assert [proceeds(sr5, ROUNDS, count=30, action_key="a" * 32) for _ in range(2)] == [15, 0]


def test_a_sale_that_cannot_be_made_changes_nothing(sr5):
    before = fresh(sr5.runner).build
    for terms, field in (
        ({"key": QUALITY}, ""),
        ({"key": "gone"}, ""),
        ({"key": ROUNDS, "count": 211}, "count"),
        ({"key": KATANA, "count": 2}, "count"),
        ({"key": KATANA, "to": JACKET}, "to"),
        ({"key": KATANA, "net-hits": 16}, "net-hits"),
    ):
        assert list(sr5.owner.refused("sell", sr5.runner, **terms)) == [field]
    assert fresh(sr5.runner).build == before


def test_a_draft_sells_nothing(solo, blank):
    assert "cannot be sold" in solo.refused("sell", blank, key=add(solo, blank, "weapon.katana"))[""]


def test_a_sale_stands_once_its_money_is_spent(sr5):
    proceeds(sr5, KATANA)
    sale = last_event(sr5.table)
    sr5.owner.do("ledger", sr5.runner, nuyen=fresh(sr5.runner).nuyen, reason="Rent", income="off")
    assert "Rent" in sr5.owner.refused("undo", sr5.table, event=sale)[""]
