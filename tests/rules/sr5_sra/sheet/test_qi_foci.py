"""A Qi focus lends levels of one adept power."""

import pytest

from rules.engine.base.errors import RuleError
from rules.engine.catalogue.entry_checks import completed
from tests.rules.helpers import (
    broken,
    changed,
    figure,
    findings,
    own,
    prepared,
    pricing,
    sheet,
    sr5_sheet,
    stock,
    terms,
)

pytestmark = pytest.mark.rule("SR5-MAG-7")

ARMOUR = {"target": "armour", "value": 1, "per_rating": True}


def adept(*possessions, skills=(), magic=4):
    attributes = {"REA": 3, "INT": 5, "AGI": 4, "MAG": magic}
    return sr5_sheet(attributes, skills, possessions, stage="play", choices={"talent": "adept"})


def qi(force, power, **keys):
    return stock("focus", "Qi focus", rating=force, subject=power, **keys)


def reflexes(level, **keys):
    return stock("power", "Improved Reflexes", rating=level, **keys)


@pytest.mark.parametrize(
    ("possessions", "level"),
    [
        ([reflexes(1), qi(4, "Improved Reflexes")], 2),
        ([qi(4, "Improved Reflexes"), reflexes(1), qi(4, "improved reflexes")], 3),
        ([reflexes(1), qi(3, "Improved Reflexes")], 1),
        ([qi(6, "Improved Reflexes")], 1),
        ([qi(4, "Improved Reflexes")], 0),
        ([reflexes(1), qi(4, "Improved Reflexes", bonded=False)], 1),
        ([reflexes(1), qi(4, "Improved Reflexes", active=False)], 1),
        ([reflexes(1, active=False), qi(4, "Improved Reflexes")], 0),
    ],
)
def test_the_level_is_what_the_power_and_its_foci_pay_for(possessions, level):
    built = adept(*possessions)
    assert (figure(built, "initiative"), figure(built, "initiative_dice")) == (8 + level, 1 + level)


def test_the_term_names_the_focus_and_no_power_points_are_spent():
    built = adept(reflexes(1), qi(4, "Improved Reflexes"))
    assert terms(built.attributes["REA"].total) == [("Reaction", 3), ("Improved Reflexes 2, with Qi focus", 2)]
    assert pricing(built).budgets["powers"].spent.amount == 1.5
    assert not findings(built)


def test_a_power_that_is_taken_for_a_skill_is_raised_for_that_skill_alone():
    ability = stock("power", "Improved Ability", rating=1, subject="Blades")
    built = adept(ability, qi(4, "Improved Ability (Pistols)"), skills={"Pistols": 4, "Blades": 4})
    assert [prepared(built, f"skill:{key}").pool.value for key in ("pistols", "blades")] == [10, 9]
    assert str(built.build.possessions["p2"].label) == "Qi focus 4 (Improved Ability, Pistols)"


def test_a_power_of_the_runners_own_making_can_be_held():
    skin = own("power", "Bark", 1, max_rating=3, power_points={"each": 0.5}, effects=[ARMOUR])
    built = adept(skin, qi(2, "Mystic Armor"))
    focus = completed(built, built.build.possessions["p2"].model_copy(update={"subject": "bark"}))
    built = changed(built, "possessions", "p2", focus)
    assert terms(built.figures["armour"].total) == [("Bark 2, with Qi focus", 2)]


def test_a_focus_that_adds_nothing_says_so():
    (note,) = findings(adept(qi(4, "Improved Reflexes")), "note")
    assert str(note.message) == "Qi focus 4 (Improved Reflexes): adds no level to its power"


def test_a_lent_level_above_magic_is_a_finding():
    assert broken(adept(qi(8, "Combat Sense"), magic=3)) == ["SR5-GEN-15"]


def test_an_unknown_power_is_refused_with_the_nearest():
    with pytest.raises(RuleError, match="Did you mean “Combat Sense”"):
        adept(qi(2, "Combat Sens"))


@pytest.mark.rule("SRA-GEN-4")
def test_in_sra_the_power_is_in_its_terms():
    owned = [qi(4, "Improved Physical Attribute (Build)")]
    built = sheet({"CAR": 3, "MAG": 3, "CHC": 2}, possessions=owned, choices={"path": "adept"})
    assert built.attributes["CAR"].value == 4
