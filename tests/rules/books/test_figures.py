"""Ratings, prices, availability and capacity, from every form of expression."""

from decimal import Decimal
from xml.etree import ElementTree

import pytest

from rules.engine.base.errors import RuleError
from rules.engine.base.schema import read_schema
from rules.engine.character.build import Build
from rules.engine.character.nesting import placed
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.files.books.kinds.figures import read_figures
from rules.files.books.reading import Draft
from rules.files.books.source.records import Record
from rules.files.chummer.save.node import Node


def entry_of(kind="gear", **tags):
    text = "".join(f"<{tag}>{value}</{tag}>" for tag, value in tags.items())
    record = Record("gear/gears", Node(ElementTree.fromstring(f"<gear>{text}</gear>")), kind, "gear.x", None)
    draft = Draft(record, {"kind": kind, "name": "Thing"})
    read_figures(draft)
    return read_schema(Entry, draft.fields)


def inside(host, part, rating=0):
    build = placed(Build("sr5", "human"), "host", Possession(entry=host))
    return placed(build, "part", Possession(entry=part, host="host", rating=rating)).possessions


@pytest.mark.parametrize(
    ("tags", "figures"),
    [
        ({"rating": 3, "cost": "(Rating * 10) + 5"}, {"nuyen": (15, 25, 35)}),
        ({"rating": 2, "cost": "FixedValues(7,Rating * 9)"}, {"nuyen": (7, 18)}),
        ({"cost": "Variable(20-900)"}, {"nuyen": (20,), "open_price": True}),
        ({"cost": "100 div 8", "costfor": 10}, {"nuyen": (Decimal("12.5"),), "pack": 10}),
        ({"rating": 2, "cost": "10 + 5*number(Rating >= 2)"}, {"nuyen": (10, 15)}),
        ({"rating": 4, "minrating": 3, "cost": "(Rating - MinRating + 1) * 5"}, {"nuyen": (5, 10), "min_rating": 3}),
        ({"rating": 1000}, {"max_rating": 30}),
        ({"rating": 3, "avail": "(Rating * 1.5)R"}, {"availability": (2, 3, 5), "legality": "R"}),
        ({"rating": 2, "avail": "FixedValues(4R,RatingF)"}, {"availability": (4, 2), "legality": "F"}),
        ({"rating": 3, "minrating": 2, "avail": "+Rating"}, {"availability": (2, 3), "adds_availability": True}),
        ({"capacity": "8/[6]"}, {"capacity": (8,), "takes": (6,)}),
        ({"capacity": "[*]"}, {"capacity": (), "takes": (0,)}),
        ({"rating": 2, "capacity": "[-Rating]"}, {"takes": (-1, -2)}),
        ({"rating": 2, "capacity": "FixedValues([1],[3])"}, {"takes": (1, 3)}),
    ],
)
def test_a_figure_is_worked_out_for_each_rating(tags, figures):
    entry = entry_of(**tags)
    assert {name: getattr(entry, name) for name in figures} == figures


@pytest.mark.parametrize("cost", ["Moon Cost * 2", "__import__('os')", "9" * 400])
def test_an_unreadable_formula_is_refused(cost):
    with pytest.raises(RuleError, match="not a formula"):
        entry_of(cost=cost)


def test_a_part_goes_by_its_host():
    van = Entry(kind="vehicle", name="Van", nuyen=9000, stats={"body": "0", "handling": "4/3"}, capacity=5)
    assert inside(van, entry_of(cost="Vehicle Cost * 0.25"))["part"].nuyen == 2250
    assert inside(van, entry_of(cost="Body * 100"))["part"].nuyen == 50
    assert inside(van, entry_of(capacity="[-(Capacity * 0.5 + 0.5*(Capacity mod 2))]"))["part"].takes == -3
    upgrade = entry_of(rating=9, minrating="Handling + 1", cost="(Rating - MinRating + 1) * 10")
    part = inside(van, upgrade, rating=6)["part"]
    assert (part.ratings, part.nuyen) == (range(5, 10), 20)


def test_an_implant_goes_by_its_contents():
    gland = entry_of("implant", cost="2000 + (99 * Gear Cost)", avail="12R or Gear")
    host = inside(gland, entry_of(cost=10, avail=14))["host"]
    assert (Possession(entry=gland).nuyen, host.nuyen, host.availability) == (2000, 2990, 14)


def test_price_of_host_still_loads():
    part = read_schema(Entry, {"kind": "accessory", "name": "Sight", "price_of_host": True})
    assert inside(Entry(kind="weapon", name="Gun", nuyen=700), part)["part"].nuyen == 700
