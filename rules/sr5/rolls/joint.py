"""Opposed, extended and teamwork tests (SR5-TEST-6 to 8)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.base.terms import Term
from rules.engine.base.text import Label, Text, msg, plural
from rules.engine.dice.joint import Joint, Mode, Progress
from rules.engine.dice.rolls import Result
from rules.engine.dice.throws import NOT_YET
from rules.sr5.rolls.dice import CRITICAL_GLITCH, Throw
from rules.sr5.rolls.outcome import Reading, read_again

_TURNS = plural("%(count)s Combat Turn", "%(count)s Combat Turns", 1)
_MINUTES = plural("%(count)s minute", "%(count)s minutes", 1)
INTERVALS: dict[str, tuple[Text, int]] = {
    "turn": (_TURNS, 1),
    "minute": (_MINUTES, 1),
    "10 minutes": (_MINUTES, 10),
    "30 minutes": (_MINUTES, 30),
    "hour": (plural("%(count)s hour", "%(count)s hours", 1), 1),
    "day": (plural("%(count)s day", "%(count)s days", 1), 1),
    "week": (plural("%(count)s week", "%(count)s weeks", 1), 1),
    "month": (plural("%(count)s month", "%(count)s months", 1), 1),
}


def time_of(interval: str, rolls: int) -> Label:
    unit, count = INTERVALS[interval]
    return replace(unit, args={"count": count * rolls})


def _helpers(joint: Joint | None) -> tuple[tuple[str, Result], ...]:
    return joint.earlier if joint and joint.mode is Mode.TEAM and joint.leads else ()


def joint_terms(joint: Joint | None, most_help: int) -> Iterator[Term]:
    helpers = _helpers(joint)
    yield from (
        Term(msg("Help from %(name)s", name=name), result.outcome.hits, "SR5-TEST-8") for name, result in helpers
    )
    excess = sum(result.outcome.hits for _, result in helpers) - most_help
    yield Term(msg("Help adds %(most)s at most", most=most_help), -max(0, excess), "SR5-TEST-8")
    if joint and joint.mode is Mode.EXTENDED:
        yield Term(msg("A die less for each earlier roll"), -len(joint.earlier), "SR5-TEST-7")


def limit_terms(joint: Joint | None) -> Iterator[Term]:
    yield from joint.adjustments if joint else ()
    helpers = _helpers(joint)
    spoiled = any(result.outcome.mishap == CRITICAL_GLITCH for _, result in helpers)
    ignored = msg("a helper's critical glitch") if spoiled else ""
    for name, result in helpers:
        if result.outcome.hits and not result.outcome.mishap:
            yield Term(msg("Help from %(name)s", name=name), 1, "SR5-TEST-8", ignored=ignored)


def in_joint(throw: Throw, joint: Joint | None) -> Throw:
    if joint and joint.threshold:
        return replace(throw, threshold=joint.threshold)
    if joint and joint.mode is Mode.OPPOSED:
        against = joint.earlier[0][1].outcome.hits if joint.earlier else NOT_YET
        # Whoever takes the place of a voided first side is the one who acts.
        defends = any(not Throw.of(result.test.parameters).defends for _, result in joint.earlier)
        return replace(throw, opposed=True, defends=defends, against=against)
    if joint and (joint.mode is Mode.EXTENDED or not joint.leads):
        return replace(throw, contributes=True, extended=joint.mode is Mode.EXTENDED)
    return throw


def opposed(result: Result, other: Result | None) -> Result:
    if not other:
        return read_again(result.with_throw(against=NOT_YET))
    mine, theirs = Throw.of(result.test.parameters), Throw.of(other.test.parameters)
    if mine.smackdown and theirs.smackdown:
        # Each would outbid the other without end, so neither does.
        return result
    return read_again(result.with_throw(against=other.outcome.hits))


def progress(joint: Joint) -> Progress:
    reached, needed = 0, int(joint.settings["target"])
    failure: Label = ""
    for _, result in joint.earlier:
        setback = Reading.of(result.outcome).setback
        reached += result.outcome.hits - setback
        if result.outcome.mishap == CRITICAL_GLITCH:
            failure = msg("a critical glitch")
        elif setback and reached <= 0:
            failure = msg("a glitch undid it all")
    if joint.earlier and reached < needed and not failure:
        last = Throw.of(joint.earlier[-1][1].test.parameters)
        if last.dice - last.pushed <= 1:
            failure = msg("no dice are left")
        elif len(joint.earlier) == joint.settings.get("rolls"):
            failure = msg("time has run out")
    return Progress(max(0, reached), needed, time_of(str(joint.settings["interval"]), len(joint.earlier)), failure)
