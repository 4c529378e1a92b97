import pytest

from tests.rules.helpers import SRA, implant, limit, prepared, sheet, stock

pytestmark = pytest.mark.rule("SRA-DRV-3")
ATTRIBUTES = {"CAR": 4, "MEN": 3, "AGI": 3, "CHC": 1, "AUG": 6}


def runner(*things, skills=()):
    return sheet(ATTRIBUTES, skills, things, stage="play")


@pytest.mark.parametrize(
    ("things", "key", "value"),
    [
        ([implant("Muscle augmentation", 2)], "CAR", 6),
        ([implant("Suprathyroid gland")], "CAR", 5),
        ([implant("Muscle augmentation", 2), implant("Suprathyroid gland")], "CAR", 7),
        ([implant("Cerebral booster", 1)], "MEN", 4),
    ],
)
def test_a_merged_attribute_takes_the_larger_bonus_of_its_pair(things, key, value):
    assert runner(*things).attributes[key].value == value


def test_limits_and_accuracy_are_dropped():
    entries = SRA.content.library.entries.values()
    parts = [part for entry in entries for part in (entry, *entry.includes)]
    assert [p.id for p in parts if "accuracy" in p.stats] == []
    assert [p.id for p in parts for e in p.effects if "limit" in e.target or "accuracy" in e.target] == []
    assert limit(prepared(runner(stock("weapon", "Ares Predator V")), "possession:p1")) is None


def test_melee_damage_uses_all_of_the_merged_attribute():
    assert str(SRA.describe_attack(runner(stock("weapon", "Katana")), "p1")) == "7P · AP −3"


@pytest.mark.parametrize(
    ("name", "key"),
    [("Ares Predator V", "handguns"), ("Ingram Smartgun X", "handguns"), ("AK-97", "long-guns"), ("Katana", "melee")],
)
def test_a_weapon_is_rolled_with_the_merged_skill(name, key):
    assert prepared(runner(stock("weapon", name)), "possession:p1").shared_key == f"skill:{key}"


def test_a_bonus_to_part_of_a_merged_skill_is_a_switch():
    plain, built = runner(), runner(stock("quality", "Natural Athlete"), stock("quality", "Catlike"))

    def gain(test, **options):
        return prepared(built, test, **options).pool.value - prepared(plain, test).pool.value

    assert gain("skill:infiltration") == 2
    assert (gain("skill:athletics"), gain("skill:athletics", when_running_or_gymnastics=True)) == (0, 2)
