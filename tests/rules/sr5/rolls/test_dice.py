from dataclasses import replace

import pytest
from django.core.management import CommandError

from rules.engine.play.rolling import roll
from tests.rules.helpers import SR5, as_json, command, limit, prepared, rolled, sr5_sheet, stock

G, C = "glitch", "critical_glitch"
ON_FAILURE, EXPLODED = "--rule critical-glitch-on-failure", "--rule exploded-dice-glitch"
RUNNER = {"BOD": 3, "AGI": 4, "REA": 3, "STR": 3, "LOG": 1, "INT": 3, "WIL": 2, "CHA": 5}


def case(rules, flags, dice, hits, passed, mishap=None, **more):
    expected = {"dice": [int(d) for d in dice.split()], "hits": hits, "passed": passed, "mishap": mishap, **more}
    return pytest.param(flags, dice, expected, marks=pytest.mark.rule(*rules.split()), id=f"{flags}: {dice}")


# fmt: off
THROWS = [
    case("SR5-TEST-1", "--pool 6", "1 2 3 4 5 6", 2, True),
    case("SR5-TEST-2 SR5-TEST-3", "--pool 8 --limit 3 --threshold 2", "6 5 5 5 3 2 1 1", 3, True,
         rolled_hits=4, net_hits=1),
    case("SR5-TEST-2", "--pool 7 --limit 5", "5 5 5 5 6 6 6", 5, True),
    case("SR5-TEST-2 SR5-TEST-3", "--pool 4 --limit 3 --threshold 4", "5 5 5 5", 3, False),
    case("SR5-TEST-3", "--pool 3 --threshold 2", "5 6 2", 2, True, net_hits=0),
    case("SR5-TEST-5", "--pool 6 --threshold 2", "1 1 1 5 4 2", 1, False),
    case("SR5-TEST-5", "--pool 5 --threshold 2", "1 1 1 5 4", 1, False, G),
    case("SR5-TEST-5", "--pool 5 --threshold 2", "1 1 1 3 4", 0, False, C),
    case("SR5-TEST-5", "--pool 5", "1 1 1 5 4", 1, True, G),
    case("SR5-TEST-5", "--pool 4", "1 1 3 5", 1, True),
    case("SR5-TEST-5", "--pool 1", "1", 0, False, C),
    case("SR5-HR-5", f"--pool 5 --threshold 2 {ON_FAILURE}", "1 1 1 5 4", 1, False, C),
    case("SR5-HR-5", f"--pool 5 {ON_FAILURE}", "1 1 1 5 4", 1, True, G),
    case("SR5-HR-5", f"--pool 6 --threshold 2 {ON_FAILURE}", "1 1 1 5 4 2", 1, False),
    case("SR5-EDGE-2", "--pool 4 --push 2 --limit 2", "6 6 5 3 2 1 6 4 5", 5, True),
    case("SR5-EDGE-2 SR5-TEST-1", "--pool -2 --push 2", "5 2", 1, True),
    case("SR5-EDGE-2", "--pool 2 --push 1", "1 1 6 2", 1, True, G),
    case("SR5-EDGE-2", f"--pool 2 --push 1 {EXPLODED}", "1 1 6 2", 1, True),
    case("SR5-EDGE-2", "--pool 3 --push 1", "1 1 6 2 1", 1, True),
    case("SR5-EDGE-2", f"--pool 3 --push 1 {EXPLODED}", "1 1 6 2 1", 1, True, G),
]
# fmt: on


@pytest.mark.parametrize(("flags", "dice", "expected"), THROWS)
def test_throws_typed_into_the_command(flags, dice, expected):
    result = as_json("roll", "sr5", *flags.split(), "--dice", dice)
    assert {key: result[key] for key in expected} == expected


@pytest.mark.rule("SR5-TEST-4")
@pytest.mark.parametrize(("flags", "hits"), [("--pool 11", 2), ("--pool 3", 0), ("--pool 16 --limit 3", 3)])
def test_example_3_buying_hits(flags, hits):
    result = as_json("roll", "sr5", *flags.split(), "--buy-hits")
    assert [result[key] for key in ("dice", "hits", "passed", "mishap")] == [[], hits, hits > 0, None]


@pytest.mark.rule("SR5-TEST-1")
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--pool 0", "no dice to roll"),
        ("--pool -2", "no dice to roll"),
        ("--pool 3 --dice 55", "needs 3 dice"),
        ("--pool 1 --dice 62", "needs 1 die"),
        ("--pool 1 --push 1 --dice 62", "1 more die"),
        ("--pool 1 --dice 7", "face of a die"),
        ("--pool 4 --skill 3", "no such option"),
        ("--pool 8 --push 2 --buy-hits", "Edge cannot be used"),
        ("--pool 4 --rule uncanny-valley", "Unknown house rule"),
    ],
)
def test_what_the_command_refuses(flags, cause):
    with pytest.raises(CommandError, match=cause):
        command("roll", "sr5", *flags.split())


@pytest.mark.rule("SR5-TEST-1")
def test_a_negative_pool_is_empty_until_edge_is_added():
    built = sr5_sheet({"EDG": 3})
    test = prepared(built, "attribute:AGI", modifier=-4)
    assert (test.dice, test.pool.value, bool(test.barred)) == (0, 0, True)
    assert rolled(built, "attribute:AGI", "5 5 2", modifier=-4, spend="push").outcome.hits == 2


@pytest.mark.rule("SR5-TEST-2")
@pytest.mark.parametrize(
    ("test", "options", "expected"),
    [
        ("skill:sneaking", {}, 4),
        ("skill:perception", {}, 3),
        ("skill:con", {}, 6),
        ("test:unarmed", {}, 4),
        ("possession:p1", {}, 7),
        ("skill:sneaking", {"limit": 9}, 9),
        ("skill:con", {"limit": 2}, 2),
        ("attribute:AGI", {}, None),
        ("test:composure", {}, None),
        ("test:defence", {}, None),
    ],
)
def test_which_limit_applies(test, options, expected):
    ready = prepared(sr5_sheet(RUNNER, possessions=[stock("weapon", "Colt America L36")]), test, modifier=10, **options)
    assert limit(ready) == expected
    assert roll(SR5.rolling, ready, "5" * ready.dice, None).outcome.hits == (expected or ready.dice)


@pytest.mark.rule("SR5-TEST-9")
def test_each_retry_costs_two_more_dice():
    built, options = sr5_sheet(RUNNER, {"Sneaking": 3}), {}
    for dice in (7, 5, 3):
        options = SR5.rolling.retry_options(
            replace(rolled(built, "skill:sneaking", "2" * dice, **options), options=options)
        )
    assert prepared(built, "skill:sneaking", **options).dice == 1


@pytest.mark.rule("SR5-TEST-9")
@pytest.mark.parametrize(
    ("test", "dice"), [("skill:sneaking", "5 2 2"), ("test:unarmed", "2 2 2"), ("possession:p1", "2 2 2")]
)
def test_successes_and_attacks_are_not_retried(test, dice):
    built = sr5_sheet(RUNNER, possessions=[stock("weapon", "Colt America L36")])
    assert SR5.rolling.retry_options(rolled(built, test, dice)) is None
