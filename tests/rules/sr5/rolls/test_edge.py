from random import Random

import pytest

from rules.engine.base.errors import RuleError
from rules.engine.character.changes import put
from rules.engine.play.rolling import roll
from tests.rules.helpers import SR5, findings, followed, limit, offers, prepared, rebuilt, rolled, sr5_sheet

TEST = "skill:sneaking"


def runner(pool, edge=2, stage="play", **keys):
    """With that pool in Sneaking, and a Physical limit of 3."""
    return sr5_sheet({"AGI": pool - 1, "STR": 3, "EDG": edge}, {"Sneaking": 1}, stage=stage, **keys)


def declared(built, key):
    declaration = next(each for each in SR5.rolling.declarations(built) if each.spend.key == key)
    return rebuilt(built, SR5.rolling.declared(built, declaration, {})[0])


@pytest.mark.rule("SR5-EDGE-1")
def test_a_use_costs_a_point_and_needs_one():
    built = runner(3, spent={"EDG": 1})
    empty = rebuilt(built, built.after_paying(prepared(built, TEST, spend="push").spend))
    assert (built.points["EDG"].left, empty.points["EDG"].left) == (1, 0)
    assert str(prepared(empty, TEST, spend="push").barred) == "No Edge points are left."
    assert set(offers(empty, rolled(empty, TEST, "1 1 2"))) == {"smackdown"}


@pytest.mark.rule("SR5-EDGE-1")
@pytest.mark.parametrize(("allowed", "left"), [(False, set()), (True, {"second-chance", "close-call"})])
def test_a_second_use_on_one_test_is_a_house_rule(allowed, left):
    built = runner(3, house_rules={"second-edge-use": allowed})
    before = rolled(built, TEST, "1 1 1 5 2", spend="push")
    after = followed(built, rolled(built, TEST, "1 1 1"), "push", "5 2")
    assert set(offers(built, before)) == set(offers(built, after)) == left


@pytest.mark.rule("SR5-EDGE-1")
def test_there_is_never_a_third_use():
    built = runner(3, 4, house_rules={"second-edge-use": True})
    result = followed(built, followed(built, rolled(built, TEST, "1 1 2"), "close-call"), "second-chance", "2 2 5")
    assert (result.outcome.hits, result.outcome.mishap, offers(built, result)) == (1, "glitch", {})


@pytest.mark.rule("SR5-EDGE-2")
@pytest.mark.parametrize(("pool", "edge", "used", "dice"), [(12, 3, 0, 15), (5, 4, 3, 9)])
def test_pushing_adds_the_rating_and_lifts_the_limit(pool, edge, used, dice):
    result = rolled(runner(pool, edge, spent={"EDG": used}), TEST, "6" + "5" * dice, spend="push")
    assert (result.test.dice, limit(result.test), result.outcome.hits) == (dice, None, dice + 1)


@pytest.mark.rule("SR5-EDGE-2")
@pytest.mark.parametrize(
    ("first", "edge_dice", "hits", "mishap"),
    [
        ("6 5 2 2", "6 3 5", 4, None),
        ("6 5 2", "6 3 5", 4, None),
        ("5 5 5 5", "2 2", 4, None),
        ("1 1 2", "5 3", 1, None),
        ("1 2 5", "1 1", 1, "glitch"),
        ("1 1 2", "6 2 1", 1, None),
    ],
)
def test_example_7_after_the_roll_only_edge_dice_explode(first, edge_dice, hits, mishap):
    built = runner(len(first.split()))
    outcome = followed(built, rolled(built, TEST, first), "push", edge_dice).outcome
    assert (outcome.hits, outcome.mishap) == (hits, mishap)


@pytest.mark.rule("SR5-EDGE-3")
@pytest.mark.parametrize(
    ("first", "again", "scored", "hits", "mishap"),
    [
        ("5 4 3 2 1", "6 5 5 2", 4, 3, None),
        ("5 1 1", "5 5", 3, 3, "glitch"),
        ("1 1 2", "5 5 2", 2, 2, "critical_glitch"),
        ("2 3 4", "1 1 1", 0, 0, None),
    ],
)
def test_example_8_second_chance_keeps_the_limit_and_the_first_glitch(first, again, scored, hits, mishap):
    built = runner(len(first.split()))
    outcome = followed(built, rolled(built, TEST, first), "second-chance", again).outcome
    assert (outcome.extras["rolled_hits"], outcome.hits, outcome.mishap) == (scored, hits, mishap)


@pytest.mark.rule("SR5-EDGE-4")
@pytest.mark.parametrize("key", ["seize", "blitz"])
def test_initiative_uses_are_declared_for_a_point(key):
    assert declared(runner(3), key).points["EDG"].left == 1
    with pytest.raises(RuleError, match="No Edge points"):
        declared(runner(3, spent={"EDG": 2}), key)


@pytest.mark.rule("SR5-EDGE-5")
@pytest.mark.parametrize(("dice", "hits", "mishap"), [("1 1 5", 1, None), ("1 1 2", 0, "glitch")])
def test_close_call(dice, hits, mishap):
    built = runner(3)
    outcome = followed(built, rolled(built, TEST, dice), "close-call").outcome
    assert (outcome.hits, outcome.mishap) == (hits, mishap)
    assert "close-call" not in offers(built, rolled(built, TEST, "1 2 5"))


@pytest.mark.rule("SR5-EDGE-6")
@pytest.mark.parametrize(("dice", "passed"), [("5 5 5 2 2 2", True), ("5 5 2 2 2 2", False)])
def test_dead_mans_trigger(dice, passed):
    test, attributes = "test:dead-mans-trigger", {"BOD": 5, "WIL": 4}
    down = sr5_sheet(attributes, stage="play", damage={"stun": 10})
    result = rolled(down, test, dice)
    assert (result.outcome.passed, result.test.spend.points, offers(down, result)) == (passed, 1, {})
    assert test in SR5.rolling.general_tests(down)
    assert test not in SR5.rolling.general_tests(sr5_sheet(attributes, stage="play"))


@pytest.mark.rule("SR5-EDGE-7")
def test_rest_gives_back_a_point_up_to_the_rating():
    assert declared(runner(3, spent={"EDG": 2}), "rest").points["EDG"].left == 1
    with pytest.raises(RuleError, match="already full"):
        declared(runner(3), "rest")


@pytest.mark.rule("SR5-EDGE-8")
def test_smackdown_gives_four_net_hits_past_the_limit():
    built = runner(3)
    before = roll(SR5.rolling, prepared(built, TEST, spend="smackdown", threshold=2), "", Random(1))
    after = followed(built, rolled(built, TEST, "1 1 2", threshold=2), "smackdown")
    for result in (before, after):
        assert (result.outcome.passed, result.outcome.extras["net_hits"], result.outcome.mishap) == (True, 4, None)
        assert rebuilt(built, built.after_paying(result.test.spend)).attributes["EDG"].natural == 1
    assert "untrained" in str(prepared(built, "skill:medicine", spend="smackdown").barred)


@pytest.mark.rule("SR5-EDGE-8")
def test_not_dead_yet_burns_edge_that_karma_can_buy_back():
    dead = runner(3, damage={"physical": 30}, spent={"EDG": 2})
    alive = declared(dead, "not-dead-yet")
    assert (str(dead.condition), str(alive.condition), alive.attributes["EDG"].natural) == ("Dead", "Dying", 1)
    assert "EDG" not in " ".join(finding.subject for finding in findings(alive))
    assert SR5.advancement.quote(alive, put(alive.build, "attributes", "EDG", 2)).karma.value == 10
