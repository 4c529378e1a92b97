import pytest

from rules.files.character.reading import read_character
from rules.files.character.writing import write_character
from tests.rules.helpers import HEADER, SR5, budget, changed, pricing, priorities, skill, spent, sr5_sheet

pytestmark = pytest.mark.rule("SR5-GEN-6")
PAID = {"as_paid": {"attribute:AGI": 2, "skill:pistols": 1, "specialization:pistols": 1}}


def paid():
    return sr5_sheet({"AGI": 4}, [skill("Pistols", 3, "Tasers")], choices=PAID)


def test_ranks_that_karma_paid_for_stay_so_though_points_are_left():
    assert (spent(paid()), budget(paid(), "attributes").spent.value) == (15 + 20 + 6 + 7, 1)


def test_lowering_a_rating_gives_karma_back_first():
    assert spent(changed(paid(), "attributes", "AGI", 3)) == 15 + 6 + 7


def test_unticking_it_shares_the_points_as_usual():
    built = changed(paid(), "choices", "as_paid", None)
    assert (spent(built), [key for key in built.build.choices if "paid" in key]) == (0, [])


def test_spare_skill_points_pay_for_knowledge():
    built = sr5_sheet({}, [skill("Gangs", 6, kind="street")], choices={"as_paid": True})
    assert (spent(built), budget(built, "skills").spent.value) == (0, 2)
    assert str(pricing(built).prices["skill:street:gangs"]) == "6 points · next 1 point"


def test_it_goes_through_a_file_and_ends_with_creation():
    loaded = read_character(HEADER | {"system": "sr5", "choices": priorities() | PAID})
    assert read_character(write_character(loaded)).build == loaded.build
    playing, _ = SR5.creation.entering_play(paid(), pricing(paid()), None)
    assert not [key for key in playing.choices if "paid" in key]
