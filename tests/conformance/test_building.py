"""The karma method and the metatypes of the books, on Chummer's data."""

import pytest

from rules.engine.catalogue.definition_checks import checked_metatype
from rules.systems import SYSTEMS
from tests.conformance.books import book_rules
from tests.rules.books.owning import owner
from tests.rules.helpers import TWO_SPECIALS, broken, budget, pricing, priorities, spent

pytestmark = pytest.mark.conformance


@pytest.mark.parametrize(("name", "points", "karma"), [("Gnome", 4, 7), ("Centaur", 3, 25)])
def test_example_9_a_metatype_at_priority_b(name, points, karma):
    built = owner(book_rules(), metatype=name, choices=priorities(metatype="B"))
    assert (budget(built, "special").size, spent(built), broken(built)) == (points, karma, [])


def test_example_10_a_dryad_magician_by_the_karma_method():
    built = owner(book_rules(), metatype="Dryad", choices={"method": "karma", "talent": "magician", "cash_karma": 50})
    assert (pricing(built).karma_left, pricing(built).nuyen_left, broken(built)) == (630, 100_000, [])


def test_an_oni_at_priority_c_gives_karma_back():
    assert spent(owner(book_rules(), metatype="Oni", choices=priorities(metatype="C"))) == -4


@pytest.mark.slow
@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_every_metatype_makes_a_legal_draft_and_can_be_edited(system):
    rules = book_rules(system)
    assert len(rules.metatypes) > 270
    for key, metatype in rules.metatypes.items():
        keys = {"choices": {"method": "karma"}} if system == "sr5" else {"attributes": TWO_SPECIALS}
        assert broken(owner(rules, system=system, metatype=key, **keys)) == [], key
        assert checked_metatype(SYSTEMS[system], rules, metatype).includes == metatype.includes


def test_a_nocturna_adept_by_the_karma_method_matches_hand_arithmetic():
    built = owner(
        book_rules(),
        metatype="Nocturna",
        choices={"method": "karma", "talent": "adept", "cash_karma": 40},
        attributes={"AGI": 6, "CHA": 3, "MAG": 4},
        skills=[{"name": "Blades", "rating": 4, "specializations": ["Swords"]}],
    )
    attributes, skills = 5 * (4 + 5 + 6) + 5 * 3 + 5 * (2 + 3 + 4), 2 * (1 + 2 + 3 + 4) + 7
    assert (pricing(built).karma_left, broken(built)) == (800 - 60 - 20 - attributes - skills - 40, [])
