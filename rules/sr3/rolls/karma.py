"""The uses of the Karma Pool after a roll, and refilling the dice pools (SR3-KP-2, SR3-POOL-6)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.base.fields import Values
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import StateKeys, Until
from rules.engine.dice.rolls import Amendment, Declaration, Die, Offer, Result, Spend
from rules.engine.dice.sources import Dice
from rules.engine.play.turns import is_fighting
from rules.sr3.rolls.dice import Reading, Throw, read_again
from rules.sr3.sheet.dice_pools import COMBAT, KARMA, KEPT_FROM_POOL, SPELL

_AVERT = Spend("avert", msg("Avert the disaster"), KARMA)
_BUY = Spend(
    "buy-success",
    msg("Buy a success"),
    KARMA,
    burns=True,
    warning=msg("This lowers the Karma Pool by 1 for good. Go on?"),
)
_REFILL = Spend("refill", msg("A new turn"), COMBAT, points=-1)


def extra_dice(count: int) -> Spend:
    return Spend("extra-dice", msg("Karma dice"), KARMA, count * (count + 1) // 2)


def _offer(spend: Spend, dice: int = 0) -> Offer:
    label = msg("%(name)s · %(points)s Karma", name=spend.name, points=spend.points)
    return Offer(spend.key, msg("%(name)s · burn 1 Karma", name=spend.name) if spend.burns else label, spend, dice)


def offers(sheet: Sheet | None, result: Result) -> Iterator[Offer]:
    if sheet and Throw.of(result.test.parameters).takes_karma:
        yield from (offer for offer in _uses(result) if offer.spend and sheet.can_pay(offer.spend))


def _uses(result: Result) -> Iterator[Offer]:
    throw, outcome, reading = Throw.of(result.test.parameters), result.outcome, Reading.of(result.outcome)
    if outcome.mishap:
        yield _offer(_AVERT)
    elif throw.is_open and not reading.averted:
        yield _offer(Spend("reroll", msg("Reroll the lowest die"), KARMA, reading.rerolls + 1), 1)
    elif not reading.averted and not throw.is_at_its_cap(outcome.hits):
        if failed := sum(not die.hit and not die.added for die in outcome.dice):
            yield _offer(Spend("reroll", msg("Reroll the failures"), KARMA, reading.rerolls + 1), failed)
        if failed < throw.dice:
            yield _offer(_BUY)


def follow_up(result: Result, offer: Offer, source: Dice) -> Amendment:
    assert offer.spend
    throw, reading = Throw.of(result.test.parameters), Reading.of(result.outcome)
    result = replace(result, test=result.test.spending(offer.spend))
    if offer.key == _AVERT.key:
        return Amendment(read_again(result, averted=True))
    if offer.key == _BUY.key:
        return Amendment(read_again(result, bought=reading.bought + 1))
    kept = sorted(result.outcome.dice, key=lambda die: (die.added, die.face))[offer.dice :]
    dice = [*kept, *(Die(face) for face in source.totals(offer.dice, throw.enough))]
    return Amendment(read_again(result, dice, rerolls=reading.rerolls + 1))


def refilled(build: Build) -> Build:
    spent = {KARMA: build.spent.get(KARMA, 0), SPELL: KEPT_FROM_POOL.of(build)}
    return replace(build, spent={key: count for key, count in spent.items() if count})


def declarations(sheet: Sheet) -> list[Declaration]:
    note = msg("Refill the dice pools. In a fight each turn does that by itself.")
    return [] if is_fighting(sheet.build) else [Declaration(_REFILL, note)]


def declared(keys: StateKeys, sheet: Sheet, declaration: Declaration, values: Values) -> tuple[Build, Label]:
    return keys.expired(refilled(sheet.build), Until.NEXT_TURN), msg("The dice pools refill")
