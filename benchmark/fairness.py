"""A chi-square check of the dice that the server throws."""

from collections import Counter
from collections.abc import Iterable
from math import erfc, exp, pi, sqrt
from secrets import SystemRandom

from rules.engine.dice.sources import RandomDice

THROWS = 600_000


def chi_square(faces: Iterable[int]) -> tuple[float, float]:
    """The statistic, and how often fair dice give a larger one (five degrees of freedom)."""
    counts = Counter(faces)
    expected = counts.total() / 6
    value = sum((counts[face] - expected) ** 2 / expected for face in range(1, 7))
    return value, erfc(sqrt(value / 2)) + sqrt(2 * value / pi) * exp(-value / 2) * (1 + value / 3)


def dice_figures() -> dict[str, float]:
    value, chance = chi_square(RandomDice(SystemRandom()).roll(THROWS))
    return {"dice_chi_square": value, "dice_p": chance}
