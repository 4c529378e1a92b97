from collections import Counter
from random import Random

import pytest
from django.core.management import CommandError

from rules.engine.dice.sources import RandomDice
from tests.rules.helpers import as_json, command

C, F = "complication", "fumble"


def case(rules, flags, dice, hits, passed, critical=0, mishap=None):
    expected = {"dice": [int(d) for d in dice.split()], "hits": hits, "passed": passed, "critical": critical}
    return pytest.param(
        flags, dice, expected | {"mishap": mishap}, marks=pytest.mark.rule(*rules.split()), id=f"{flags}: {dice}"
    )


# fmt: off
WORKED_EXAMPLES = [
    case("SRA-TEST-1 SRA-TEST-2", "--pool 6 --skill 2 --threshold 2", "1 2 3 4 5 6", 2, True),
    case("SRA-TEST-5", "--pool 6 --skill 3 --threshold 2", "1 1 1 1 4 5", 4, True, critical=2),
    case("SRA-TEST-5", "--pool 6 --skill 3 --threshold 5", "1 1 1 4 5 5", 3, False),
    case("SRA-TEST-6 SRA-TEST-7", "--pool 5 --skill 3", "2 4 6 6 6", 1, True, mishap=C),
    case("SRA-TEST-7", "--pool 5 --skill 3 --threshold 2", "2 4 6 6 6", 1, False, mishap=F),
    case("SRA-TEST-6", "--pool 2 --skill 3", "2 6", 1, True),
    case("SRA-TEST-3 SRA-TEST-6", "--pool 6 --skill 0", "1 1 3 5 6 6", 1, True, mishap=C),
    case("SRA-TEST-9", "--pool 6 --skill 7 --threshold 6", "2 5 6 6 6 6", 4, False, mishap=C),
    case("SRA-TEST-8", "--pool 6 --skill 3 --set-aside 3 --threshold 4", "2 4 5", 4, True),
    case("SRA-TEST-8", "--pool 6 --skill 3 --set-aside 3", "4 4 5", 0, False),
    case("SRA-TEST-8", "--pool 6 --skill 3 --set-aside 3 --threshold 2", "2 6 6", 1, False, mishap=F),
]
EDGES = [
    case("SRA-TEST-3", "--pool 3 --skill 0", "1 2 3", 0, False),
    case("SRA-TEST-3", "--pool 3 --skill 0 --rule untrained-first-one-counts", "1 2 3", 1, True),
    case("SRA-TEST-5", "--pool 4 --skill 0", "1 1 1 1", 3, True),
    case("SRA-TEST-5", "--pool 3 --skill 1", "1 1 2", 2, True),
    case("SRA-TEST-5 SRA-TEST-7", "--pool 6 --skill 1", "1 1 1 6 6 6", 3, True, critical=1),
    case("SRA-TEST-5 SRA-TEST-7", "--pool 6 --skill 1 --threshold 4", "1 1 1 6 6 6", 3, False, mishap=F),
    case("SRA-TEST-6", "--pool 1 --skill 3", "6", 0, False, mishap=F),
    case("SRA-TEST-6", "--pool 2 --skill 3", "6 6", 0, False, mishap=F),
    case("SRA-TEST-6", "--pool 4 --skill 3", "1 4 6 6", 1, True, mishap=C),
    case("SRA-TEST-6", "--pool 5 --skill 3", "1 4 4 6 6", 1, True),
    case("SRA-TEST-6", "--pool 2 --skill 0", "2 6", 0, False, mishap=F),
    case("SRA-TEST-6", "--pool 2 --skill 0", "2 5", 0, False),
    case("SRA-TEST-6", "--pool 7 --skill 0", "2 2 2 2 2 6 6", 0, False),
    case("SRA-TEST-7", "--pool 5 --skill 3 --threshold 2 --rule fumble-needs-no-hits", "2 4 6 6 6", 1, False, mishap=C),
    case("SRA-TEST-7", "--pool 3 --skill 3 --rule fumble-needs-no-hits=true", "4 6 6", 0, False, mishap=F),
    case("SRA-TEST-9", "--pool 5 --skill 6", "5 5 4 6 6", 4, True),
    case("SRA-TEST-8 SRA-TEST-9", "--pool 5 --skill 7 --set-aside 2 --threshold 2", "5 6 6", 1, False, mishap=F),
    case("SRA-SPD-3", "--pool 2 --skill 3 --push 2", "1 1 4 5 1 4 2", 4, True, critical=1),
    case("SRA-SPD-3", "--pool 0 --skill 3 --push 2", "2 5", 1, True),
    case("SRA-SPD-3", "--pool -2 --skill 3 --push 2", "2 5", 1, True),
    case("SRA-SPD-3", "--pool 2 --skill 3 --push 1", "1 1 6 6 6", 2, True),
    case("SRA-SPD-3", "--pool 2 --skill 3 --push 2", "2 4 6 6", 1, True, mishap=C),
    case("SRA-SPD-3 SRA-TEST-3", "--pool 3 --skill 0 --push 1", "1 2 3 4 1 5", 1, True),
    case("SRA-SPD-3 SRA-TEST-8", "--pool 2 --skill 3 --push 3 --set-aside 3", "2 4", 4, True),
]
# fmt: on


@pytest.mark.parametrize(("flags", "dice", "expected"), WORKED_EXAMPLES + EDGES)
def test_scoring(flags, dice, expected):
    assert as_json("roll", "sra", *flags.split(), "--dice", dice) == expected


@pytest.mark.rule("SRA-TEST-2", "SRA-TEST-8")
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("sra --pool 0 --skill 3", "no dice to roll"),
        ("sra --pool 6 --skill 2 --set-aside 3", "set aside 2 at most"),
        ("sra --pool 9 --skill 7 --set-aside 6", "set aside 5 at most"),
        ("sra --pool 6 --skill 0 --set-aside 1", "set aside 0 at most"),
        ("sra --pool 4 --skill 3 --set-aside 3", "at least two dice"),
        ("sra --pool 101 --skill 3", "--pool: 101 is out of range"),
        ("sra --pool 99 --skill 3 --push 2", "100 dice at most"),
        ("sra --pool six --skill 3", "“six” is not a number"),
        ("sra --pool 3", "--skill: Skill rating is needed"),
        ("sra --pool 3 --skill 3 --dice 1,2", "needs 3 dice, and you gave 2"),
        ("sra --pool 3 --skill 3 --dice 1,2,3,4", "needs 3 dice, and you gave 4"),
        ("sra --pool 1 --skill 3 --push 1 --dice 1,2", "bring 1 more die"),
        ("sra --pool 2 --skill 3 --dice 1,7", "“7” is not the face of a die"),
        ("sra --pool 2 --skill 3 --dice=", "No dice were given"),
        ("sra --pool 2 --skill 3 --rule uncany-valley", "Did you mean “uncanny-valley”"),
        ("sra --pool 2 --skill 3 --rule uncanny-valley=maybe", "neither on nor off"),
        ("sra --pool 2 --skill 3 --rule wound-step", "needs a value"),
        ("gurps --pool 2 --skill 3", "Unknown game system"),
    ],
)
def test_refusals_name_their_cause(flags, cause):
    with pytest.raises(CommandError, match=cause):
        command("roll", *flags.split())


def test_a_random_roll_scores_as_its_dice_do_when_typed_back():
    flags = ["roll", "SRA", "--pool", 20, "--skill", 3, "--push", 4]
    rolled = as_json(*flags)
    assert len(rolled["dice"]) == 24 + rolled["dice"].count(1)
    assert as_json(*flags, "--dice", " ".join(map(str, rolled["dice"]))) == rolled


def test_random_dice_show_every_face_evenly():
    counts = Counter(RandomDice(Random(1)).roll(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_the_roll_is_printed_for_people():
    printed = command("roll", "sra", "--pool", 3, "--skill", 2, "--dice", "111")
    assert printed == "3d ≤2: 1 1 1\n3 hits, 1 needed: Success, Critical +1\n"
