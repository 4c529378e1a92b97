"""What can be done to a roll once it is made: a spend marked *after*, a critical's reward, a fumble's penalty."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.base.text import msg, plural
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Effect, Entry
from rules.engine.content.possessions import Possession
from rules.engine.dice.rolls import Amendment, Die, Offer, Result
from rules.engine.dice.sources import Dice
from rules.sr5_sra.rolls.roll_options import next_try
from rules.sra.rolls import spends
from rules.sra.rolls.dice import FUMBLE, Throw, marked
from rules.sra.rolls.outcome import NO_MISHAP, Reading, fumble_penalty, read_again, rewards

PENALTY = "penalty"
CRITICAL = "effect.critical"
# Each with the trait that the test must have.
_CANCELS = ((spends.CLOSE_CALL, ""), (spends.REPAIR, "implant"), (spends.MIRACLE, "magic"))


def offers(sheet: Sheet | None, result: Result) -> Iterator[Offer]:
    throw, outcome = Throw.of(result.test.parameters), result.outcome
    reading = Reading.of(outcome)
    if not throw.is_decided or reading.penalised:
        return
    critical = int(outcome.extras["critical"])
    if critical and not reading.reward:
        yield from (Offer(key, label, leaves_effect=key == "initiative") for key, label in rewards(critical).items())
    if not sheet:
        return
    if not result.test.spend:
        barred = "CHC" if "skillsoft" in result.test.traits else ""
        for offer in _spends(result, reading):
            if offer.spend and offer.spend.pool != barred and sheet.can_pay(offer.spend):
                yield offer
    if outcome.mishap == FUMBLE:
        dice = fumble_penalty(throw, reading)
        label = plural("−%(count)s die on the next roll", "−%(count)s dice on the next roll", dice)
        yield Offer(PENALTY, label, gm_only=True, leaves_effect=True)


def _spends(result: Result, reading: Reading) -> Iterator[Offer]:
    misses = sum(not die.hit for die in result.outcome.dice)
    if misses and not (reading.reward and result.outcome.passed):
        yield Offer(spends.SECOND_CHANCE.key, spends.priced(spends.SECOND_CHANCE), spends.SECOND_CHANCE, dice=misses)
    for spend, trait in _CANCELS:
        if result.outcome.mishap and (not trait or trait in result.test.traits):
            yield Offer(spend.key, spends.priced(spend), spend)


def follow_up(result: Result, offer: Offer, source: Dice) -> Amendment:
    if offer.key == PENALTY:
        dice = fumble_penalty(Throw.of(result.test.parameters), Reading.of(result.outcome))
        entry = Entry(
            id="effect.fumble",
            kind="effect",
            name=msg("The GM's penalty").key,
            effects=(Effect(target="tests", value=-dice),),
        )
        return Amendment(read_again(result, penalised=True), Possession(entry=entry, once=True))
    if offer.key == "initiative":
        bonus = Effect(target="initiative", value=int(result.outcome.extras["critical"]))
        entry = Entry(id=CRITICAL, kind="effect", name=msg("A critical's initiative").key, effects=(bonus,))
        return Amendment(
            read_again(result, reward=offer.key), Possession(entry=entry, turns=1, waits=True, active=False)
        )
    if not offer.spend:
        return Amendment(read_again(result, reward=offer.key))
    result = replace(result, test=result.test.spending(offer.spend))
    if offer.key == spends.SECOND_CHANCE.key:
        return Amendment(read_again(result, _rerolled(result, source), mishap=result.outcome.mishap or NO_MISHAP))
    return Amendment(read_again(result, mishap=NO_MISHAP))


def _rerolled(result: Result, source: Dice) -> list[Die]:
    """An untrained roll loses one 1 in all, and Aptitude's 6s are shared between both throws."""
    throw, first = Throw.of(result.test.parameters), result.outcome.dice
    kept = [die for die in first if die.hit]
    faces = [die.face for die in first] + source.roll(len(first) - len(kept))
    return kept + marked(throw, faces)[len(first) :]


def retry_options(result: Result) -> dict[str, int] | None:
    throw = Throw.of(result.test.parameters)
    if result.outcome.passed or throw.resistance or throw.opposed:
        return None
    return next_try(result.options)
