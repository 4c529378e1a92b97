"""Opposed tests, success contests, tests over time, and ranked teamwork (SR3-TEST-4 and 5, HR-09)."""

from dataclasses import replace

from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import SkillLine
from rules.engine.dice.joint import Joint, Mode, Progress
from rules.engine.dice.rolls import Result
from rules.engine.dice.throws import NOT_YET
from rules.sr3.rolls.dice import Throw, nth_best, read_again

TEAMWORK = "teamwork-tests"
_TEAM_CATEGORIES = ("technical", "social", "knowledge")


def check_teamwork(is_on: bool, line: SkillLine | None) -> None:
    if not is_on:
        raise RuleError(msg("SR3 has no teamwork roll, unless the house rule for it is on."), "start")
    if line and line.definition.category not in _TEAM_CATEGORIES:
        raise RuleError(msg("Teamwork is for technical, social and knowledge skills."), "start")


def why_no_teamwork(throw: Throw, *, uses_pools: bool) -> Label:
    if not throw.rank:
        return msg("Everyone in a team needs a rank in the skill.")
    return msg("Only the team's best member can use a pool.") if uses_pools and not throw.takes_karma else ""


def in_joint(throw: Throw, joint: Joint | None) -> Throw:
    if not joint:
        return throw
    if joint.threshold:
        return replace(throw, threshold=joint.threshold)
    if joint.mode is Mode.OPPOSED:
        return replace(throw, opposed=True, against=joint.earlier[0][1].outcome.hits if joint.earlier else NOT_YET)
    if joint.mode is Mode.TEAM and joint.leads:
        return _led(throw, [result for _, result in joint.earlier])
    return replace(throw, contributes=True, takes_karma=joint.mode is not Mode.TEAM)


def _led(throw: Throw, helpers: list[Result]) -> Throw:
    """The leader's throw with the team's help.

    Among equal ranks the leader comes first, then those who rolled first.
    """
    ranked = sorted([None, *helpers], key=lambda result: -(Throw.of(result.test.parameters) if result else throw).rank)
    others = [(place, result.outcome) for place, result in enumerate(ranked, start=1) if result]
    helped = sum(outcome.hits // place for place, outcome in others)
    if throw.is_open:
        helped = max((nth_best(outcome.dice, place) for place, outcome in others), default=0)
    return replace(throw, place=ranked.index(None) + 1, helped=helped, takes_karma=ranked[0] is None)


def opposed(result: Result, other: Result | None) -> Result:
    return read_again(result.with_throw(against=other.outcome.hits if other else NOT_YET))


def progress(joint: Joint) -> Progress:
    return Progress(sum(result.outcome.hits for _, result in joint.earlier), int(joint.settings["target"]))
