from collections import Counter
from itertools import product
from random import Random

import icepool
import pytest

from rules.engine.dice.sources import RandomDice, TypedDice
from rules.engine.system import ruleset_of
from tests.rules.helpers import SR5, as_json

HOUSE_RULES = ruleset_of(SR5)


@pytest.mark.rule("SR5-TEST-2", "SR5-TEST-3", "SR5-TEST-5")
@pytest.mark.parametrize(("pool", "most", "threshold"), [(1, 0, 1), (2, 1, 1), (3, 0, 2), (3, 1, 2), (4, 3, 2)])
def test_odds_equal_the_roller_run_on_every_throw(pool, most, threshold):
    test = SR5.rolling.prepare_free({"pool": pool, "limit": most, "threshold": threshold}, HOUSE_RULES)
    outcomes = [SR5.rolling.resolve(test, TypedDice("".join(faces))) for faces in product("123456", repeat=pool)]
    hits, odds = Counter(outcome.hits for outcome in outcomes), SR5.rolling.odds(test)
    assert odds.hits == pytest.approx([hits[count] / 6**pool for count in range(max(hits) + 1)])
    assert odds.passing == pytest.approx(sum(outcome.passed for outcome in outcomes) / 6**pool)
    assert odds.mishap == pytest.approx(sum(bool(outcome.mishap) for outcome in outcomes) / 6**pool)


def by_icepool(pool, edge, most, threshold, every_die):
    """Written from the rules, sharing no code with the product. A 1 scores +1 towards a glitch, another face -1."""

    def hits(depth):
        return icepool.Die([0, 0, 0, 0, 1, 1 + hits(depth - 1) if depth else 1])

    def lean(depth):
        return icepool.Die([1, -1, -1, -1, -1, lean(depth - 1) - 1 if depth else -1])

    depth, dice = 14 if edge else 0, pool + edge
    scored = (dice @ hits(depth)).map(lambda total: min(total, most) if most and not edge else total)
    glitch = dice @ lean(depth if every_die else 0)
    return {"pass": float(scored.probability(">=", threshold)), "mishap": float(glitch.probability(">", 0))}


@pytest.mark.rule("SR5-TEST-5", "SR5-EDGE-2")
@pytest.mark.parametrize("every_die", [False, True])
@pytest.mark.parametrize(
    ("pool", "edge", "most", "threshold"),
    [(12, 0, 5, 4), (12, 0, 3, 4), (30, 0, 0, 11), (0, 1, 0, 3), (4, 2, 2, 5), (12, 3, 4, 8)],
)
def test_the_command_agrees_with_icepool(pool, edge, most, threshold, every_die):
    flags = ["--pool", pool, "--push", edge, "--limit", most, "--threshold", threshold]
    odds = as_json("odds", "sr5", *flags, "--rule", f"exploded-dice-glitch={every_die}")
    assert odds == pytest.approx(by_icepool(pool, edge, most, threshold, every_die), rel=1e-7)


@pytest.mark.rule("SR5-EDGE-2")
@pytest.mark.parametrize("every_die", [False, True])
def test_the_largest_pool_adds_up_and_matches_seeded_rolls(every_die):
    rules = HOUSE_RULES.updated({"exploded-dice-glitch": every_die})
    test, dice = SR5.rolling.prepare_free({"pool": 93, "push": 7, "threshold": 40}, rules), RandomDice(Random(3))
    odds = SR5.rolling.odds(test)
    assert sum(odds.hits) == pytest.approx(1, abs=1e-12)
    assert sum(hits * chance for hits, chance in enumerate(odds.hits)) == pytest.approx(100 * 2 / 5)
    assert sum(SR5.rolling.resolve(test, dice).passed for _ in range(400)) / 400 == pytest.approx(
        odds.passing, abs=0.08
    )


@pytest.mark.rule("SR5-TEST-4")
@pytest.mark.parametrize(("threshold", "chance"), [(2, 1), (3, 0)])
def test_bought_hits_are_certain(threshold, chance):
    assert as_json("odds", "sr5", "--pool", 11, "--buy-hits", "--threshold", threshold) == {"pass": chance, "mishap": 0}
