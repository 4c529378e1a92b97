"""Shares creation points among ratings so that the least karma is left to pay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Share:
    points: int = 0
    karma: int = 0


def allocate(steps: Mapping[str, Sequence[int]], points: int) -> dict[str, Share]:
    """`steps` has the karma price of each step of each rating, from the lowest. Points pay for the lowest steps."""
    if sum(map(len, steps.values())) <= points:
        return {key: Share(len(prices)) for key, prices in steps.items()}
    # A knapsack: by the points used so far, the most karma saved and the points that each rating got.
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for prices in steps.values():
        saved = [sum(prices[:paid]) for paid in range(len(prices) + 1)]
        following: dict[int, tuple[int, tuple[int, ...]]] = {}
        for used, (total, given) in best.items():
            for paid, saving in enumerate(saved[: max(0, points - used) + 1]):
                if used + paid not in following or total + saving > following[used + paid][0]:
                    following[used + paid] = (total + saving, (*given, paid))
        best = following
    given = best[max(best)][1]
    return {key: Share(paid, sum(prices[paid:])) for (key, prices), paid in zip(steps.items(), given, strict=True)}
