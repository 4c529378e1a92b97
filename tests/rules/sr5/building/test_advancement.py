import pytest

from rules.engine.base.fields import read_fields
from rules.engine.character.changes import applied, difference
from tests.rules.helpers import SR5, broken, own, rebuilt, skill, sr5_sheet, summary, talent


def playing(*parts, **keys):
    return sr5_sheet(*parts, stage="play", **keys)


def cost(before, after):
    return SR5.advancement.quote(before, after.build).karma.value


@pytest.mark.rule("SR5-ADV-1")
@pytest.mark.parametrize(("key", "start", "end", "karma"), [("AGI", 3, 5, 45), ("EDG", 2, 3, 15), ("MAG", 4, 5, 25)])
def test_example_22_attributes(key, start, end, karma):
    before, after = (playing({key: rating}, choices=talent("magician", "B")) for rating in (start, end))
    assert cost(before, after) == karma


@pytest.mark.rule("SR5-ADV-1", "SR5-GEN-16")
def test_magic_is_priced_from_what_ware_has_left():
    before, after = (
        playing({"MAG": rating}, (), [own("implant", essence=1)], choices=talent("magician", "B")) for rating in (4, 5)
    )
    assert (after.attributes["MAG"].value, cost(before, after)) == (4, 20)


@pytest.mark.rule("SR5-ADV-1")
@pytest.mark.parametrize(
    ("before", "after", "karma"),
    [
        ([], [skill("Pistols", 3)], 12),
        ([skill("Firearms group", 2)], [skill("Firearms group", 3)], 15),
        ([skill("Firearms group", 2)], [skill("Firearms group", 2), skill("Pistols", 3)], 6),
        ([skill("Pistols", 3)], [skill("Pistols", 3, "Tasers")], 7),
        ([], [skill("Exotic Melee Weapon (Garrotte)", 2)], 6),
        ([], [skill("Gangs", 3, kind="street")], 6),
        ([skill("Or'zet", 3, kind="language")], [skill("Or'zet", 4, kind="language")], 4),
    ],
)
def test_example_22_skills(before, after, karma):
    assert cost(playing(skills=before), playing(skills=after)) == karma


@pytest.mark.rule("SR5-ADV-1")
@pytest.mark.parametrize(
    ("thing", "to_gain", "to_shed"),
    [
        (own("spell"), 5, 0),
        (own("ritual"), 5, 0),
        (own("preparation"), 5, 0),
        (own("complex-form"), 4, 0),
        (own("quality", karma=7), 14, 0),
        (own("quality", karma=-5), 0, 10),
        (own("contact", connection=3, loyalty=2), 0, 0),
    ],
)
def test_what_is_learnt_gained_or_shed(thing, to_gain, to_shed):
    without, with_it = playing(), playing(possessions=[thing])
    assert (cost(without, with_it), cost(with_it, without)) == (to_gain, to_shed)


@pytest.mark.rule("SR5-ADV-1")
@pytest.mark.parametrize(("name", "gift"), [("magician", "MAG"), ("technomancer", "RES")])
@pytest.mark.parametrize(("grade", "karma", "errors"), [(1, 13, []), (3, 19, []), (4, 22, ["SR5-ADV-1"])])
def test_example_22_grades_raise_the_maximum_and_stop_at_the_gift(name, gift, grade, karma, errors):
    before, after = (playing(choices=talent(name, "C", grade=each)) for each in (grade - 1, grade))
    assert (cost(before, after), after.attributes[gift].maximum, broken(after)) == (karma, 6 + grade, errors)


@pytest.mark.rule("SR5-ADV-1")
def test_reversing_a_first_rank_leaves_no_trace():
    before, after = playing(), playing(skills={"Pistols": 1})
    undone = applied(after.build, [change.reversed() for change in difference(before.build, after.build)])
    assert (cost(before, after), undone, summary(rebuilt(before, undone))["skills"]) == (2, before.build, {})


@pytest.mark.rule("SR5-ADV-2")
@pytest.mark.parametrize(
    ("typed", "nuyen"), [({"to": "p1"}, 150), ({"net-hits": 2}, 350), ({}, 250), ({"net-hits": -2}, 150)]
)
def test_example_38_selling_what_lists_at_a_thousand(typed, nuyen):
    built = playing(possessions=[own("contact", connection=5, loyalty=3)])
    assert 10 * SR5.advancement.sale_share(built, read_fields(SR5.advancement.sale_fields(built), typed)).value == nuyen
