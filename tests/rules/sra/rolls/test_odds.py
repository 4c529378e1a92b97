from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from django.core.management import CommandError

from rules.engine.dice.sources import RandomDice, TypedDice
from rules.sra.rolls.dice import Throw
from rules.sra.rolls.odds import odds_of
from rules.sra.rolls.outcome import resolve
from tests.rules.helpers import as_json, command

VARIANTS = [{}, {"set_aside": 1}, {"first_one_counts": True}, {"resistance": True}, {"opposed": True, "against": 4}]


def every_way(throw, depth):
    """Each sequence of faces with its chance, following exploding 1s to `depth` more dice."""

    def extend(faces, owed):
        if not owed:
            yield faces, Fraction(1, 6 ** len(faces))
        elif len(faces) + owed <= throw.dice + depth:
            for more in product("123456", repeat=owed):
                yield from extend(faces + "".join(more), more.count("1") if throw.ones_explode else 0)

    return extend("", throw.dice)


def enumerated(throw, depth=0):
    sums = Counter()
    for faces, chance in every_way(throw, depth):
        outcome = resolve(throw, TypedDice(faces))
        sums.update({"all": chance, "pass": chance * outcome.passed, "mishap": chance * bool(outcome.mishap)})
        sums[outcome.hits] += chance
    return sums


@pytest.mark.parametrize("rating", [0, 1, 3, 5, 6, 7])
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: ",".join(variant))
def test_odds_equal_the_roller_run_on_every_throw(rating, variant):
    for dice, threshold in ((1, 1), (2, 2), (3, 1), (4, 3)):
        throw = Throw(dice, rating, threshold, **variant)
        odds, exact = odds_of(throw), enumerated(throw)
        assert [odds.passing, odds.mishap] == pytest.approx([exact["pass"], exact["mishap"]], abs=1e-12)
        assert odds.hits == pytest.approx([exact[hits] for hits in range(len(odds.hits))], abs=1e-12)


@pytest.mark.parametrize(
    ("dice", "rating", "aside", "depth"), [(1, 2, 0, 14), (2, 0, 0, 12), (2, 7, 0, 12), (3, 3, 1, 7)]
)
def test_exploding_odds_lie_within_what_enumeration_leaves_open(dice, rating, aside, depth):
    throw = Throw(dice, rating, 3, aside, ones_explode=True)
    odds, counted = odds_of(throw), enumerated(throw, depth)
    unexplored = 1 - counted["all"]
    assert unexplored < 2e-5
    for name, chance in (("pass", odds.passing), ("mishap", odds.mishap)):
        assert -1e-12 <= chance - counted[name] <= unexplored + 1e-12


def by_icepool(dice, rating, threshold, explode):
    """Written from the rules, sharing no code with the product. A die is (hits, 1s, first-throw 6s)."""

    def die(depth, first):
        def read(face):
            own = icepool.Vector((int(face <= rating), int(face == 1), int(face == 6 and first)))
            return die(depth - 1, False) + own if face == 1 and depth else own

        return icepool.d6.map(read)

    def add(total, one):
        return icepool.Vector((min(total[0] + one[0], threshold), min(total[1] + one[1], 3), total[2] + one[2]))

    single, pool = die(12 if explode else 0, True), icepool.Die([icepool.Vector((0, 0, 0))])
    for _ in range(dice):
        pool = icepool.map(add, pool, single, star=False)
    passes = pool.map(lambda v: v[0] >= threshold, star=False)
    mishaps = pool.map(lambda v: 2 * v[2] >= dice and not (v[0] >= threshold and v[1] >= 3), star=False)
    return {"pass": float(passes.probability(True)), "mishap": float(mishaps.probability(True))}


@pytest.mark.parametrize(
    ("pool", "edge", "rating", "threshold"), [(12, 0, 3, 6), (30, 0, 1, 5), (5, 3, 2, 4), (9, 3, 4, 9)]
)
def test_the_command_agrees_with_icepool(pool, edge, rating, threshold):
    odds = as_json("odds", "sra", "--pool", pool, "--skill", rating, "--threshold", threshold, "--push", edge)
    assert odds == pytest.approx(by_icepool(pool + edge, rating, threshold, edge), rel=1e-6)


def test_the_largest_pool_adds_up_and_matches_seeded_rolls():
    throw = Throw(100, 7, 105, ones_explode=True)
    odds, dice = odds_of(throw), RandomDice(Random(3))
    assert sum(odds.hits) == pytest.approx(1, abs=1e-12)
    assert sum(resolve(throw, dice).passed for _ in range(1500)) / 1500 == pytest.approx(odds.passing, abs=0.04)


def test_the_command_takes_house_rules_and_refuses_what_roll_refuses():
    flags = ["odds", "sra", "--pool", 1, "--skill", 0]
    assert as_json(*flags)["pass"] == 0
    assert as_json(*flags, "--rule", "untrained-first-one-counts")["pass"] == pytest.approx(1 / 6)
    assert command("odds", "sra", "--pool", 2, "--skill", 3).startswith("2d ≤3, 1 needed: 75.00% to pass, 2.78% of")
    with pytest.raises(CommandError, match="no dice to roll"):
        command("odds", "sra", "--pool", 0, "--skill", 3)
