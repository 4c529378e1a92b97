"""Shares creation points among ratings so that the least karma is left to pay."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import ceil


@dataclass(frozen=True, slots=True)
class Share:
    points: int = 0
    karma: int = 0


@dataclass(frozen=True, slots=True)
class Steps:
    """What is bought of one rating. Points pay for its lowest steps."""

    prices: Sequence[int] = ()
    """In karma, from the lowest."""
    weight: int | Fraction = 1
    """The points that a step takes, rounded up once for all of them."""
    by_karma: int = 0
    """How many of the highest steps points may not pay for."""
    after: int = 0
    """How many steps of the same skill are rounded together with these."""

    def points(self, paid: int) -> int:
        return ceil((self.after + paid) * self.weight) - ceil(self.after * self.weight)

    @property
    def payable(self) -> int:
        return max(0, len(self.prices) - self.by_karma)

    @property
    def savings(self) -> list[int]:
        """The karma saved when points pay for none, one, two of the steps, and so on."""
        return list(accumulate(self.prices[: self.payable], initial=0))

    def share(self, paid: int) -> Share:
        return Share(self.points(paid), sum(self.prices[paid:]))


def _demand(ratings: Iterable[Steps]) -> int:
    return sum(steps.points(steps.payable) for steps in ratings)


def allocate(ratings: Mapping[str, Steps], points: int) -> dict[str, Share]:
    if _demand(ratings.values()) <= points:
        return {key: steps.share(steps.payable) for key, steps in ratings.items()}
    # A knapsack: by the points used so far, the most karma saved and the steps that points paid in each rating.
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    payable = {key: steps for key, steps in ratings.items() if steps.payable}
    for steps in payable.values():
        options = [(paid, steps.points(paid), saving) for paid, saving in enumerate(steps.savings)]
        following: dict[int, tuple[int, tuple[int, ...]]] = {}
        for used, (total, given) in best.items():
            for paid, taken, saving in options:
                if (now := used + taken) > points and paid:
                    break
                if now not in following or total + saving > following[now][0]:
                    following[now] = (total + saving, (*given, paid))
        best = following
    paid_steps = dict(zip(payable, best[max(best, key=lambda used: (best[used][0], used))][1], strict=True))
    return {key: steps.share(paid_steps.get(key, 0)) for key, steps in ratings.items()}


class Margins:
    """What changing one rating would cost, without sharing all the points again for each."""

    def __init__(self, ratings: Mapping[str, Steps], points: int) -> None:
        self._ratings, self._points = ratings, points
        self._payable = [key for key, steps in ratings.items() if steps.payable]
        self._spare = points - _demand(ratings.values())

    def price(self, key: str, steps: Steps) -> Share:
        old = self._ratings.get(key, Steps())
        points = _demand([steps]) - _demand([old])
        if min(self._spare, self._spare - points) >= 0:
            return Share(points, steps.share(steps.payable).karma - old.share(old.payable).karma)
        return Share(0, self._owed(key, steps) - self._owed(key, old))

    def _owed(self, key: str, steps: Steps) -> int:
        """The least karma owed with these steps for `key`, less the full price of the other ratings."""
        place = self._payable.index(key) if key in self._payable else len(self._payable)
        before, after = self._from_the_first[place], self._from_the_last[max(0, len(self._payable) - place - 1)]
        return sum(steps.prices) - max(
            saving + max(before[used] + after[left - used] for used in range(left + 1))
            for paid, saving in enumerate(steps.savings)
            if (left := self._points - steps.points(paid)) >= 0
        )

    @cached_property
    def _from_the_first(self) -> list[list[int]]:
        return self._tables(self._payable)

    @cached_property
    def _from_the_last(self) -> list[list[int]]:
        return self._tables(reversed(self._payable))

    def _tables(self, keys: Iterable[str]) -> list[list[int]]:
        """For none, one, two of these ratings and so on: the most karma that each number of points saves."""
        tables = [[0] * (self._points + 1)]
        for steps in (self._ratings[key] for key in keys):
            table = last = tables[-1]
            for paid, saving in enumerate(steps.savings):
                used = steps.points(paid)
                table = table[:used] + [max(had, rest + saving) for had, rest in zip(table[used:], last, strict=False)]
            tables.append(table)
        return tables
