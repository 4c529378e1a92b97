"""What can be done to a roll once it is made: a use of Edge, or the GM's setback on an extended test."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import msg
from rules.engine.character.sheet import Sheet
from rules.engine.dice.rolls import Amendment, Offer, Result
from rules.engine.dice.sources import Dice
from rules.sr5.rolls import spends
from rules.sr5.rolls.dice import GLITCH, NO_LIMIT, Throw, thrown
from rules.sr5.rolls.outcome import Reading, for_glitch, read_again
from rules.sr5_sra.rolls.roll_options import next_try

SETBACK = "setback"


def offers(sheet: Sheet | None, result: Result) -> Iterator[Offer]:
    throw, outcome = Throw.of(result.test.parameters), result.outcome
    if not throw.is_rolled or Reading.of(outcome).setback:
        return
    used = {spend.key for spend in result.test.spends}
    if sheet and len(used) < throw.uses_of_edge:
        for offer in _uses_of_edge(throw, result):
            if offer.spend and offer.key not in used and sheet.can_pay(offer.spend):
                yield offer
    if throw.extended and outcome.mishap == GLITCH:
        yield Offer(SETBACK, msg("Take 1d6 hits off the total"), dice=1, gm_only=True)


def _uses_of_edge(throw: Throw, result: Result) -> Iterator[Offer]:
    outcome = result.outcome
    misses = sum(not die.hit for die in outcome.dice)
    is_held = throw.limit != NO_LIMIT and outcome.hits >= throw.limit
    failed = throw.is_decided and not throw.contributes and not outcome.passed
    for spend, dice, applies in (
        (spends.PUSH, throw.edge, throw.edge),
        (spends.SECOND_CHANCE, misses, misses and not is_held),
        (spends.CLOSE_CALL, 0, outcome.mishap),
        (spends.SMACKDOWN, 0, failed),
    ):
        if applies:
            yield Offer(spend.key, spends.priced(spend), spend, dice=dice)


def follow_up(result: Result, offer: Offer, source: Dice) -> Amendment:
    if not offer.spend:
        return Amendment(read_again(result, setback=source.roll(1)[0]))
    result = replace(result, test=result.test.spending(offer.spend))
    match offer.spend:
        case spends.PUSH:
            return Amendment(_pushed(result, source))
        case spends.SECOND_CHANCE:
            kept = [die for die in result.outcome.dice if die.hit]
            rerolled = thrown(len(result.outcome.dice) - len(kept), source, explode=False)
            return Amendment(read_again(result, kept + rerolled, hits_before_reroll=result.outcome.hits))
        case spends.CLOSE_CALL:
            return Amendment(read_again(result, close_call=True))
    return Amendment(read_again(_unlimited(result, result.test.pool).with_throw(smackdown=True)))


def _unlimited(result: Result, pool: Total) -> Result:
    test = replace(result.test, pool=pool, breakdowns=(), notation=msg("%(dice)sd", dice=max(0, pool.value)))
    return replace(result, test=test).with_throw(limit=NO_LIMIT)


def _pushed(result: Result, source: Dice) -> Result:
    """Only the Edge dice explode."""
    throw, reading = Throw.of(result.test.parameters), Reading.of(result.outcome)
    dice, ones, checked = for_glitch(throw, thrown(throw.edge, source, explode=True))
    pool = result.test.pool.plus([Term(spends.PUSH.name, throw.edge, "SR5-EDGE-2")])
    result = _unlimited(result, pool)
    return read_again(
        result, [*result.outcome.dice, *dice], ones=reading.ones + ones, checked=reading.checked + checked
    )


def retry_options(result: Result) -> dict[str, int] | None:
    throw = Throw.of(result.test.parameters)
    return None if result.outcome.passed or throw.opposed or not throw.can_be_retried else next_try(result.options)
