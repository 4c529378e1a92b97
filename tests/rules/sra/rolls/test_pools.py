import pytest

from rules.engine.play.rolling import roll
from tests.rules.helpers import SRA, bonus, prepared, sheet, stock, terms

GUNNER = {"AGI": 4, "CAR": 3, "MEN": 2, "CHC": 3, "AUG": 1}
HANDGUNS = [{"name": "Handguns", "rating": 3, "specializations": ["revolvers", "semi-automatics"]}]


@pytest.mark.rule("SRA-TEST-1")
def test_the_pool_is_the_augmented_attribute_and_the_skill_is_the_hit_number():
    test = prepared(sheet(GUNNER, {"Handguns": 2}, [stock("implant", "Muscle toner", rating=2)]), "skill:handguns")
    assert str(test.notation) == "6d ≤2"
    assert roll(SRA.rolling, test, "1 2 3 4 5 6", None).outcome.hits == 2


@pytest.mark.rule("SRA-SKL-2", "SRA-TEST-2")
def test_a_pool_is_the_sum_of_its_terms_and_one_specialization_counts():
    built = sheet(GUNNER, HANDGUNS, damage={"physical": 3})
    test = prepared(built, "skill:handguns", specialization="revolvers", modifier="-2")
    assert terms(test.pool) == [("Agility", 4), ("Specialization (revolvers)", 2), ("Wounds", -1), ("Modifier", -2)]
    assert test.dice == 3
    assert prepared(built, "skill:handguns").dice == 3


def test_a_weapon_uses_its_specialization_only_if_the_runner_has_it():
    guns = [stock("weapon", "Ares Predator V"), stock("weapon", "Ingram Smartgun X")]
    built = sheet(GUNNER, HANDGUNS, guns)
    assert [prepared(built, f"possession:{key}").dice for key in built.build.possessions] == [6, 4]


@pytest.mark.rule("SRA-TEST-2", "SRA-SPD-3")
def test_an_empty_pool_rolls_only_with_the_whole_edge_score():
    built = sheet(GUNNER, HANDGUNS, spent={"CHC": 2})
    empty = prepared(built, "skill:handguns", modifier=-6)
    assert (empty.dice, bool(empty.barred)) == (0, True)
    pushed = prepared(built, "skill:handguns", modifier=-6, spend="push")
    assert (pushed.dice, pushed.barred, pushed.spend.pool) == (3, "", "CHC")
    assert "No Edge" in str(prepared(sheet(GUNNER, spent={"CHC": 3}), "skill:handguns", spend="push").barred)


@pytest.mark.rule("SRA-TEST-3")
def test_a_trained_only_skill_cannot_be_rolled_untrained():
    assert "cannot be rolled untrained" in str(prepared(sheet(), "skill:chemistry").barred)
    assert not prepared(sheet(skills={"Chemistry": 1}), "skill:chemistry").barred
    assert str(prepared(sheet(GUNNER), "skill:archery").notation) == "4d ≤1"


@pytest.mark.rule("SRA-TEST-4")
def test_a_bare_attribute_roll_is_trained_at_three_or_at_the_gms_number():
    built = sheet(GUNNER)
    assert roll(SRA.rolling, prepared(built, "attribute:AGI"), "1 1 1 3", None).outcome.extras["critical"] == 1
    assert str(prepared(built, "attribute:AGI").notation) == "4d ≤3"
    assert str(prepared(built, "attribute:AGI", hit_number=2).notation) == "4d ≤2"


@pytest.mark.rule("SRA-TEST-4")
def test_the_attribute_follows_the_specialization_unless_one_is_picked():
    built = sheet(GUNNER, [{"name": "Heavy Weapons", "rating": 2, "specializations": ["Guided Missiles"]}])
    assert prepared(built, "skill:heavy-weapons").dice == 3
    assert prepared(built, "skill:heavy-weapons", specialization="guided missiles").dice == 2 + 2
    assert prepared(built, "skill:heavy-weapons", specialization="guided missiles", attribute="AGI").dice == 4 + 2


@pytest.mark.rule("SRA-TEST-9")
def test_a_rating_above_five_is_written_with_its_sixes():
    assert str(prepared(sheet(GUNNER, {"Handguns": 7}), "skill:handguns").notation) == "4d ≤5 (6+2)"


@pytest.mark.rule("SRA-ATT-4")
@pytest.mark.parametrize(("on", "magic_dice"), [(False, 5), (True, 3)])
def test_augmentation_hinders_only_magic_tests(on, magic_dice):
    built = sheet(
        {"MAG": 5, "AUG": 2, "MEN": 4}, {"Sorcery": 3, "Arcana": 1}, house_rules={"augmentation-hinders-magic": on}
    )
    dice = [prepared(built, test).dice for test in ("skill:sorcery", "attribute:MAG", "skill:arcana")]
    assert dice == [magic_dice, magic_dice, 4]
    named = [term.house_rule for term in prepared(built, "skill:sorcery").pool.terms if term.house_rule]
    assert named == ["augmentation-hinders-magic"] * on


@pytest.mark.rule("SRA-ATT-6")
@pytest.mark.parametrize(("metatype", "on", "lost"), [("elf", False, 0), ("elf", True, 3), ("human", True, 1)])
def test_uncanny_valley_counts_points_past_the_usual_ceiling(metatype, on, lost):
    attributes = {"CHA": 6, "AGI": 4, "AUG": 8, "CHC": 7}
    built = sheet(attributes, metatype=metatype, stage="play", house_rules={"uncanny-valley": on})
    assert (prepared(built, "skill:influence").dice, prepared(built, "skill:handguns").dice) == (6 - lost, 4)


@pytest.mark.rule("SRA-DRV-2")
def test_the_general_tests_roll_one_attribute_at_three():
    built = sheet({"CHA": 2, "INT": 3, "MEN": 4, "CAR": 5})
    names = ("composure", "judge-intentions", "memory", "lift")
    assert [str(prepared(built, f"test:{name}").notation) for name in names] == ["2d ≤3", "3d ≤3", "4d ≤3", "5d ≤3"]


@pytest.mark.rule("SRA-DRV-1")
def test_resisting_damage_ignores_wounds_and_has_no_critical_or_mishap():
    built = sheet(GUNNER, possessions=[bonus("armour", 3), bonus("tests", -1)], damage={"physical": 6})
    test = prepared(built, "test:resist-damage")
    outcome = roll(SRA.rolling, test, "1 1 1 6 6 6", None).outcome
    assert (str(test.notation), outcome.hits, outcome.mishap, outcome.extras["critical"]) == ("6d ≤2", 3, None, 0)


def test_a_situational_bonus_counts_only_once_switched_on():
    built = sheet(
        GUNNER,
        possessions=[bonus("skill:handguns", 2, condition="Smart gun"), bonus("attribute:AGI", 1, condition="calm")],
    )
    off = prepared(built, "skill:handguns")
    assert (off.dice, len(off.pool.terms)) == (4, 1)
    assert prepared(built, "skill:handguns", when_smart_gun="on", when_calm="on").dice == 7


def test_in_a_group_only_the_best_bonus_counts_and_the_loser_says_why():
    built = sheet(
        possessions=[stock("armour", "Armor vest"), stock("armour", "Armor jacket"), bonus("armour", -2, group="Worn")]
    )
    armour = built.figures["armour"].total
    assert armour.value == 10
    assert str(armour.terms[0].ignored) == "does not stack with Armor jacket"


def test_a_possession_that_is_switched_off_gives_nothing():
    assert sheet(possessions=[stock("armour", "Armor vest", active=False)]).figures["armour"].total.value == 0
