"""Scores SR5 dice (SR5-TEST-1 to 5, SR5-EDGE-2)."""

from dataclasses import dataclass

from rules.engine.dice.rolls import Die
from rules.engine.dice.sources import Dice, exploded
from rules.engine.dice.throws import NOT_YET, StoredThrow

GLITCH = "glitch"
CRITICAL_GLITCH = "critical_glitch"
LOWEST_HIT = 5
DICE_FOR_A_BOUGHT_HIT = 4
SMACKDOWN_NET_HITS = 4
NO_LIMIT = -1


@dataclass(frozen=True, slots=True)
class Throw(StoredThrow):
    """All that decides how a handful of dice is read."""

    dice: int
    limit: int = NO_LIMIT
    threshold: int = 1
    pushed: int = 0
    """How many of the dice are Edge's, added before the roll. Then every 6 brings another die."""
    edge: int = 0
    """The Edge rating, for a push after the roll."""
    buys_hits: bool = False
    smackdown: bool = False
    spare_ones: int = 0
    """How many fewer 1s make a glitch."""
    exploded_dice_glitch: bool = False
    critical_on_failure: bool = False
    uses_of_edge: int = 1
    can_be_retried: bool = True
    extended: bool = False
    contributes: bool = False
    """Its hits go towards a larger test, so it is not announced as a success or a failure."""
    opposed: bool = False
    defends: bool = False
    against: int = NOT_YET
    """The other side's counted hits."""

    @property
    def is_rolled(self) -> bool:
        return not (self.buys_hits or self.smackdown)

    @property
    def is_decided(self) -> bool:
        return not self.opposed or self.against != NOT_YET

    @property
    def needed(self) -> int:
        return max(0, self.against) + (not self.defends) if self.opposed else self.threshold

    @property
    def bar(self) -> int:
        """What net hits are counted from."""
        return max(0, self.against) if self.opposed else 0 if self.contributes else self.threshold

    def counted(self, hits: int) -> int:
        return hits if self.limit == NO_LIMIT else min(hits, self.limit)

    def is_glitch(self, ones: int, dice: int) -> bool:
        return bool(ones) and 2 * (ones + self.spare_ones) > dice

    def passes(self, hits: int) -> bool:
        return self.is_decided and hits >= self.needed

    def mishap(self, glitched: bool, hits: int) -> str | None:
        if not glitched:
            return None
        failed = self.is_decided and not self.contributes and not self.passes(hits)
        return CRITICAL_GLITCH if not hits or (failed and self.critical_on_failure) else GLITCH


def thrown(count: int, source: Dice, *, explode: bool) -> list[Die]:
    faces = exploded(source, count, 6) if explode else source.roll(count)
    return [Die(face, face >= LOWEST_HIT, added=position >= count) for position, face in enumerate(faces)]
