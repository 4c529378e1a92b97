"""Exact odds for an SR3 throw. An open test's results are followed until they are too rare for a float to hold."""

from collections import defaultdict

from rules.engine.dice.odds import Odds, binomial
from rules.sr3.rolls.dice import Throw

_HIGHEST = 150


def chance_of(target: int) -> float:
    """The chance that one die reaches the target number."""
    sixes, rest = divmod(max(0, target - 1), 6)
    return (6 - rest) / 6 * 6.0**-sixes


def odds_of(throw: Throw) -> Odds:
    disaster = 6.0**-throw.dice
    chances: dict[int, float] = defaultdict(float)
    if throw.is_open:
        reach = [sum(binomial(throw.dice, chance_of(face))[throw.place :]) for face in range(_HIGHEST + 2)]
        chances[throw.result(0)] += 1 - reach[1]
        for face in range(1, _HIGHEST + 1):
            chances[throw.result(face)] += reach[face] - reach[face + 1]
        on_ones = throw.result(1)
    else:
        each = chance_of(throw.target)
        for main, chance in enumerate(binomial(throw.dice, each)):
            for support, share in enumerate(binomial(throw.support, each)):
                chances[throw.successes(main, support)] += chance * share
        on_ones = throw.successes(0, 0)
    passing = sum(chance for hits, chance in chances.items() if hits >= throw.needed) - disaster * (
        on_ones >= throw.needed
    )
    is_judged = throw.is_decided and not throw.contributes
    hits = tuple(chances[count] for count in range(max(chances) + 1))
    return Odds(min(1.0, max(0.0, passing)) if is_judged else None, disaster, hits, throw.needed)
