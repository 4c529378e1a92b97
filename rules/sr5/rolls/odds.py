"""Exact odds for an SR5 throw. Only chances below 1e-18, which floats would round away, are left out."""

from collections import defaultdict
from collections.abc import Iterator
from math import comb

from rules.engine.dice.odds import Odds, binomial
from rules.sr5.rolls.dice import Throw
from rules.sr5.rolls.outcome import Reading, outcome_of

_NEGLIGIBLE = 1e-18

Falls = dict[tuple[int, bool], float]
"""The chance of each number of hits, with and without a glitch."""


def odds_of(throw: Throw) -> Odds:
    falls = _falls(throw) if throw.is_rolled else {(outcome_of(throw, (), Reading()).hits, False): 1.0}
    passing = mishap = 0.0
    hits = [0.0] * (max(throw.counted(rolled) for rolled, _ in falls) + 1)
    for (rolled, glitched), chance in falls.items():
        counted = throw.counted(rolled)
        hits[counted] += chance
        passing += chance * throw.passes(counted)
        mishap += chance * glitched
    is_judged = throw.is_decided and not throw.contributes
    return Odds(min(1.0, passing) if is_judged else None, min(1.0, mishap), tuple(hits), throw.needed)


def _falls(throw: Throw) -> Falls:
    if throw.pushed:
        return _counting_every_die(throw) if throw.exploded_dice_glitch else _counting_the_first_throw(throw)
    falls: Falls = defaultdict(float)
    for ones, chance in enumerate(binomial(throw.dice, 1 / 6)):
        glitched = throw.is_glitch(ones, throw.dice)
        for hits, share in enumerate(binomial(throw.dice - ones, 2 / 5)):
            falls[hits, glitched] += chance * share
    return falls


def _further_sixes(dice: int) -> Iterator[tuple[int, float]]:
    """The chance of each number of 6s, when each of `dice` is rolled until it shows something else."""
    sixes, chance = 0, (5 / 6) ** dice
    while chance > _NEGLIGIBLE or sixes <= dice // 5:
        yield sixes, chance
        sixes += 1
        chance = comb(dice + sixes - 1, sixes) * (5 / 6) ** dice / 6**sixes


def _counting_every_die(throw: Throw) -> Falls:
    """Each die ends on a face from 1 to 5, however many 6s came before it."""
    falls: Falls = defaultdict(float)
    for sixes, chance_of_sixes in _further_sixes(throw.dice):
        for ones, chance_of_ones in enumerate(binomial(throw.dice, 1 / 5)):
            if (chance := chance_of_sixes * chance_of_ones) > _NEGLIGIBLE:
                glitched = throw.is_glitch(ones, throw.dice + sixes)
                for hits, share in enumerate(binomial(throw.dice - ones, 1 / 4), start=sixes):
                    falls[hits, glitched] += chance * share
    return falls


def _counting_the_first_throw(throw: Throw) -> Falls:
    """The chances when only the first throw counts towards a glitch."""
    falls: Falls = defaultdict(float)
    for sixes, chance_of_sixes in enumerate(binomial(throw.dice, 1 / 6)):
        first: Falls = defaultdict(float)
        for ones, chance_of_ones in enumerate(binomial(throw.dice - sixes, 1 / 5)):
            if (chance := chance_of_sixes * chance_of_ones) > _NEGLIGIBLE:
                glitched = throw.is_glitch(ones, throw.dice)
                for fives, share in enumerate(binomial(throw.dice - sixes - ones, 1 / 4)):
                    first[sixes + fives, glitched] += chance * share
        later = _hits_of_rerolls(sixes) if first else {}
        for (hits, glitched), chance in first.items():
            for more, share in later.items():
                if chance * share > _NEGLIGIBLE:
                    falls[hits + more, glitched] += chance * share
    return falls


def _hits_of_rerolls(dice: int) -> dict[int, float]:
    hits: dict[int, float] = defaultdict(float)
    for sixes, chance in _further_sixes(dice):
        for total, share in enumerate(binomial(dice, 1 / 5), start=sixes):
            hits[total] += chance * share
    return hits
