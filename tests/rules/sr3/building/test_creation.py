from decimal import Decimal

import pytest

from rules.engine.dice.sources import TypedDice
from tests.rules.helpers import (
    broken,
    budget,
    changed,
    figure,
    findings,
    implant,
    own,
    prepared,
    pricing,
    priorities,
    skill,
    stock,
)
from tests.rules.sr3.helpers import MAGICIAN, ORDER, SR3, draft, playing

STREET = stock("lifestyle", "Street")
POINTS = {"method": "points"}


@pytest.mark.rule("SR3-GEN-1")
@pytest.mark.parametrize(
    ("column", "key", "sizes"),
    [
        ("attributes", "attributes", [30, 27, 24, 21, 18]),
        ("skills", "skills", [50, 40, 34, 30, 27]),
        ("resources", "nuyen", [1_000_000, 400_000, 90_000, 20_000, 5_000]),
    ],
)
def test_the_priority_table(column, key, sizes):
    assert [budget(draft(choices=priorities(**{column: letter})), key).size for letter in "ABCDE"] == sizes


@pytest.mark.rule("SR3-GEN-1")
@pytest.mark.parametrize(
    ("race", "letters"), [("human", "ABCDE"), ("dwarf", "ABCD"), ("ork", "ABCD"), ("elf", "ABC"), ("troll", "ABC")]
)
def test_a_race_needs_its_letter(race, letters):
    def is_legal(letter):
        return not broken(draft({}, (), [STREET], priorities(metatype=letter), metatype=race))

    assert "".join(filter(is_legal, "ABCDE")) == letters


@pytest.mark.rule("SR3-GEN-1")
@pytest.mark.parametrize(("talent", "letters"), [("magician", "A"), ("adept", "AB"), ("sorcerer", "AB")])
def test_a_talent_needs_its_letter(talent, letters):
    def is_legal(letter):
        return not broken(draft({}, (), [STREET], priorities(magic=letter) | {"talent": talent}))

    assert "".join(filter(is_legal, "ABCDE")) == letters


@pytest.mark.rule("SR3-GEN-1")
def test_each_letter_is_used_once():
    assert broken(draft({}, (), [STREET], priorities(skills="A", attributes="A"))) == ["SR3-GEN-1"]
    swapped = changed(draft(), "choices", "priorities.skills", "A")
    assert (budget(swapped, "skills").size, budget(swapped, "nuyen").size) == (50, 90_000)


@pytest.mark.rule("SR3-GEN-1", "SR3-GEN-3", "SR3-ATT-1", "SR3-POOL-1", "SR3-SKL-4")
def test_example_1_priority():
    ork = draft(dict(zip(ORDER, (8, 6, 6, 2, 4, 4), strict=True)), (), [STREET], metatype="ork")
    assert [term.value for term in budget(ork, "attributes").spent.terms] == [5, 6, 4, 3, 5, 4]
    assert (budget(ork, "attributes").left, broken(ork)) == (0, [])
    assert (ork.attributes["REA"].value, ork.points["combat"].size) == (5, 7)
    assert (budget(ork, "knowledge").size, budget(ork, "languages").size) == (20, 6)


@pytest.mark.rule("SR3-GEN-2")
def test_example_2_points():
    attributes = dict(zip(ORDER, (4, 5, 4, 6, 4, 4), strict=True))
    skills = {"Sorcery": 4, "Conjuring": 4, "Etiquette": 6, "Negotiation": 6, "Pistols": 5, "Stealth": 2}
    elf = draft(attributes, skills, [STREET], POINTS | MAGICIAN | {"funds": "20000"}, metatype="elf")
    points = budget(elf, "karma")
    assert ([term.value for term in points.spent.terms], points.left, broken(elf)) == ([10, 30, 48, 27, 5], 0, [])
    assert broken(changed(elf, "attributes", "BOD", 5)) == ["SR3-GEN-2"]


def points_beyond_the_least(built):
    return budget(built, "karma").spent.value - 2 * 6


@pytest.mark.rule("SR3-GEN-2")
def test_what_points_buy():
    funds = {500: -5, 5000: 0, 20_000: 5, 90_000: 10, 200_000: 15, 400_000: 20, 650_000: 25, 1_000_000: 30}
    drafts = [draft(choices=POINTS | {"funds": str(nuyen)}) for nuyen in funds]
    assert {budget(each, "nuyen").size: points_beyond_the_least(each) for each in drafts} == funds
    talents = {"magician": 30, "sorcerer": 25, "conjurer": 25, "adept": 25}
    assert {key: points_beyond_the_least(draft(choices=POINTS | {"talent": key})) for key in talents} == talents
    races = {key: row.figures["points"] for key, row in SR3.content.library.metatypes.items()}
    assert races == {"human": 0, "dwarf": 5, "ork": 5, "elf": 10, "troll": 10}
    qualities = [stock("quality", "Toughness"), stock("quality", "Bad Karma")]
    assert points_beyond_the_least(draft({}, (), qualities, POINTS)) == 3 - 5


@pytest.mark.rule("SR3-GEN-2")
def test_the_cap_on_attributes_is_advice_and_that_on_skills_is_not():
    strong = draft(dict.fromkeys(ORDER, 6), (), [STREET], POINTS)
    assert (broken(strong), broken(strong, "consent")) == ([], ["SR3-GEN-2"])
    skills = dict.fromkeys(("Pistols", "Rifles", "Clubs", "Whips", "Car", "Bike"), 6)
    assert [each.subject for each in findings(draft({}, skills, [STREET], POINTS))] == ["budget:skill-cap"]
    assert budget(draft(choices=POINTS, house_rules={"build-points": 130}), "karma").size == 130


@pytest.mark.rule("SR3-GEN-3")
@pytest.mark.parametrize(
    ("race", "modifiers"),
    [
        ("human", (0, 0, 0, 0, 0, 0)),
        ("dwarf", (1, 0, 2, 0, 0, 1)),
        ("elf", (0, 1, 0, 2, 0, 0)),
        ("ork", (3, 0, 2, -1, -1, 0)),
        ("troll", (5, -1, 4, -2, -2, 0)),
    ],
)
def test_a_race_moves_what_was_bought_and_its_bounds(race, modifiers):
    built = changed(draft(dict.fromkeys(ORDER, 3)), "profile", "metatype", race)
    lines = [built.attributes[key] for key in ORDER]
    assert [(a.minimum, a.natural, a.maximum) for a in lines] == [(max(1, 1 + m), 3 + m, 6 + m) for m in modifiers]
    assert budget(built, "attributes").spent.value == 18


@pytest.mark.rule("SR3-GEN-3")
def test_bounds_and_racial_extras():
    assert broken(draft({"BOD": 7}, (), [STREET])) == broken(draft({"BOD": 0}, (), [STREET])) == ["SR3-GEN-3"]
    troll, dwarf = (playing({"BOD": 6}, metatype=race) for race in ("troll", "dwarf"))
    tests = ("test:resist-damage", "test:resist-toxins")
    assert [prepared(each, test).dice for each in (troll, dwarf) for test in tests] == [7, 6, 6, 8]
    assert troll.bonuses.total("reach") == 1


@pytest.mark.rule("SR3-GEN-4")
@pytest.mark.parametrize(
    ("thing", "is_legal"),
    [
        (own("gear", availability=8), True),
        (own("gear", availability=9), False),
        (own("gear", rating=6, max_rating=9), True),
        (own("gear", rating=7, max_rating=9), False),
        (stock("spell", "Manabolt", rating=6), True),
        (stock("spell", "Manabolt", rating=7), False),
    ],
)
def test_starting_caps(thing, is_legal):
    built = draft({}, (), [STREET, thing], priorities(magic="A") | MAGICIAN)
    assert broken(built) == ([] if is_legal else ["SR3-GEN-4"])


@pytest.mark.rule("SR3-GEN-4")
def test_a_lifestyle_is_needed_two_contacts_are_free_and_a_tenth_of_the_rest_is_kept():
    assert broken(draft()) == ["SR3-GEN-4"]
    contacts = [own("contact", name, 1) for name in "ABC"]
    built = draft({}, (), [stock("lifestyle", "Low"), *contacts], priorities(resources="D"))
    assert budget(built, "nuyen").left == 20_000 - 1000 - 5000
    assert SR3.creation.entering_play(built, pricing(built), TypedDice("1 2 6"))[0].nuyen == 1400 + 900


@pytest.mark.rule("SR3-GEN-4")
def test_spell_points():
    def mage(talent, more):
        choices = POINTS | {"talent": talent, "spell_points": more, "funds": "1000000"}
        return draft({}, (), [STREET, stock("spell", "Heal", rating=4)], choices)

    assert [budget(mage(talent, 0), "spells").left for talent in ("magician", "sorcerer")] == [21, 31]
    assert (budget(mage("magician", 25), "nuyen").spent.value, broken(mage("magician", 25))) == (625_000, [])
    assert broken(mage("magician", 26)) == ["SR3-GEN-4"]
    assert budget(changed(mage("magician", 25), "choices", "talent", "mundane"), "nuyen").spent.value == 0


@pytest.mark.rule("SR3-GEN-4")
@pytest.mark.parametrize(("within", "past"), [(3, 0), (1, 2)])
def test_power_points_are_magic_and_a_level_past_the_racial_limit_costs_one(within, past):
    levels = {"Improved Physical Attribute": within, "Improved Physical Attribute (past the racial limit)": past}
    powers = [stock("power", name, rating=rating, subject="STR") for name, rating in levels.items() if rating]
    adept = draft({"STR": 5}, (), [implant("Datajack"), *powers], {"talent": "adept"})
    assert (budget(adept, "powers").size, budget(adept, "powers").spent.amount) == (5, Decimal("2.5"))


@pytest.mark.rule("SR3-SKL-1")
def test_linked_attributes_and_the_groups_that_default_to_each_other():
    printed = {
        "BOD": "Athletics; Diving",
        "STR": "Edged Weapons, Clubs, Pole Arms/Staffs; Unarmed Combat, Cyber-Implant Combat; Throwing Weapons; "
        "Projectile Weapons; Heavy Weapons; Underwater Combat",
        "QUI": "Pistols, Submachine Guns, Rifles, Assault Rifles, Shotguns; Laser Weapons; Whips; Stealth",
        "INT": "Aura Reading; Demolitions; Gunnery, Launch Weapons; Computer, Electronics; Biotech; Build/Repair; "
        "Knowledge; Language",
        "CHA": "Etiquette; Instruction; Interrogation, Intimidation; Leadership; Negotiation",
        "WIL": "Sorcery; Conjuring",
        "REA": "Bike; Car; Hovercraft; Motorboat, Ship; Sailboat; Submarine; "
        "Winged Aircraft, Rotor Aircraft, Vector Thrust Aircraft, LTA Aircraft",
    }
    groups = {}
    for row in SR3.content.library.skills.values():
        if row.key not in ("light-guns", "medium-guns", "small-unit-tactics"):
            groups.setdefault((row.attribute, row.group or row.key), []).append(row.name)
    assert {(attribute, ", ".join(names)) for (attribute, _), names in groups.items()} == {
        (attribute, names) for attribute, text in printed.items() for names in text.split("; ")
    }


@pytest.mark.rule("SR3-SKL-2", "SR3-SKL-3")
def test_example_3_a_specialized_skill_in_the_draft_and_in_play():
    parts = {"QUI": 4}, [skill("Pistols", 6, "Ares Predator")], [stock("weapon", "Ares Predator")]
    built = draft(*parts)
    assert (budget(built, "skills").spent.value, str(built.skills["pistols"].rating_text)) == (8, "5 (7)")
    for each in (built, playing(*parts)):
        (gun,) = each.build.possessions
        assert (prepared(each, "skill:pistols").dice, prepared(each, f"possession:{gun}").dice) == (5, 7)


@pytest.mark.rule("SR3-SKL-2", "SR3-SKL-3")
def test_rank_6_and_one_specialization_at_most():
    assert broken(draft({}, {"Pistols": 7}, [STREET])) == ["SR3-SKL-2"]
    assert broken(draft({}, [skill("Pistols", 3, "A", "B")], [STREET])) == ["SR3-SKL-3"]


@pytest.mark.rule("SR3-SKL-4")
def test_knowledge_and_languages_have_points_of_their_own():
    built = draft({"INT": 3}, {"Knowledge (Gangs)": 5, "Language (Sperethiel)": 4})
    assert [(budget(built, key).size, budget(built, key).spent.value) for key in ("knowledge", "languages")] == [
        (15, 7),
        (4, 5),
    ]
    assert (budget(built, "skills").spent.value, "SR3-SKL-4" in broken(built)) == (0, True)
    assert str(built.skills["language:sperethiel"].rating_text) == "4, reads 2"


@pytest.mark.rule("SR3-ATT-2")
def test_essence_magic_and_the_bio_index():
    wired = playing({}, (), [implant("Datajack"), implant("Wired reflexes", 1, grade="alpha")], MAGICIAN)
    assert (figure(wired, "essence"), wired.attributes["MAG"].value) == (Decimal("4.2"), 4)
    assert playing(choices=MAGICIAN | {"grade": 2, "magic_lost": 1}).attributes["MAG"].value == 7
    assert playing().attributes["MAG"].value == 0
    assert [broken(playing({}, (), [own("implant", essence=cost)])) for cost in (5.99, 6)] == [[], ["SR3-ATT-2"]]
    grown = [playing({}, (), [own("implant", stats={"bio_index": index})]) for index in ("9", "9.1")]
    assert [(figure(each, "essence"), broken(each)) for each in grown] == [(6, []), (6, ["SR3-ATT-2"])]


@pytest.mark.rule("SR3-ATT-2")
def test_magic_0_is_mundane():
    burnt_out = playing({}, {"Sorcery": 4}, [own("implant", essence=5.5)], MAGICIAN)
    assert "spell" not in burnt_out.points
    assert "Magic 0" in str(prepared(burnt_out, "skill:sorcery").barred)
