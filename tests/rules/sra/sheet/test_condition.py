import pytest

from tests.rules.helpers import SRA, bonus, sheet, stock

pytestmark = pytest.mark.rule("SRA-DRV-1")

BODY = {"CAR": 3, "MEN": 3, "REA": 4, "INT": 3}


def after(built, *hits):
    for track, boxes in hits:
        built = SRA.sheet(SRA.damaged(built, track, boxes), built.rules)
    return built


def filled(built):
    return built.tracks["physical"].filled, built.tracks["stun"].filled


def test_boxes_follow_the_augmented_attributes():
    tracks = sheet(BODY, possessions=[bonus("attribute:CAR", 2)]).tracks
    assert (tracks["physical"].size, tracks["physical"].overflow_size, tracks["stun"].size) == (13, 5, 10)


@pytest.mark.parametrize(("physical", "stun", "penalty"), [(2, 2, 0), (3, 0, 1), (5, 4, 2), (9, 9, 6), (14, 0, 3)])
def test_each_track_gives_its_own_penalty(physical, stun, penalty):
    figures = sheet(BODY, damage={"physical": physical, "stun": stun}).figures
    assert figures["wound_modifier"].total.value == -penalty
    assert figures["initiative_now"].total.value == 7 - penalty


def test_stun_overflows_two_for_one_at_once_or_box_by_box():
    assert filled(after(sheet(BODY), ("stun", 14))) == (2, 10)
    assert filled(after(sheet(BODY), *[("stun", 1)] * 14)) == (2, 10)
    assert filled(after(sheet(BODY), ("stun", 13), ("stun", 3))) == (2, 10)
    assert filled(after(sheet(BODY), ("stun", 10), ("stun", 1), ("stun", -1), ("stun", 1), ("stun", 1))) == (0, 10)


@pytest.mark.parametrize(("boxes", "state"), [(10, ""), (11, "Unconscious"), (14, "Dying"), (15, "Dead")])
def test_condition(boxes, state):
    assert str(sheet(BODY, damage={"physical": boxes}).condition) == state


@pytest.mark.rule("SRA-DRV-2")
def test_initiative():
    def written(*possessions):
        return str(sheet(BODY, possessions=possessions).figures["initiative_now"].text)

    assert written() == "7 + 1d6"
    assert written(stock("implant", "Wired reflexes", rating=2), stock("implant", "Reaction enhancers")) == "9 + 3d6"
    assert written(bonus("initiative_dice", 9)) == "7 + 5d6"
