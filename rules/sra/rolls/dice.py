"""Scores SRA dice (SRA-TEST-1 to 9, SRA-SPD-3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rules.engine.dice.rolls import Die
from rules.engine.dice.sources import Dice, exploded
from rules.engine.dice.throws import NOT_YET, StoredThrow
from rules.sra.content.definitions import TOP_RATING

COMPLICATION = "complication"
FUMBLE = "fumble"
ONES_FOR_CRITICAL = 3


@dataclass(frozen=True, slots=True)
class Throw(StoredThrow):
    """All that decides how a handful of dice is read."""

    dice: int
    rating: int
    threshold: int = 1
    set_aside: int = 0
    ones_explode: bool = False
    first_one_counts: bool = False
    fumble_needs_no_hits: bool = False
    resistance: bool = False
    """Has no critical success and no mishap."""
    contributes: bool = False
    """Its hits go towards a larger test, so it is not announced as a success or a failure."""
    opposed: bool = False
    against: int = NOT_YET
    """The other side's score, once it has rolled."""

    def score(self, hits: int) -> int:
        return hits + min(self.rating, TOP_RATING)

    @property
    def is_decided(self) -> bool:
        return not self.opposed or self.against >= 0

    @property
    def needed(self) -> int:
        return max(0, self.against + 1 - self.score(0)) if self.opposed else self.threshold

    @property
    def hit_number(self) -> int:
        return min(max(self.rating, 1), TOP_RATING)

    @property
    def sixes_that_hit(self) -> int:
        return 0 if self.set_aside else max(0, self.rating - TOP_RATING)

    @property
    def discards_first_one(self) -> bool:
        return not self.rating and not self.first_one_counts

    @property
    def sixes_for_mishap(self) -> int:
        half = ceil(self.dice / 2)
        if not self.rating:
            return max(1, half - 1)
        return self.dice if self.dice <= 2 else half


@dataclass(frozen=True, slots=True)
class Verdict:
    hits: int
    passed: bool
    critical: int
    mishap: str | None
    risk_paid: bool
    cancelled: bool


def judge(throw: Throw, rolled_hits: int, ones: int, sixes: int) -> Verdict:
    """`sixes` counts those of the first throw only."""
    too_many_sixes = sixes >= throw.sixes_for_mishap and not throw.resistance
    risk_paid = bool(rolled_hits) and not too_many_sixes
    hits = rolled_hits + (throw.set_aside if risk_paid else 0)
    passed = throw.is_decided and hits >= throw.needed
    critical = max(0, ones - ONES_FOR_CRITICAL + 1) if passed and throw.rating and not throw.resistance else 0
    mishap = None
    if too_many_sixes and not critical:
        spared = passed or throw.sixes_that_hit or (hits and throw.fumble_needs_no_hits)
        mishap = COMPLICATION if spared else FUMBLE
    return Verdict(hits, passed, critical, mishap, risk_paid, cancelled=too_many_sixes and bool(critical))


def roll_faces(throw: Throw, dice: Dice) -> list[int]:
    return exploded(dice, throw.dice, 1) if throw.ones_explode else dice.roll(throw.dice)


def marked(throw: Throw, faces: Sequence[int]) -> list[Die]:
    sixes_left, discard = throw.sixes_that_hit, throw.discards_first_one
    dice = []
    for position, face in enumerate(faces):
        hit = face <= throw.hit_number
        if face == 1 and discard:
            hit = discard = False
        elif face == 6 and sixes_left:
            hit, sixes_left = True, sixes_left - 1
        added = position >= throw.dice
        dice.append(Die(face, hit, bad=face == 6 and not added and not throw.resistance, added=added))
    return dice
