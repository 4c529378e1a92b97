"""The books' implants, gear and lifestyles."""

from decimal import Decimal

import pytest

from rules.engine.character.fitting import fits
from rules.sr5_sra.building.lifestyles import homes_of
from rules.sr5_sra.sheet.ware import limb_total, limbs_of
from tests.conformance.books import book_rules
from tests.rules.books.owning import faults, owner
from tests.rules.helpers import budget, findings, implant, stock

pytestmark = pytest.mark.conformance
KINDS = ("implant", "gear", "electronics", "program", "drug", "focus", "lifestyle")


def test_example_8_a_gnome_s_lifestyle():
    options = [stock("lifestyle", name) for name in ("Gym", "Cramped", "Datahost Subscription")]
    built = owner(book_rules(), stock("lifestyle", "Low", parts=options, tenancy={"roommates": 1}), metatype="gnome")
    assert (homes_of(built)["p1"].price, faults(built)) == (Decimal("2982.40"), [])


@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_a_cerebellum_booster(system):
    built = owner(book_rules(system), implant("Cerebellum Booster", 1, grade="alpha"), system=system)
    toll = built.figures["essence" if system == "sr5" else "capacity"].total.terms[-1].value
    assert (built.attributes["INT"].value - built.attributes["INT"].natural, toll) == (1, Decimal("-0.16"))
    assert budget(built, "nuyen").spent.amount == 60_000


def test_every_part_has_something_to_go_in():
    offered = book_rules().library.offered()
    hosts = [entry for entry in offered if entry.kind in (*KINDS, "armour", "armour-mod", "accessory")]
    parts = (entry for entry in offered if entry.kind in KINDS and entry.needs_host)
    assert [part.name for part in parts if not any(fits(part, host) for host in hosts)] == []


def test_a_centaur_body_is_four_legs_that_are_each_built_up_apart():
    built = owner(book_rules(), implant("Liminal Body, Centaur", 0, implant("Customized agility", 5)))
    assert [limb_total(built, key, "AGI").value for key in limbs_of(built)] == [5, 3, 3, 3]
    assert (built.bonuses.total("physical_boxes"), budget(built, "nuyen").spent.amount) == (4, 90_000)


def test_no_suite_is_at_odds_with_itself():
    suites = [entry for entry in book_rules().library.offered("implant") if entry.category == "Cybersuite"]
    found = (each for suite in suites for each in findings(owner(book_rules(), implant(suite.name))))
    assert len(suites) > 20
    assert [str(each.message) for each in found if each.code in ("limbs", "joint", "capacity", "exclusion")] == []


def test_core_parts_and_those_of_the_books_fit_each_other_s_limbs():
    modular = implant("Obvious Full Arm, Modular", 0, implant("Cyberarm slide"), implant("Customized agility", 5))
    leg = implant("Obvious full leg", 0, implant("Skates"))
    centaur = implant("Liminal Body, Centaur", 0, implant("Skates"))
    assert faults(owner(book_rules(), implant("Modular Connector, Shoulder", 0, modular), leg)) == []
    assert faults(owner(book_rules(), centaur)) == []
    arm = implant("Obvious full arm", 0, implant("Skates"))
    assert faults(owner(book_rules(), arm)) == ["Skates: does not fit in Obvious full arm"]
