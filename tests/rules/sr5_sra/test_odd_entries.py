"""A table's own entries that are valid, but that no book has the like of."""

from dataclasses import replace

import pytest

from rules.engine.building.exchanges import quote_for
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.sr5_sra.sheet.ware import limbs_of
from tests.rules.books.armed import faults, figures
from tests.rules.helpers import (
    budget,
    own,
    prepared,
    pricing,
    sheet,
    skill,
    sr5_sheet,
    stock,
    system_of,
    talent,
    terms,
)

both = pytest.mark.parametrize("system", ["sr5", "sra"])


def quality(target, value, **keys):
    effect = {"target": target, "value": value, "per_rating": True}
    return own("quality", rating=3, max_rating=3, effects=[effect], **keys)


@both
def test_knowledge_points_stop_at_none(system):
    built = sheet(None, [skill("Knowledge (Law)", 2)], [quality("knowledge_points", -20)], system=system)
    assert budget(built, "knowledge").size == 0
    assert dict(terms(budget(built, "karma").spent))["Knowledge"] == 3
    assert "next 3 karma" in {str(price).partition(" · ")[2] for price in pricing(built).prices.values()}


@pytest.mark.parametrize(("system", "target"), [("sr5", "point_percent:active"), ("sra", "rank_percent:active")])
def test_a_discount_stops_at_free(system, target):
    plain, built = (sheet(None, {"Perception": n}, [quality(target, -50)], system=system) for n in (0, 3))
    assert [each.left for each in pricing(built).budgets.values()] == [
        each.left for each in pricing(plain).budgets.values()
    ]


@both
def test_a_skill_keeps_its_attribute_if_a_subject_names_none(system):
    effect = {"target": "roll_with:*", "value": 1, "only_on": "skill:perception"}
    odd = own("quality", subject="text", effects=[effect]) | {"subject": "My nose"}
    plain, built = (sheet(None, {"Perception": 2}, things, system=system) for things in ([], [odd]))
    assert prepared(built, "skill:perception").pool == prepared(plain, "skill:perception").pool


def test_a_tradition_can_be_taken_for_something_other_than_an_attribute():
    tradition = own("tradition", subject="choice", subjects=["Fire", "Ice"]) | {"subject": "Ice"}
    built = sr5_sheet({"WIL": 3, "LOG": 4}, (), [tradition], choices=talent("magician", "A"))
    assert prepared(built, "test:resist-drain").pool.value == 7


def test_a_vehicle_with_no_body_written_is_not_slowed_by_its_armour():
    built = sr5_sheet(None, (), [own("vehicle", "Van", stats={"handling": "4", "armour": "12"})])
    assert figures(built, "Van")["handling"] == "4"


def test_karma_for_anything_else_is_not_called_bonding():
    built = sr5_sheet(None, (), [own("program", karma=8)])
    assert terms(budget(built, "karma").spent) == [("Other", 8)]


@both
def test_a_style_bought_with_several_techniques_at_once_comes_with_one(system):
    built = sheet(system=system, stage="play")
    things = {"style": Possession(entry=Entry(kind="martial-art", name="Style", karma=7))}
    things |= {name: Possession(entry=Entry(kind="technique", name=name, karma=5), host="style") for name in "cab"}
    assert quote_for(system_of(built).advancement, built, replace(built.build, possessions=things)).karma.value == 17


def test_a_formula_for_the_price_does_not_bound_a_hand_made_rating():
    scope = own("accessory", "Scope", 3, fits=["weapon"], formulas={"nuyen": "host_price"})
    assert faults(sr5_sheet(None, (), [stock("weapon", "AK-97", parts=[scope])])) == []


@pytest.mark.parametrize(("system", "toll", "whole"), [("sr5", "essence", 6), ("sra", "capacity", 1)])
def test_ware_in_a_drone_is_no_part_of_its_owner(system, toll, whole):
    hand = own("implant", "Hand", essence=1, fits=["vehicle-mod"], stats={"limb": "hand"})
    arm = own("vehicle-mod", "Arm", fits=["vehicle"]) | {"parts": [hand]}
    pure = own("quality", requires=["essence:>=6", "!ware:standard>=0.01"])
    built = sheet(None, (), [stock("vehicle", "Dodge Scoot", parts=[arm]), pure], system=system)
    assert (built.figures[toll].total.amount, list(limbs_of(built)), faults(built)) == (whole, [], [])
