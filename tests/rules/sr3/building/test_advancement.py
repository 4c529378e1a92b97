import pytest

from rules.engine.base.errors import RuleError
from rules.engine.character.build import Skill
from rules.engine.character.changes import put
from tests.rules.helpers import broken, prepared, rebuilt, skill, stock, summary
from tests.rules.sr3.helpers import MAGICIAN, SR3, playing


def cost(before, after):
    return SR3.advancement.quote(before, after).karma.value


def with_skill(built, key, **changes):
    return put(built.build, "skills", key, built.skills[key].skill.model_copy(update=changes))


def advanced(built, after):
    return rebuilt(built, SR3.advancement.advance(built, after, None)[0])


def initiating(built, grade, **choices):
    after = put(built.build, "choices", "grade", grade)
    for key, value in choices.items():
        after = put(after, "choices", f"initiation_{key}", value)
    return after


@pytest.mark.rule("SR3-KP-1", "SR3-ADV-1", "SR3-ADV-2", "SR3-ADV-4")
def test_example_15_advancement():
    built = playing({"QUI": 4, "BOD": 4}, {"Pistols": 4}, (), MAGICIAN, karma=32)
    built = rebuilt(built, SR3.advancement.earned(built.build, 32))
    assert (built.points["karma"].size, summary(built)["karma"]) == (4, 29)
    steps = with_skill(built, "pistols", rating=5), put(built.build, "attributes", "BOD", 5), initiating(built, 1)
    assert [cost(built, after) for after in steps] == [10, 10, 18]


@pytest.mark.rule("SR3-ADV-1", "SR3-GEN-3")
@pytest.mark.parametrize(("race", "limit", "most"), [("human", 6, 9), ("dwarf", 7, 11), ("troll", 11, 17)])
def test_an_attribute_costs_more_past_the_limit_and_stops_at_the_maximum(race, limit, most):
    def body(rating):
        return playing({"BOD": rating}, metatype=race)

    assert [cost(body(n - 1), body(n).build) for n in (limit, limit + 1)] == [2 * limit, 3 * (limit + 1)]
    assert (broken(body(most)), broken(body(most + 1))) == ([], ["SR3-ADV-1"])


@pytest.mark.rule("SR3-ADV-2")
@pytest.mark.parametrize(
    ("base", "detail", "costs"),
    [
        ("biotech", "", [3, 4, 8, 10, 12, 17]),
        ("knowledge", "Gangs", [2, 3, 6, 7, 9, 14]),
        ("language", "Or'zet", [2, 3, 6, 7, 9, 14]),
        ("biotech", "first aid", [1, 1, 4, 5, 6, 10]),
    ],
)
def test_ranks_2_to_7_at_intelligence_3(base, detail, costs):
    built = playing({"INT": 3})

    def at(rank):
        row = Skill(base=base, detail=detail, rating=rank)
        return put(built.build, "skills", row.key, row)

    assert [cost(rebuilt(built, at(rank - 1)), at(rank)) for rank in range(2, 8)] == costs
    assert cost(built, at(1)) == 1


@pytest.mark.rule("SR3-ADV-2", "SR3-ADV-3")
def test_a_later_specialization_starts_above_its_base_and_leaves_it_alone():
    built = playing({"QUI": 4}, {"Pistols": 3})
    after = with_skill(built, "pistols", specializations=("Predator",))
    done = advanced(built, after)
    assert (
        cost(built, after),
        prepared(done, "skill:pistols").dice,
        prepared(done, "skill:pistols:predator").dice,
    ) == (2, 3, 4)


@pytest.mark.rule("SR3-ADV-3")
@pytest.mark.parametrize("key", ["pistols", "pistols:predator", "rifles"])
def test_no_karma_is_taken_for_a_specialization_that_is_held_or_has_no_base(key):
    built = playing({}, [skill("Pistols", 4, "Predator")])
    with pytest.raises(RuleError):
        cost(built, with_skill(built, key, specializations=("predator",)))


@pytest.mark.rule("SR3-ADV-3")
@pytest.mark.parametrize(("base", "most"), [(1, 3), (2, 4), (3, 6)])
def test_a_specialization_stops_at_twice_its_base(base, most):
    built = playing({}, [skill("Pistols", base + 1, "Predator")])
    raised = (rebuilt(built, with_skill(built, "pistols:predator", rating=rating)) for rating in (most, most + 1))
    assert list(map(broken, raised)) == [[], ["SR3-ADV-3"]]


def test_a_weapon_is_not_rolled_with_a_specialization_that_its_base_has_passed():
    built = playing({}, [skill("Pistols", 2, "Ares Predator")], [stock("weapon", "Ares Predator")])
    (gun,) = built.build.possessions
    assert prepared(rebuilt(built, with_skill(built, "pistols", rating=5)), f"possession:{gun}").dice == 5


@pytest.mark.rule("SR3-ADV-3")
def test_a_spell_costs_its_force():
    learnt = playing({}, (), [stock("spell", "Manabolt", rating=5)], MAGICIAN)
    assert cost(playing(choices=MAGICIAN), learnt.build) == 5


@pytest.mark.rule("SR3-ADV-4")
def test_the_price_of_grade_2():
    built, costs = (
        playing(choices=MAGICIAN | {"grade": 1}),
        {"alone": 21, "ordeal": 17, "group": 14, "group-ordeal": 10},
    )
    assert {way: cost(built, initiating(built, 2, way=way)) for way in costs} == costs


@pytest.mark.rule("SR3-ADV-4")
@pytest.mark.parametrize(("benefit", "magic"), [("metamagic", 7), ("signature", 7), ("geas", 6)])
def test_what_a_grade_brings(benefit, magic):
    built = playing(choices=MAGICIAN)
    done = advanced(built, initiating(built, 1, benefit=benefit))
    assert (done.attributes["MAG"].value, done.points["initiate"].size) == (magic, 1)
