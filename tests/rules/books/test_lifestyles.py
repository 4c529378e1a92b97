"""Lifestyles built from options."""

from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest

from rules.engine.building.exchanges import quote_for
from rules.engine.catalogue.corrections import corrected_build
from rules.engine.character.nesting import placed
from rules.engine.content.definitions import Metatype
from rules.engine.content.entries import Effect, Included
from rules.engine.content.library import Pack
from rules.engine.content.possessions import Possession
from rules.sr5_sra.building.lifestyles import homes_of
from tests.rules.books.made_up import rules_with
from tests.rules.books.owning import faults, owner, record
from tests.rules.helpers import SR5, budget, findings, own, rebuilt, stock

pytestmark = pytest.mark.rule("SR5-LIFE-2")


def option(name, category, **tags):
    return record("quality", name, category=category, **tags)


def quality(name, bonus):
    return record("quality", name, karma=1, bonus=bonus)


OPTIONS = (
    option("Sauna", "Entertainment - Asset", cost=400, lp=2, allowed="Medium, High"),
    option("Valet", "Entertainment - Service", cost=100, lp=1),
    option("News feed", "Contracts", cost="600 div 12"),
    option("Leaky roof", "Negative", cost=-300, lp=-1, comfortsmaximum=-1),
    option("Steam leak", "Negative", required="<oneof><lifestylequality>Sauna</lifestylequality></oneof>"),
    option("Refit", "Positive", comforts=1, comfortsminimum=1),
    option("Damp", "Negative", comforts=-1),
    option("Mooring", "Positive", required="<lifestyle>Barge</lifestyle>"),
)
LIFESTYLES = (
    "<lifestyles><lifestyle><name>Barge</name><cost>900</cost><dice>2</dice><multiplier>50</multiplier><lp>1</lp>"
    "<source>TB</source></lifestyle></lifestyles>"
    "<comforts><comfort><name>Barge</name><minimum>1</minimum><limit>2</limit></comfort></comforts>"
    f"<qualities>{''.join(OPTIONS)}</qualities>"
)
QUALITIES = (
    quality("Big eater", "<lifestylecost>150</lifestylecost>"),
    quality("Heir", "<trustfund>2</trustfund>"),
    quality("Local", '<lifestylecost lifestyle="Low" condition="once">-50</lifestylecost>'),
)


@cache
def rules(system="sr5"):
    return rules_with(system, lifestyles=LIFESTYLES, qualities=f"<qualities>{''.join(QUALITIES)}</qualities>")


def home(name, *options, quantity=1, **tenancy):
    parts = [stock("lifestyle", each) if isinstance(each, str) else each for each in options]
    return stock("lifestyle", name, parts=parts, quantity=quantity, tenancy=tenancy)


@pytest.mark.parametrize("system", ["sr5", "sra"])
@pytest.mark.parametrize(
    ("things", "price"),
    [
        ([home("Low", "Extra Secure", "Dangerous Area", "Special Work Area")], 2920),
        ([home("Low", "Sauna", "Cramped")], 2160),
        ([home("Middle", "Sauna")], 5000),
        ([home("Middle", stock("lifestyle", "Sauna", tenancy={"in_nuyen": True}))], 5400),
        ([home("Street", area=1, security=1)], 100),
        ([home("Low", area=1, comforts=1)], 2400),
        ([home("Low", roommates=3, split=True)], 650),
        ([home("Street", "Leaky roof", "Valet")], 100),
        ([home("Low", "Valet", "News feed", share=50)], 1100),
        ([home("Low", "Valet", trust_fund=True)], 100),
        ([home("Barge", "News feed", period="week", quantity=3)], 665),
        ([home("Low", "Cramped"), home("Barge")], 2700),
        ([home("Low", "Valet"), stock("quality", "Big eater"), stock("quality", "Dependent (Nuisance)")], 5600),
        ([home("Low"), home("Low"), home("Barge"), stock("quality", "Local")], 3900),
    ],
)
def test_the_price_of_a_lifestyle(system, things, price):
    built = owner(rules(system), *things, system=system)
    assert budget(built, "nuyen").spent.amount == price
    assert sum(each.breakdown.amount for each in homes_of(built).values()) == price


@pytest.mark.parametrize(
    ("things", "causes"),
    [
        ([home("Barge", "Sauna")], ["Barge: has 1 lifestyle points, and uses 2"]),
        ([home("Barge", "Sauna", roommates=1)], []),
        ([home("Barge", "Leaky roof", comforts=1)], ["Barge: Comforts is past its limit"]),
        ([home("Low", "Cramped", "Cramped")], ["Cramped: only one can be taken"]),
        ([home("Low", "Mooring"), home("Barge", "Mooring")], ["Mooring: does not fit in Low"]),
        ([home("Low", "Steam leak")], ["Steam leak: needs one of these on Low: Sauna"]),
        ([home("Low", "Steam leak", "Sauna")], []),
        ([home("High", trust_fund=True), stock("quality", "Heir")], ["High: no trust fund pays for this lifestyle"]),
        ([home("Low", trust_fund=True), stock("quality", "Heir")], []),
    ],
)
def test_what_is_wrong_with_a_lifestyle(things, causes):
    assert faults(owner(rules(), *things)) == causes


@pytest.mark.parametrize(
    ("terms", "codes"),
    [({"share": 50}, ["share"]), ({"period": "day"}, ["short"]), ({"period": "week", "quantity": 5}, [])],
)
def test_paying_less_than_a_month_s_rent_needs_consent(terms, codes):
    assert [each.code for each in findings(owner(rules(), home("High", **terms)), "consent")] == codes


def test_an_option_bought_in_play_is_paid_for_each_month():
    built = owner(rules(), home("Low", quantity=2), stage="play", metatype="troll")
    sauna = Possession(entry=rules().library.named("Sauna")[0], host="p1")
    assert quote_for(SR5.advancement, built, placed(built.build, "new", sauna)).nuyen.amount == 400 * 2 * 2


def test_a_lifestyle_from_before_options_keeps_its_price():
    stats = {"starting_dice": "3", "starting_factor": "60"}
    low = own("lifestyle", "Low", id="lifestyle.low", category="Lifestyles", nuyen=2000, stats=stats)
    effects = [{"target": "lifestyle_percent", "value": 20}]
    secure = own("lifestyle", "Extra Secure", id="lifestyle.extra-secure", effects=effects)
    built = owner(rules(), low, secure, stock("quality", "Dependent (Nuisance)"), metatype="troll")
    built = rebuilt(built, corrected_build(SR5, built.build, built.rules))
    assert built.build.possessions["p1"].entry.stats["area"] == "2-3"
    assert budget(built, "nuyen").spent.amount == 2000 * Decimal("2.3")


@pytest.mark.parametrize(
    ("name", "bought", "level", "excess"),
    [("Refit", 1, 3, 0), ("Refit", 2, 4, 1), ("Damp", 2, 2, 0), ("Damp", 3, 3, 1)],
)
def test_an_option_moves_a_level_and_one_that_raises_the_minimum_moves_the_limit_too(name, bought, level, excess):
    built = owner(rules(), home("Barge", name, comforts=bought))
    assert list(homes_of(built)["p1"].levels()) == [("comforts", level, excess)]


@pytest.mark.parametrize("name", ["Sprig", "Werefox (Sprig)"])
def test_a_metatypes_surcharge_covers_that_of_its_quality_whatever_its_name(name):
    small = Included(kind="quality", name="Small", effects=[Effect(target="lifestyle_percent", value=10)])
    effects = [Effect(target="lifestyle_percent", value=20)]
    sprig = Metatype(key="sprig", name=name, book="TB", bounds={}, effects=effects, includes=[small])
    built = owner(rules(), home("Low"))
    table = replace(built.rules, library=built.rules.library.with_own(Pack(metatypes={"sprig": sprig})))
    assert budget(SR5.sheet(replace(built.build, metatype="sprig"), table), "nuyen").spent.value == 2_400
