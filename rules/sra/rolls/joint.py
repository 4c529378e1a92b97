"""Opposed, extended and teamwork tests (SRA-TEST-10 to 12)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.base.terms import Term
from rules.engine.base.text import msg
from rules.engine.dice.joint import Joint, Mode, Progress
from rules.engine.dice.rolls import Result
from rules.engine.dice.throws import NOT_YET
from rules.sra.rolls.dice import Throw
from rules.sra.rolls.outcome import read_again


def help_terms(joint: Joint | None) -> Iterator[Term]:
    if joint and joint.mode is Mode.TEAM and joint.leads:
        for name, result in joint.earlier:
            yield Term(msg("Help from %(name)s", name=name), result.outcome.hits, "SRA-TEST-12")


def in_joint(throw: Throw, joint: Joint | None) -> Throw:
    if joint and joint.threshold:
        return replace(throw, threshold=joint.threshold)
    if joint and joint.mode is Mode.OPPOSED:
        return replace(throw, opposed=True, against=score_of(joint.earlier[0][1]) if joint.earlier else NOT_YET)
    if joint and (joint.mode is Mode.EXTENDED or not joint.leads):
        return replace(throw, contributes=True)
    return throw


def score_of(result: Result) -> int:
    return Throw.of(result.test.parameters).score(result.outcome.hits)


def opposed(result: Result, other: Result | None) -> Result:
    """An opposed roll is passed by winning, which is also what its critical and its mishap depend on."""
    return read_again(result.with_throw(against=score_of(other) if other else NOT_YET))


def progress(joint: Joint) -> Progress:
    interval = str(joint.settings.get("interval", ""))
    time = msg("%(rolls)s × %(interval)s", rolls=len(joint.earlier), interval=interval) if interval else ""
    return Progress(sum(result.outcome.hits for _, result in joint.earlier), int(joint.settings["target"]), time)
