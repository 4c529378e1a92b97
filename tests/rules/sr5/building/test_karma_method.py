import pytest

from rules.engine.character.changes import put
from rules.engine.content.library import Pack
from rules.engine.system import ruleset_of
from tests.rules.helpers import SR5, broken, budget, findings, own, pricing, priorities, skill, sr5_sheet

pytestmark = pytest.mark.rule("SR5-GEN-17")


def by_karma(*args, choices=(), **more):
    return sr5_sheet(*args, choices={"method": "karma", **dict(choices)}, **more)


@pytest.mark.parametrize(("metatype", "price"), [("human", 0), ("elf", 40), ("dwarf", 50), ("ork", 50), ("troll", 90)])
def test_a_metatype_has_a_price(metatype, price):
    built = by_karma(metatype=metatype)
    assert (pricing(built).karma_left, broken(built)) == (800 - price, [])


@pytest.mark.parametrize(
    ("talent", "price", "gift"),
    [("adept", 20, "MAG"), ("magician", 30, "MAG"), ("mystic-adept", 35, "MAG"), ("technomancer", 15, "RES")],
)
def test_a_talent_has_a_price_outside_the_cap_and_gives_a_rating_of_1(talent, price, gift):
    built = by_karma(choices={"talent": talent})
    assert (pricing(built).karma_left, built.attributes[gift].value) == (800 - price, 1)
    assert (budget(built, "positive").left, broken(built)) == (25, [])


def test_letters_that_were_picked_before_give_nothing():
    choices = priorities(attributes="A", magic="B", skills="C") | {"talent": "magician"}
    built = by_karma(
        {"AGI": 4, "MAG": 3, "EDG": 3},
        [skill("Pistols", 3, "Tasers"), skill("Athletics group", 2)],
        [own("spell")],
        choices=choices,
    )
    assert pricing(built).karma_left == 800 - 30 - (45 + 25 + 15) - (12 + 7) - 15 - 5
    assert {"attributes", "special", "skills", "groups", "spells"}.isdisjoint(pricing(built).budgets)
    assert not any(choice.in_grid for choice in SR5.creation.choices(built))


def test_contact_and_knowledge_points_are_still_free():
    built = by_karma({}, [skill("Gangs", 4, kind="street")], [own("contact", connection=2, loyalty=2)])
    assert pricing(built).karma_left == 800 - 1


@pytest.mark.parametrize(("level", "karma", "cap"), [("street", 600, 42), ("standard", 800, 235), ("prime", 1000, 275)])
def test_nuyen_comes_from_karma_up_to_a_cap(level, karma, cap):
    rules = {"power-level": level}
    built = by_karma(choices={"cash_karma": cap}, house_rules=rules)
    assert (pricing(built).karma_left, pricing(built).nuyen_left, broken(built)) == (karma - cap, cap * 2000, [])
    assert broken(by_karma(choices={"cash_karma": cap + 1}, house_rules=rules)) == ["SR5-GEN-10"]


def test_only_a_little_carries_into_play():
    built = by_karma(choices={"cash_karma": 10, "talent": "adept"})
    playing, _ = SR5.creation.entering_play(built, pricing(built), None)
    assert (playing.karma, playing.nuyen, SR5.sheet(playing, built.rules).attributes["MAG"].value) == (7, 5000, 1)


def test_a_table_can_bar_it():
    assert broken(by_karma(house_rules={"no-karma-method": True})) == ["SR5-GEN-17"]


def test_changing_method_keeps_the_steps_that_were_bought_above_the_talent():
    built = sr5_sheet({"MAG": 5}, choices=priorities(magic="C") | {"talent": "adept"})
    after = SR5.creation.follow_change(built.build, put(built.build, "choices", "method", "karma"), built.rules)
    assert after.attributes["MAG"] == 2


def test_a_tables_metatype_needs_a_price_unless_it_stands_for_a_stock_one():
    elf = SR5.content.library.metatypes["elf"].model_copy(update={"custom": True, "figures": {"A": 8}})
    rules = ruleset_of(SR5).adding(Pack(metatypes={"elf": elf, "fey": elf.model_copy(update={"key": "fey"})}))
    build = by_karma(metatype="elf").build
    assert pricing(SR5.sheet(build, rules)).karma_left == 760
    assert findings(SR5.sheet(put(build, "profile", "metatype", "fey"), rules))[0].rule == "SR5-GEN-17"
