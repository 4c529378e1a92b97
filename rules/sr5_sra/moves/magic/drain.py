"""Drain and fading: what they will be, and resisting them (SR5-MAG-4, SR5-MTX-6, SRA-CBT-2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from rules.core.moves import Ask
from rules.core.run import Run
from rules.core.steps import ready
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.fifth.moves.damage import track_picked, wound
from rules.fifth.moves.style import Style, hits_term, switches

LEAST = 2


@dataclass(frozen=True, slots=True)
class Gift:
    """Magic or Resonance, which work alike."""

    attribute: str
    strength: Label
    toll: Label
    resisting: Label
    target: str


MAGIC = Gift("MAG", msg("Force"), msg("Drain"), msg("Resist drain"), "test:resist-drain")
RESONANCE = Gift("RES", msg("Level"), msg("Fading"), msg("Resist fading"), "test:resist-fading")


def at_least_two(total: Total) -> Total:
    return total.at_least(LEAST, msg("It is never below 2"), "SR5-MAG-4")


def _ask(style: Style, run: Run, gift: Gift) -> Ask:
    sheet = run.sheet()
    attributes = style.drain_attributes(sheet)
    return Ask(
        gift.resisting,
        lambda values: style.unskilled(sheet, gift.resisting, attributes, values, [gift.target], resists=True),
        switches(sheet, gift.target),
        reacts=True,
    )


def forecast(style: Style, run: Run, gift: Gift, value: int) -> Iterator[Label]:
    test = ready(run.system, run.sheet(), _ask(style, run, gift), {}).test
    chances = run.system.odds(test).hits if test.dice and not test.barred else (1.0,)
    average = sum(chance * max(0, value - hits) for hits, chance in enumerate(chances))
    yield msg(
        "%(toll)s %(value)s, resisted with %(pool)s: %(chance)s%% to take none, %(average)s on average.",
        toll=gift.toll,
        value=value,
        pool=test.notation,
        chance=min(99, round(100 * sum(chances[value:]))),
        average=round(Decimal(average), 1),
    )


def suffer(style: Style, run: Run, gift: Gift, total: Total, *, is_physical: bool) -> None:
    with run.branch("toll"):
        run.heading(run.actor)
        value = run.number("value", gift.toll, total)
        track = track_picked(run, is_stun=not is_physical)
        resisted = run.step("resist", run.actor, lambda: _ask(style, run, gift))
        left = Total.of(Term(gift.toll, value)).plus([hits_term(resisted, -1)]).at_least(0, msg("It stops at 0"))
        wound(style, run, run.actor, track, run.number("boxes", msg("Boxes"), left))


def rating_of(style: Style, run: Run, gift: Gift) -> int:
    """As it was when the card began."""
    return run.keep("gift", int, lambda: style.value(run.sheet(), gift.attribute))
