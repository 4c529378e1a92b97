"""The real books' qualities, conditions and martial arts."""

from dataclasses import replace

import pytest

from rules.engine.content.details.requirements import Fact, leaves_of, read_requires
from rules.engine.content.possessions import Possession
from tests.conformance.books import book_rules
from tests.rules.books.owning import owner
from tests.rules.helpers import budget, findings, implant, rebuilt, skill, spent, stock, system_of, talent

pytestmark = pytest.mark.conformance
BOTH = pytest.mark.parametrize("system", ["sr5", "sra"])


def runner(*possessions, system="sr5", **keys):
    owned = [stock("quality", each) if isinstance(each, str) else each for each in possessions]
    return owner(book_rules(system), *owned, system=system, **keys)


def barred(sheet, name):
    return str(system_of(sheet).creation.why_barred(sheet, sheet.rules.library.named(name)[0]))


@BOTH
def test_every_requirement_names_something_that_a_runner_can_have(system):
    library = book_rules(system).library
    known = {Fact.ENTRY: library.entries, Fact.METATYPE: library.metatypes, Fact.SKILL: library.skills}
    leaves = {leaf for e in library.entries.values() for leaf in leaves_of(read_requires((*e.requires, *e.karma_if)))}
    assert len(leaves) > 200
    assert {leaf.key for leaf in leaves if leaf.fact in known and leaf.key not in known[leaf.fact]} == set()


def test_the_talents_are_not_offered_as_qualities():
    names = {entry.name for entry in book_rules().library.offered("quality")}
    assert names.isdisjoint({"Adept", "Magician", "Mystic Adept", "Aspected Magician", "Technomancer"})
    assert "Aware" in names


def test_a_way_needs_an_adept_and_makes_the_mentor_free():
    adept = talent("adept", "B")
    assert barred(runner(), "The Beast's Way") == "needs one of the adept talent, the mystic adept talent"
    for owned in ((), ["Mentor Spirit"]):
        sheet = runner("The Beast's Way", stock("mentor", "Wolf", subject="Adept"), *owned, choices=adept)
        assert (spent(sheet), findings(sheet)) == (20, [])


def test_a_variant_counts_as_its_parent_and_what_it_is_given_can_be_suspended():
    assert barred(runner(metatype="satyr"), "Human-Looking") == ""
    sheet = runner(implant("Muscle toner", 1), metatype="wakyambi")
    assert "Celerity: does nothing beside Muscle toner 1" in [str(f.message) for f in findings(sheet, "note")]


def test_blindness_is_worth_less_to_one_who_sees_the_astral():
    assert (spent(runner("Blind")), spent(runner("Blind", choices=talent("magician", "A")))) == (-15, -5)


def test_a_dead_sin_comes_with_a_fake_one_and_its_licences():
    given = [str(item.label) for item in runner("Dead SIN").possessions.values()]
    assert given[:2] == ["Dead SIN", "Fake SIN 3"]
    assert len(given) == 6


def test_a_linguist_pays_half_the_points_for_a_language():
    skills = [skill("Language (Sperethiel)", 5), skill("Street knowledge (Gangs)", 2)]
    assert budget(runner("Linguist", skills=skills, attributes={"LOG": 4}), "knowledge").spent.value == 3 + 2


@BOTH
def test_a_style_with_three_techniques_costs_17_karma(system):
    known = [stock("technique", name) for name in ("Kick Attack", "Counterstrike", "Sweep")]
    sheet = runner(stock("martial-art", "Karate", parts=known), system=system)
    assert (spent(sheet) - spent(runner(system=system)), findings(sheet)) == (17, [])


@BOTH
def test_every_quality_can_be_owned_without_barring_itself(system):
    plain = runner(system=system)
    for entry in plain.rules.library.offered("quality"):
        item = Possession(entry=entry, rating=entry.max_rating, subject=next(iter(entry.subjects), ""))
        sheet = rebuilt(plain, replace(plain.build, possessions={"it": item}))
        own = [
            str(f.message)
            for f in findings(sheet)
            if "does not go with" in str(f.message) and "Human" not in str(f.message)
        ]
        assert own == [], entry.name


def test_in_sra_an_empathic_listener_is_told_how_to_roll_etiquette():
    (quality,) = runner("Empathic Listener", system="sra").build.owned("quality")
    assert [*map(str, quality.entry.by_hand)] == ["for Etiquette, pick Intuition in the options of the Influence roll"]
