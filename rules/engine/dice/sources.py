"""Where die faces come from: a random source that is passed in, or real dice typed by the player."""

import re
from collections.abc import Sequence
from random import Random
from typing import Protocol

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import quoted
from rules.engine.base.terms import Term
from rules.engine.base.text import msg, plural

FIELD = "dice"
_DIE = r"(?:6\+)*[1-6]"
_HIGHEST_TOTAL = 600
_LONGEST_INPUT = 20 * limits.DICE


class Dice(Protocol):
    def roll(self, count: int) -> list[int]: ...

    def totals(self, count: int, enough: int) -> list[int]:
        """Rolls dice whose 6s are rolled again and added. A real die may stop once it has reached `enough`."""

    def finish(self) -> None:
        """Called once the test has all the dice that it needs."""


class RandomDice:
    def __init__(self, source: Random) -> None:
        self._source = source

    def roll(self, count: int) -> list[int]:
        return [self._source.randint(1, 6) for _ in range(count)]

    def totals(self, count: int, enough: int) -> list[int]:
        totals = self.roll(count)
        for position in range(count):
            # The cap only stops a loaded source.
            while totals[position] % 6 == 0 and totals[position] < _HIGHEST_TOTAL:
                totals[position] += self.roll(1)[0]
        return totals

    def finish(self) -> None:
        pass


class TypedDice:
    """Hands out the typed faces in order: first the pool, then the dice that it adds."""

    def __init__(self, typed: str) -> None:
        if len(typed) > _LONGEST_INPUT:
            raise RuleError(msg("That is more dice than any roll can use."), FIELD)
        faces = re.sub(r"[\s,;./-]", "", typed)
        if wrong := re.search(r"[^1-6+]", faces):
            raise RuleError(msg("“%(typed)s” is not the face of a die: use 1 to 6.", typed=quoted(wrong[0])), FIELD)
        if not re.fullmatch(f"(?:{_DIE})*", faces):
            raise RuleError(msg("Only a 6 is rolled again. Write that as 6+4."), FIELD)
        self._faces = [sum(map(int, die.split("+"))) for die in re.findall(_DIE, faces)]
        self._used = 0

    def roll(self, count: int) -> list[int]:
        if max(faces := self._take(count), default=0) > 6:
            raise RuleError(msg("“+” is not the face of a die: use 1 to 6."), FIELD)
        return faces

    def totals(self, count: int, enough: int) -> list[int]:
        totals = self._take(count)
        if any(total % 6 == 0 and total < enough for total in totals):
            raise RuleError(msg("Roll each 6 again, and write it as 6+4."), FIELD)
        return totals

    def _take(self, count: int) -> list[int]:
        first, self._used = self._used, self._used + count
        if self._used <= len(self._faces):
            return self._faces[first : self._used]
        if not first:
            raise self._wrong_count()
        raise RuleError(
            plural(
                "These dice bring %(count)s more die: roll it and add it at the end.",
                "These dice bring %(count)s more dice: roll them and add them at the end.",
                self._used - len(self._faces),
            ),
            FIELD,
        )

    def finish(self) -> None:
        if self._used != len(self._faces):
            raise self._wrong_count()

    def _wrong_count(self) -> RuleError:
        return RuleError(
            plural(
                "This roll needs %(count)s die, and you gave %(given)s.",
                "This roll needs %(count)s dice, and you gave %(given)s.",
                self._used,
                given=len(self._faces),
            ),
            FIELD,
        )


def dice_for(typed: str, source: Random) -> Dice:
    return TypedDice(typed) if typed.strip() else RandomDice(source)


def exploded(source: Dice, count: int, face: int) -> list[int]:
    """Each die that shows `face` brings another, which comes after the rest."""
    faces = latest = source.roll(count)
    # The cap only stops a loaded source: fair dice never come near it.
    while face in latest and len(faces) < 3 * limits.DICE:
        latest = source.roll(latest.count(face))
        faces = faces + latest
    return faces


def dice_term(faces: Sequence[int], rule: str = "") -> Term:
    return Term(msg("Dice: %(faces)s", faces=" ".join(map(str, faces))), sum(faces), rule)
