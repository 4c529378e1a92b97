"""Exact odds for an SRA throw.

Every way that the dice can fall is counted by what `judge` reads: the hits, the 1s (up to the three of a critical), and
whether there are too many 6s. Only chances below 1e-18, which floats would round away, are left out.
"""

from collections import defaultdict
from collections.abc import Iterator

from rules.engine.dice.odds import Odds, binomial
from rules.sra.rolls.dice import ONES_FOR_CRITICAL, Throw, judge

_NEGLIGIBLE = 1e-18
_SPARE_EXPLOSIONS = 40

Chances = list[float]
"""By number of hits."""


def odds_of(throw: Throw) -> Odds:
    passing = mishap = 0.0
    hits = [0.0] * (_most_hits(throw) + throw.set_aside + 1)
    for sixes, by_ones in _hits_without_ones(throw).items():
        for ones, chances in enumerate(_with_ones(throw, by_ones)):
            discarded = int(bool(ones) and throw.discards_first_one)
            for rolled, chance in enumerate(chances):
                if chance > _NEGLIGIBLE:
                    verdict = judge(throw, rolled - discarded, ones, sixes)
                    hits[verdict.hits] += chance
                    passing += chance * verdict.passed
                    mishap += chance * bool(verdict.mishap)
    return Odds(
        min(1.0, passing) if throw.is_decided and not throw.contributes else None,
        min(1.0, mishap),
        tuple(hits),
        throw.needed,
    )


def _most_hits(throw: Throw) -> int:
    return 2 * throw.dice + _SPARE_EXPLOSIONS if throw.ones_explode else throw.dice


def _first_throws(dice: int) -> Iterator[tuple[int, int, float]]:
    for ones, chance_of_ones in enumerate(binomial(dice, 1 / 6)):
        for sixes, chance_of_sixes in enumerate(binomial(dice - ones, 1 / 5)):
            if (chance := chance_of_ones * chance_of_sixes) > _NEGLIGIBLE:
                yield ones, sixes, chance


def _hits_without_ones(throw: Throw) -> dict[int, dict[int, Chances]]:
    """Hits scored by faces 2 to 6, by the 6s (none, or enough for a mishap) and then by the 1s first thrown."""
    weights: dict[tuple[int, int, int], float] = defaultdict(float)
    for ones, sixes, chance in _first_throws(throw.dice):
        counted = throw.sixes_for_mishap if sixes >= throw.sixes_for_mishap else 0
        # Each exploding 1 ends, sooner or later, in one die that shows 2 to 6.
        for added_sixes, share in enumerate(binomial(ones if throw.ones_explode else 0, 1 / 5)):
            weights[counted, ones, sixes + added_sixes] += chance * share
    table: dict[int, dict[int, Chances]] = defaultdict(lambda: defaultdict(lambda: [0.0] * (throw.dice + 1)))
    for (counted, ones, all_sixes), weight in weights.items():
        if weight > _NEGLIGIBLE:
            middling = throw.dice - all_sixes - (0 if throw.ones_explode else ones)
            chances = table[counted][ones]
            from_sixes = min(all_sixes, throw.sixes_that_hit)
            for hits, share in enumerate(binomial(middling, (throw.hit_number - 1) / 4), start=from_sixes):
                chances[hits] += weight * share
    return table


def _with_ones(throw: Throw, by_ones: dict[int, Chances]) -> list[Chances]:
    """Adds the hits of the 1s, one first-thrown 1 at a time (Horner's rule). The result is by 1s in all."""
    size = _most_hits(throw) + 1
    again = 1 / 6 if throw.ones_explode else 0.0
    totals = [[0.0] * size for _ in range(ONES_FOR_CRITICAL + 1)]
    for first_thrown in range(max(by_ones), -1, -1):
        before, totals = totals, [[0.0] * size for _ in totals]
        for ones, (old, new) in enumerate(zip(before, totals, strict=True)):
            following = totals[min(ones + 1, ONES_FOR_CRITICAL)]
            for hits in range(size - 1):
                following[hits + 1] += (1 - again) * old[hits] + again * new[hits]
        for hits, chance in enumerate(by_ones.get(first_thrown, ())):
            totals[0][hits] += chance
    return totals
