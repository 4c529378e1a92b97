from dataclasses import replace

import pytest

from rules.engine.dice.joint import Joint, Mode
from rules.engine.play.rolling import roll
from rules.engine.system import ruleset_of
from tests.rules.helpers import SR5, followed, limit, offers, prepared, rolled, sr5_sheet

TEST = "skill:sneaking"


def free(dice, joint, most=0, **house_rules):
    options = {"pool": len(dice.split()), "limit": most}
    return roll(SR5.rolling, SR5.rolling.prepare_free(options, ruleset_of(SR5).updated(house_rules), joint), dice, None)


def after(joint, result):
    return replace(joint, earlier=(*joint.earlier, ("Someone", result)))


def extended(*throws, target=6, rolls=0):
    """By a runner with a limit of 3, and the pool of the first throw."""
    built = sr5_sheet({"AGI": len(throws[0].split()) - 1, "STR": 3}, {"Sneaking": 1}, stage="play")
    joint = Joint(Mode.EXTENDED, {"target": target, "interval": "hour", "rolls": rolls})
    for dice in throws:
        assert not SR5.rolling.progress(joint).is_done
        joint = after(joint, rolled(built, TEST, dice, joint))
    return built, joint


def team(*throws):
    helpers = tuple(("Helper", free(dice, Joint(Mode.TEAM, {}))) for dice in throws)
    return Joint(Mode.TEAM, {}, helpers, leads=True)


@pytest.mark.rule("SR5-TEST-6")
@pytest.mark.parametrize(
    ("attack", "attack_limit", "defence", "defence_limit", "wins", "net"),
    [
        ("5 5 5", 0, "5 2 2", 0, True, 2),
        ("5 2 2", 0, "5 5 5", 0, False, 2),
        ("5 5 2", 0, "6 6 2", 0, False, 0),
        ("2 2 2", 0, "2 2 2", 0, False, 0),
        ("5 5 5 5", 2, "5 5 5", 0, False, 1),
        ("5 5", 0, "5 5 5", 1, True, 1),
    ],
)
def test_opposed_tests_go_to_the_defender_on_a_tie(attack, attack_limit, defence, defence_limit, wins, net):
    joint = Joint(Mode.OPPOSED, {})
    first = free(attack, joint, attack_limit)
    second = free(defence, after(joint, first), defence_limit)
    attacker, defender = SR5.rolling.opposed(first, second).outcome, SR5.rolling.opposed(second, first).outcome
    assert (first.outcome.passed, attacker.passed, defender.passed) == (False, wins, not wins)
    assert (attacker if wins else defender).extras["net_hits"] == net


@pytest.mark.rule("SR5-TEST-6", "SR5-HR-5")
@pytest.mark.parametrize(("defence", "mishap"), [("2 2", "glitch"), ("5 5", "critical_glitch")])
def test_a_glitch_turns_critical_only_once_the_opposed_test_is_lost(defence, mishap):
    joint = Joint(Mode.OPPOSED, {})
    first = free("1 1 5", joint, **{"critical-glitch-on-failure": True})
    judged = SR5.rolling.opposed(first, free(defence, after(joint, first)))
    assert (first.outcome.mishap, judged.outcome.mishap) == ("glitch", mishap)


@pytest.mark.rule("SR5-TEST-7")
def test_example_4_an_extended_test():
    progress = SR5.rolling.progress(extended("6 6 5 5 2", "5 3 2 1", "6 5 4")[1])
    assert (progress.reached, progress.is_reached, str(progress.time)) == (6, True, "3 hours")


@pytest.mark.rule("SR5-TEST-7")
@pytest.mark.parametrize(
    ("throws", "rolls", "failure"),
    [
        (("5 2", "5"), 0, "no dice are left"),
        (("5 2 2 2", "5 2 2"), 2, "time has run out"),
        (("5 5 5 2", "1 1 2"), 0, "a critical glitch"),
        (("5 5 5 2", "1 1 5"), 0, ""),
    ],
)
def test_how_an_extended_test_fails(throws, rolls, failure):
    assert str(SR5.rolling.progress(extended(*throws, rolls=rolls)[1]).failure) == failure


@pytest.mark.rule("SR5-TEST-7")
@pytest.mark.parametrize(("die", "reached", "fails"), [("3", 1, False), ("4", 0, True), ("6", 0, True)])
def test_the_gm_may_take_hits_off_after_a_glitch(die, reached, fails):
    built, joint = extended("5 5 5 2", "1 1 5")
    first, (_, glitch) = joint.earlier
    assert offers(built, glitch)["setback"].gm_only
    progress = SR5.rolling.progress(after(replace(joint, earlier=(first,)), followed(built, glitch, "setback", die)))
    assert (progress.reached, bool(progress.failure)) == (reached, fails)


@pytest.mark.rule("SR5-TEST-7")
def test_the_intervals():
    field = next(field for field in SR5.rolling.joint_fields[Mode.EXTENDED] if field.key == "interval")
    times = "1 Combat Turn, 1 minute, 10 minutes, 30 minutes, 1 hour, 1 day, 1 week, 1 month"
    assert ", ".join(str(option.label) for option in field.options) == times


@pytest.mark.rule("SR5-TEST-8")
@pytest.mark.parametrize(
    ("test", "throws", "dice", "most"),
    [
        (TEST, ("6 5 3 2", "5 5 1 1 1", "4 3 2"), 10, 6),
        (TEST, ("5 2", "6 2"), 9, 7),
        (TEST, ("5 2", "6 2", "1 1 2"), 9, 5),
        ("skill:archery", ("5 5",), 3, 6),
        ("test:lift", ("5 5 5 5", "5 5 5"), 14, None),
    ],
)
def test_example_5_teamwork(test, throws, dice, most):
    leader = sr5_sheet({"AGI": 4, "STR": 4, "BOD": 5, "REA": 2}, {"Sneaking": 3})
    ready = prepared(leader, test, team(*throws))
    assert (ready.dice, limit(ready)) == (dice, most)


@pytest.mark.rule("SR5-TEST-3")
def test_a_requested_roll_takes_the_gms_threshold_and_modifier():
    request = Joint(Mode.REQUEST, {"threshold": 3, "modifier": -1})
    outcome = rolled(sr5_sheet({"AGI": 2}), "attribute:AGI", "5 5 2", request).outcome
    assert (outcome.hits, outcome.needed, outcome.passed) == (2, 3, False)
