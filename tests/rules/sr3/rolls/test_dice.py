from collections import Counter
from itertools import product
from math import prod

import pytest

from rules.engine.base.errors import RuleError
from rules.engine.character.changes import put
from rules.engine.dice.joint import Joint, Mode
from rules.engine.dice.sources import TypedDice
from rules.engine.play.rolling import roll
from rules.engine.system import ruleset_of
from tests.rules.helpers import followed, offers, prepared, rebuilt, rolled, skill
from tests.rules.sr3.helpers import MAGICIAN, SR3, playing, target

RULES = ruleset_of(SR3)
PISTOLS = "skill:pistols"


def free(dice, joint=None, **options):
    return roll(SR3.rolling, SR3.rolling.prepare_free({"pool": len(dice.split()), **options}, RULES, joint), dice, None)


@pytest.fixture(scope="module")
def veteran():
    """With a Karma Pool of 7."""
    skills = {"Pistols": 4, "Negotiation": 3, "Knowledge (Psychology)": 4, "Stealth": 3}
    return playing({"QUI": 4, "BOD": 4, "INT": 5, "WIL": 4}, skills, (), {"karma_earned": 60})


@pytest.mark.rule("SR3-TEST-1")
def test_each_die_at_the_target_succeeds_one_is_enough_and_the_target_stops_at_2(veteran):
    assert [(r.outcome.hits, r.outcome.passed) for r in (free("3 3 2"), free("4 3 2"), free("4 5 6"))] == [
        (0, False),
        (1, True),
        (3, True),
    ]
    easy = rolled(veteran, PISTOLS, "1 1 2 3", modifier=-5)
    assert (target(easy.test), easy.outcome.hits) == (2, 2)


@pytest.mark.rule("SR3-TEST-2", "SR3-TEST-6", "SR3-SKL-5")
def test_example_4_sixes(veteran):
    dice = "6+4 6+2 5 1"
    assert (free(dice, target=9).outcome.hits, free(dice, open=True).outcome.extras) == (1, {"result": 10})
    assert rolled(veteran, "skill:athletics", dice, open="on").outcome.extras == {"result": 6}


@pytest.mark.rule("SR3-TEST-2")
def test_a_six_is_rolled_again_for_as_long_as_it_matters():
    assert free("6+6+1 6+5", target=13).outcome.hits == 1
    with pytest.raises(RuleError, match="Roll each 6 again"):
        free("6 2", target=8)
    six, seven = (SR3.rolling.odds(SR3.rolling.prepare_free({"pool": 3, "target": tn}, RULES)).passing for tn in (6, 7))
    assert six == seven == pytest.approx(1 - (5 / 6) ** 3)


@pytest.mark.rule("SR3-TEST-3")
def test_only_all_ones_are_a_disaster():
    assert [free(dice).outcome.mishap for dice in ("1 1 1", "1", "1 1 2")] == ["disaster", "disaster", None]


@pytest.mark.rule("SR3-TEST-4", "SR3-TEST-5")
@pytest.mark.parametrize(
    ("answer", "verdicts"), [("3 3 3", ["Loses", "Wins"]), ("3 3 2", ["Tie", "Tie"]), ("3 2 2", ["Wins", "Loses"])]
)
def test_each_side_has_its_own_target_and_a_tie_wins_nothing(answer, verdicts):
    first = free("5 5 4 4", Joint(Mode.OPPOSED, {}), target=5)
    second = free(answer, Joint(Mode.OPPOSED, {}, (("First", first),)), target=3)
    outcomes = [SR3.rolling.opposed(first, second).outcome, second.outcome]
    assert [(str(each.tags[0].label), each.passed) for each in outcomes] == [(v, v == "Wins") for v in verdicts]


@pytest.mark.rule("SR3-TEST-6")
def test_stealth_is_an_open_test_unless_a_target_is_asked_for(veteran):
    assert rolled(veteran, "skill:stealth", "6+3 4 2").outcome.extras == {"result": 9}
    closed = rolled(veteran, "skill:stealth", "5 4 2", open="off").outcome
    assert (closed.hits, closed.extras) == (2, {})
    assert rolled(veteran, "skill:stealth", "5 4 2", Joint(Mode.OPPOSED, {})).outcome.hits == 2


@pytest.mark.rule("SR3-TEST-7")
@pytest.mark.parametrize(("dice", "total"), [("2 4 5  1 4 4 6", 3), ("2 2 3  4 4 4 6", 0)])
def test_example_5_complementary(veteran, dice, total):
    assert rolled(veteran, "skill:negotiation", dice, support="knowledge:psychology").outcome.hits == total


@pytest.mark.rule("SR3-TEST-8", "SR3-SKL-1")
def test_perception_is_intelligence_at_the_average_target_and_the_scale_is_offered(veteran):
    test = prepared(veteran, "test:perception")
    assert (test.dice, target(test)) == (5, 4)
    scale = str(next(field for field in SR3.rolling.roll_fields(veteran, PISTOLS) if field.key == "tn").help)
    assert scale == "2 simple, 3 routine, 4 average, 5 challenging, 6 difficult, 8 strenuous, 9 extreme"


@pytest.mark.rule("SR3-SKL-5")
@pytest.mark.parametrize(
    ("via", "dice", "tn", "most"),
    [("skill:pistols", 5, 6, 2), ("skill:pistols:Predator", 7, 7, 2), ("attribute", 4, 8, 0)],
)
def test_defaulting(via, dice, tn, most):
    built = playing({"QUI": 4, "INT": 6, "WIL": 6}, [skill("Pistols", 6, "Predator")])

    def shot(**options):
        return prepared(built, "skill:rifles", via=via, **options)

    assert (shot().dice, target(shot())) == (dice, tn)
    assert [bool(shot(pool_dice=count).barred) for count in (most, most + 1)] == [False, True]
    assert [bool(shot(tn=base).barred) for base in (7, 8)] == [False, True]


@pytest.mark.rule("SR3-SKL-5")
@pytest.mark.parametrize("key", ["sorcery", "conjuring", "aura-reading"])
def test_magic_cannot_be_defaulted(key):
    assert "untrained" in str(prepared(playing(choices=MAGICIAN), f"skill:{key}").barred)


def prices(result):
    return [spend.points for spend in result.test.spends]


@pytest.mark.rule("SR3-KP-2")
def test_example_6_karma_rerolls(veteran):
    first = rolled(veteran, PISTOLS, "1 2 3 5", tn=5)
    second = followed(veteran, first, "reroll", "2 4 5")
    third = followed(veteran, second, "reroll", "3 6")
    assert ([each.outcome.hits for each in (first, second, third)], prices(third)) == ([1, 2, 3], [1, 2])
    assert offers(veteran, third)["reroll"].spend.points == 3
    assert "reroll" not in offers(playing(), second)


@pytest.mark.rule("SR3-KP-2")
def test_extra_dice_and_open_rerolls_cost_more_each(veteran):
    tests = [prepared(veteran, PISTOLS, karma_dice=count) for count in (1, 2, 3)]
    assert [(test.dice, test.spend.points) for test in tests] == [(5, 1), (6, 3), (7, 6)]
    assert "3 dice at most" in str(prepared(veteran, "skill:negotiation", karma_dice=4).barred)
    result = followed(veteran, rolled(veteran, "skill:stealth", "1 2 4"), "reroll", "3")
    result = followed(veteran, result, "reroll", "6+2")
    assert (result.outcome.hits, prices(result)) == (8, [1, 2])


@pytest.mark.rule("SR3-KP-2")
def test_a_disaster_can_be_averted_but_not_rerolled(veteran):
    disaster = rolled(veteran, PISTOLS, "1 1 1 1")
    averted = followed(veteran, disaster, "avert")
    assert (list(offers(veteran, disaster)), offers(veteran, averted)) == (["avert"], {})
    assert (averted.outcome.mishap, averted.outcome.passed, prices(averted)) == (None, False, [1])


@pytest.mark.rule("SR3-KP-2")
def test_a_bought_success_needs_a_rolled_one_and_burns_a_point(veteran):
    assert "buy-success" not in offers(veteran, rolled(veteran, PISTOLS, "1 2 3 3"))
    bought = followed(veteran, rolled(veteran, PISTOLS, "1 2 3 4"), "buy-success")
    after = rebuilt(veteran, veteran.after_paying(*bought.test.spends))
    assert (bought.outcome.hits, after.points["karma"].size) == (2, 6)


@pytest.mark.rule("SR3-KP-2")
def test_a_burnt_point_is_one_that_was_left(veteran):
    first = rolled(veteran, PISTOLS, "1 2 3 4")
    tired, spent = (rebuilt(veteran, put(veteran.build, "spent", "karma", points)) for points in (2, 7))
    pool = rebuilt(tired, tired.after_paying(offers(tired, first)["buy-success"].spend)).points["karma"]
    assert (pool.size, pool.left) == (6, 4)
    assert offers(spent, first) == {}


def assert_odds_are_those_of_every_throw(test, depth, *, is_open=False):
    """A die that explodes more than `depth` times is written as if it had then stopped."""
    faces = {"6+" * sixes + str(face): 6.0 ** -(sixes + 1) for sixes in range(depth + 1) for face in range(1, 6)}
    faces["6+" * (depth + 1) + "1"] = 6.0 ** -(depth + 1)
    hits, passing, mishap = Counter(), 0, 0
    for throw in product(faces, repeat=test.dice):
        outcome, chance = SR3.rolling.resolve(test, TypedDice(" ".join(throw))), prod(map(faces.get, throw))
        hits[outcome.hits] += chance
        passing, mishap = passing + chance * outcome.passed, mishap + chance * bool(outcome.mishap)
    odds, exact = SR3.rolling.odds(test), max(hits) + (not is_open)
    assert (odds.passing, odds.mishap, sum(odds.hits)) == pytest.approx((passing, mishap, 1))
    assert odds.hits[:exact] == pytest.approx([hits[count] for count in range(exact)])


@pytest.mark.rule("SR3-TEST-1", "SR3-TEST-2", "SR3-TEST-3")
@pytest.mark.parametrize(
    ("pool", "tn", "threshold"), [(1, 2, 1), (3, 4, 2), (3, 7, 1), (2, 9, 2), (2, 12, 1), (2, 14, 1)]
)
def test_odds_equal_the_roller_run_on_every_throw(pool, tn, threshold):
    test = SR3.rolling.prepare_free({"pool": pool, "target": tn, "threshold": threshold}, RULES)
    assert_odds_are_those_of_every_throw(test, (tn - 2) // 6)


@pytest.mark.rule("SR3-TEST-6", "SR3-TEST-7")
def test_odds_of_open_defaulted_and_complementary_tests():
    built = playing({"QUI": 2, "BOD": 2}, {"Negotiation": 2, "Knowledge (Law)": 2})
    assert_odds_are_those_of_every_throw(SR3.rolling.prepare_free({"pool": 2, "open": True}, RULES), 2, is_open=True)
    for key in ("skill:stealth", "skill:athletics"):
        assert_odds_are_those_of_every_throw(prepared(built, key, open="on"), 2, is_open=True)
    assert_odds_are_those_of_every_throw(prepared(built, "skill:negotiation", support="knowledge:law", threshold=2), 0)
