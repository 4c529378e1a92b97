"""Shares creation points among ratings so that the least karma is left to pay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Share:
    points: int = 0
    karma: int = 0


def allocate(
    steps: Mapping[str, Sequence[int]], points: int, weights: Mapping[str, int] | None = None
) -> dict[str, Share]:
    """`steps` has the karma price of each step of each rating, from the lowest. Points pay for the lowest steps.

    A step takes one point, or its rating's weight.
    """
    weight = dict.fromkeys(steps, 1) | dict(weights or {})
    if sum(len(prices) * weight[key] for key, prices in steps.items()) <= points:
        return {key: Share(len(prices) * weight[key]) for key, prices in steps.items()}
    # A knapsack: by the points used so far, the most karma saved and the steps that points paid in each rating.
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for key, prices in steps.items():
        saved = [sum(prices[:paid]) for paid in range(len(prices) + 1)]
        following: dict[int, tuple[int, tuple[int, ...]]] = {}
        for used, (total, given) in best.items():
            for paid, saving in enumerate(saved[: max(0, points - used) // weight[key] + 1]):
                now = used + paid * weight[key]
                if now not in following or total + saving > following[now][0]:
                    following[now] = (total + saving, (*given, paid))
        best = following
    given = best[max(best, key=lambda used: (best[used][0], used))][1]
    return {
        key: Share(paid * weight[key], sum(prices[paid:]))
        for (key, prices), paid in zip(steps.items(), given, strict=True)
    }
