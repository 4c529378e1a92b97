import pytest

from rules.engine.base.errors import RuleError
from rules.engine.dice.sources import TypedDice
from tests.rules.helpers import (
    COLUMNS,
    SR5,
    bonus,
    broken,
    budget,
    changed,
    figure,
    own,
    prepared,
    pricing,
    priorities,
    spent,
    sr5_sheet,
    stock,
    summary,
)

BOUNDS = {
    "human": "1-6 1-6 1-6 1-6 1-6 1-6 1-6 1-6 2-7",
    "elf": "1-6 2-7 1-6 1-6 1-6 1-6 1-6 3-8 1-6",
    "dwarf": "3-8 1-6 1-5 3-8 2-7 1-6 1-6 1-6 1-6",
    "ork": "4-9 1-6 1-6 3-8 1-6 1-5 1-6 1-5 1-6",
    "troll": "5-10 1-5 1-6 5-10 1-6 1-5 1-5 1-4 1-6",
}
SPECIAL_POINTS = {"human": (9, 7, 5, 3, 1), "elf": (8, 6, 3, 0), "dwarf": (7, 4, 1), "ork": (7, 4, 0), "troll": (5, 0)}


def qualities(*karma):
    return [own("quality", karma=each) for each in karma]


@pytest.mark.rule("SR5-GEN-1")
@pytest.mark.parametrize(
    ("letter", "attributes", "skills", "groups", "nuyen"),
    [
        ("A", 24, 46, 10, [450_000, 75_000, 500_000]),
        ("B", 20, 36, 5, [275_000, 50_000, 325_000]),
        ("C", 16, 28, 2, [140_000, 25_000, 210_000]),
        ("D", 14, 22, 0, [50_000, 15_000, 150_000]),
        ("E", 12, 18, 0, [6_000, 6_000, 100_000]),
    ],
)
def test_the_priority_table(letter, attributes, skills, groups, nuyen):
    def size(key, column, **choices):
        return budget(sr5_sheet(choices=priorities(**{column: letter}) | choices), key).size

    assert size("attributes", "attributes") == attributes
    assert (size("skills", "skills"), size("groups", "skills")) == (skills, groups)
    assert [size("nuyen", "resources", level=level) for level in ("standard", "street", "prime")] == nuyen


@pytest.mark.rule("SR5-GEN-1")
@pytest.mark.parametrize(("metatype", "points"), SPECIAL_POINTS.items())
def test_special_points_and_the_letters_too_low_for_a_metatype(metatype, points):
    sheets = [sr5_sheet(metatype=metatype, choices=priorities(metatype=letter)) for letter in "ABCDE"]
    assert [budget(built, "special").size for built in sheets] == [*points, *[0] * (5 - len(points))]
    assert [broken(built) for built in sheets] == [[]] * len(points) + [["SR5-GEN-1"]] * (5 - len(points))


@pytest.mark.rule("SR5-GEN-1", "SR5-GEN-3")
@pytest.mark.parametrize(
    ("letters", "by_priority", "by_sum"),
    [
        ("ABCDE", [], []),
        ("AACEE", ["SR5-GEN-1"], []),
        ("ABCDD", ["SR5-GEN-1"], ["SR5-GEN-3"]),
        ("CCCCD", ["SR5-GEN-1"], ["SR5-GEN-3"]),
        ("ABCD ", ["SR5-GEN-1"], ["SR5-GEN-1"]),
    ],
)
def test_example_24_which_letters_each_method_allows(letters, by_priority, by_sum):
    choices = {"priorities": dict(zip(COLUMNS, letters, strict=True))}
    assert broken(sr5_sheet(choices=choices)) == by_priority
    assert broken(sr5_sheet(choices=choices | {"method": "sum-to-ten"})) == by_sum


@pytest.mark.rule("SR5-GEN-1", "SR5-GEN-3")
@pytest.mark.parametrize(("method", "resources"), [("priority", "E"), ("sum-to-ten", "A")])
def test_picking_a_taken_letter_swaps_it_unless_letters_may_repeat(method, resources):
    built = changed(sr5_sheet(choices={"method": method}), "choices", "priorities.magic", "A")
    assert built.build.choices["priorities.resources"] == resources


@pytest.mark.rule("SR5-GEN-4", "SR5-GEN-9", "SR5-GEN-10")
@pytest.mark.parametrize(
    ("level", "karma", "availability", "device", "converted", "contacts"),
    [("street", 13, 10, 4, 5, 12), ("standard", 25, 12, 6, 10, 12), ("prime", 35, 15, 6, 25, 24)],
)
def test_power_levels_allow_their_caps_and_no_more(level, karma, availability, device, converted, contacts):
    def built(*things, **choices):
        return sr5_sheet({"CHA": 4}, possessions=things, choices=choices, house_rules={"power-level": level})

    assert (pricing(built()).karma_left, budget(built(), "contacts").size) == (karma, contacts)
    for over in (0, 1):
        assert broken(built(*qualities(karma + over, -5))) == ["SR5-GEN-9"] * over
        assert broken(built(*qualities(-karma - over, 5))) == ["SR5-GEN-9"] * over
        assert broken(built(own("gear", availability=availability + over))) == ["SR5-GEN-10"] * over
        assert broken(built(own("gear", stats={"device_rating": str(device + over)}))) == ["SR5-GEN-10"] * over
        assert broken(built(cash_karma=converted + over)) == ["SR5-GEN-10"] * over


@pytest.mark.rule("SR5-GEN-4")
def test_another_level_than_the_tables_needs_consent():
    built = sr5_sheet(choices={"level": "prime"})
    assert (pricing(built).karma_left, broken(built), broken(built, "consent")) == (35, [], ["SR5-GEN-4"])


@pytest.mark.rule("SR5-GEN-5", "SR5-GEN-6")
@pytest.mark.parametrize(("metatype", "bounds"), BOUNDS.items())
def test_attributes_start_at_the_metatypes_minimum(metatype, bounds):
    built = sr5_sheet(metatype=metatype)
    written = " ".join(f"{line['natural']}-{line['maximum']}" for line in summary(built)["attributes"].values())
    assert written == f"{bounds} 0-6 0-6"
    assert (summary(built)["essence"], budget(built, "attributes").spent.value) == ("6", 0)


@pytest.mark.rule("SR5-GEN-5")
@pytest.mark.parametrize("attributes", [{"BOD": 7}, {"EDG": 8}, {"EDG": 1}, {"AGI": 0}, {"MAG": 3, "RES": 1}])
def test_an_attribute_out_of_bounds_or_both_gifts(attributes):
    assert broken(sr5_sheet(attributes, choices=priorities(metatype="A", magic="C"))) == ["SR5-GEN-5"]


@pytest.mark.rule("SR5-GEN-5")
def test_metatype_traits():
    dwarf, troll = sr5_sheet(metatype="dwarf"), sr5_sheet(metatype="troll")
    assert [prepared(dwarf, f"test:resist-{what}").dice for what in ("toxins", "pathogens")] == [3 + 2 + 2] * 2
    assert (figure(troll, "armour"), troll.bonuses.total("reach")) == (1, 1)


@pytest.mark.rule("SR5-GEN-6")
def test_a_change_of_metatype_keeps_the_points_spent():
    human = sr5_sheet({"BOD": 3, "CHA": 2})
    troll = changed(human, "profile", "metatype", "troll")
    assert (troll.attributes["BOD"].natural, budget(troll, "attributes").spent.value) == (7, 3)
    assert changed(troll, "profile", "metatype", "human").build == human.build


@pytest.mark.rule("SR5-GEN-6")
def test_attribute_and_special_points_never_mix():
    edge = sr5_sheet({"EDG": 4}, choices=priorities(metatype="E"))
    assert (spent(edge), budget(edge, "attributes").left, budget(edge, "special").left) == (20, 20, 0)
    body = sr5_sheet({"BOD": 5, "AGI": 5, "REA": 5, "STR": 2}, choices=priorities(attributes="E", metatype="A"))
    assert (spent(body), budget(body, "attributes").left, budget(body, "special").left) == (10, 0, 9)
    assert "SR5-GEN-6" in broken(body, "note")
    assert pricing(edge).karma_left == 5


@pytest.mark.rule("SR5-GEN-7")
@pytest.mark.parametrize(
    ("attributes", "things", "karma", "errors"),
    [
        ({"AGI": 6, "EDG": 7}, [], 0, []),
        ({"AGI": 6, "BOD": 6}, [], 0, ["SR5-GEN-7"]),
        ({"AGI": 7}, [stock("quality", "Exceptional Attribute", subject="AGI")], 14, []),
        ({"AGI": 6, "BOD": 6}, [stock("quality", "Exceptional Attribute", subject="AGI")], 14, []),
        ({"BOD": 7}, [stock("quality", "Exceptional Attribute", subject="AGI")], 14, ["SR5-GEN-5"]),
        ({"EDG": 8}, [stock("quality", "Lucky")], 12, []),
    ],
)
def test_natural_maximums(attributes, things, karma, errors):
    built = sr5_sheet(attributes, possessions=things, choices=priorities(metatype="A"))
    assert (spent(built), broken(built)) == (karma, errors)


@pytest.mark.rule("SR5-GEN-7")
def test_exceptional_attribute_is_not_for_edge():
    with pytest.raises(RuleError, match="subject"):
        sr5_sheet(possessions=[stock("quality", "Exceptional Attribute", subject="EDG")])


@pytest.mark.rule("SR5-GEN-7")
@pytest.mark.parametrize(("values", "agility"), [((2, 2), 7), ((3, 3), 7), ((3, 3, -1), 6)])
def test_augmentation_adds_four_at_most(values, agility):
    built = sr5_sheet({"AGI": 3}, possessions=[bonus("attribute:AGI", value) for value in values])
    assert built.attributes["AGI"].value == agility


@pytest.mark.rule("SR5-GEN-9")
def test_qualities_cost_or_give_karma_which_cannot_be_overspent():
    assert pricing(sr5_sheet(possessions=qualities(20, -15))).karma_left == 20
    assert broken(sr5_sheet(possessions=qualities(20), choices={"cash_karma": 6})) == ["SR5-GEN-9"]


@pytest.mark.rule("SR5-GEN-10")
@pytest.mark.parametrize(("karma", "left", "errors"), [(0, -4000, ["SR5-GEN-10"]), (2, 0, []), (3, 2000, [])])
def test_karma_turns_into_nuyen(karma, left, errors):
    built = sr5_sheet(possessions=[own("gear", nuyen=454_000)], choices={"cash_karma": karma})
    assert (spent(built), pricing(built).nuyen_left, broken(built)) == (karma, left, errors)


@pytest.mark.rule("SR5-GEN-9", "SR5-GEN-11", "SR5-LIFE-1")
def test_example_23_what_carries_into_play():
    things = [*qualities(20, -15), stock("lifestyle", "Low"), own("gear", nuyen=17_800)]
    built = sr5_sheet(possessions=things, choices=priorities(resources="E") | {"cash_karma": 10})
    assert (pricing(built).karma_left, pricing(built).nuyen_left, broken(built)) == (10, 6_200, [])
    playing, _ = SR5.creation.entering_play(built, pricing(built), TypedDice("4 3 5"))
    assert (playing.stage, playing.karma, playing.nuyen) == ("play", 7, 5_720)


@pytest.mark.rule("SR5-LIFE-1", "SR5-GEN-5")
@pytest.mark.parametrize(
    ("name", "cost", "dice", "factor"),
    [
        ("Street", 0, 1, 20),
        ("Squatter", 500, 2, 40),
        ("Low", 2_000, 3, 60),
        ("Middle", 5_000, 4, 100),
        ("High", 10_000, 5, 500),
        ("Luxury", 100_000, 6, 1_000),
    ],
)
@pytest.mark.parametrize(("metatype", "percent"), [("human", 100), ("dwarf", 120), ("troll", 200)])
def test_lifestyles(name, cost, dice, factor, metatype, percent):
    built = sr5_sheet(possessions=[stock("lifestyle", name)], metatype=metatype)
    assert budget(built, "nuyen").spent.amount == cost * percent // 100
    playing, _ = SR5.creation.entering_play(built, pricing(built), TypedDice("2" * 10))
    assert playing.nuyen == 5_000 + 2 * dice * factor


@pytest.mark.rule("SR5-GEN-13")
@pytest.mark.parametrize(
    ("contacts", "karma", "errors"),
    [([(4, 2)], 0, 0), ([(4, 3), (1, 1)], 3, 0), ([(4, 4)], 2, 1), ([(3, 0)], 0, 1), ([(0, 3)], 0, 1)],
)
def test_contacts_are_paid_from_unaugmented_charisma(contacts, karma, errors):
    things = [own("contact", connection=connection, loyalty=loyalty) for connection, loyalty in contacts]
    built = sr5_sheet({"CHA": 2}, possessions=[*things, bonus("attribute:CHA", 2)])
    assert (spent(built), broken(built)) == (karma, ["SR5-GEN-13"] * errors)


@pytest.mark.rule("SR5-GEN-13")
@pytest.mark.parametrize(("connection", "loyalty", "errors"), [(12, 6, 0), (13, 6, 1), (12, 7, 1)])
def test_a_contact_stays_on_its_scales_in_play(connection, loyalty, errors):
    built = sr5_sheet(possessions=[own("contact", connection=connection, loyalty=loyalty)], stage="play")
    assert broken(built) == ["SR5-GEN-13"] * errors
