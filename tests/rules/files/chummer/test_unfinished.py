"""Chummer stores the whole budget until a runner is finished, so what is left is worked out."""

import pytest

from tests.rules.files.chummer.saves import PISTOLS, improvement, notes, read, xml

STANDARD, PRIME = "223a11ff-80e0-428b-89a9-6ef1c243b8b6", "33e5317f-12aa-416e-816e-3b8b6ad95712"
KEYS = ("BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL", "EDG")


def attributes(**karma):
    return [xml("attribute", name=key, metatypemin=1, metatypemax=6, base=2, karma=karma.get(key, 0)) for key in KEYS]


def unfinished(**fields):
    usual = {"created": False, "karma": 0, "nuyen": 450_000, "startingnuyen": 450_000, "settings": STANDARD}
    return read(**usual | {"attributes": attributes()} | fields)


def test_the_level_comes_from_the_settings():
    build = unfinished(settings=PRIME, vehicles=[xml("vehicle", name="Van", cost=449_000)]).build
    assert (build.choices["level"], build.karma, build.nuyen) == ("prime", 35, 1000)


LIMB = xml(
    "cyberware",
    name="Reach",
    rating=9,
    minrating="{AGIMinimum}+1",
    maxrating="{AGIMaximum}",
    cost="(Rating - MinRating + 1) * 100",
)
SIGHTS = [xml("accessory", name="Link", cost="Weapon Cost"), xml("accessory", name="Scope", cost=70, included=True)]
NUYEN = {
    "a pack of ten": ({"gears": [xml("gear", name="Darts", cost=80, costfor=10, qty=30)]}, 240),
    "contents, for each": (
        {"gears": [xml("gear", name="Box", cost=5, qty=2, children=[xml("gear", name="Lid", cost=1)])]},
        12,
    ),
    "a discount": ({"armors": [xml("armor", name="Coat", cost=1000, discountedcost=True)]}, 900),
    "the host's grade": (
        {"cyberwares": [xml("cyberware", name="Arm", cost=700, grade="Alphaware", children=[LIMB])]},
        1200,
    ),
    "the host's price": ({"weapons": [xml("weapon", name="Gun", cost=400, accessories=SIGHTS)]}, 800),
    "a test": (
        {
            "vehicles": [
                xml("vehicle", name="Van", body=13, mods=[xml("mod", name="Ram", cost="10 + 5 * number(Body > 12)")])
            ]
        },
        15,
    ),
    "months": ({"lifestyles": [xml("lifestyle", baselifestyle="Low", cost=2000, months=3)]}, 6000),
    "karma turned into nuyen": ({"nuyenbp": 2}, -4000),
    "a loan": ({"improvements": [improvement("Nuyen", "q", val=5000)]}, -5000),
}


@pytest.mark.parametrize("case", NUYEN)
def test_nuyen_left(case):
    fields, spent = NUYEN[case]
    assert unfinished(**fields).build.nuyen == 450_000 - spent


SKILL = xml("skill", suid=PISTOLS, base=2, karma=1, buywithkarma=True, specs=[xml("spec", name="Tasers")])
CONTACTS = [xml("contact", guid=name, name=name, connection=4, loyalty=2) for name in "ab"]
KARMA = {
    "an attribute": ({"attributes": attributes(BOD=1)}, 20),
    "a skill and its specialization": ({"newskills": [xml("skills", SKILL)]}, 6 + 7),
    "a dearer skill": (
        {
            "newskills": [xml("skills", SKILL)],
            "improvements": [improvement("SkillCategoryKarmaCostMultiplier", "q", "Combat Active", val=200)],
        },
        12 + 7,
    ),
    "a group": ({"newskills": [xml("groups", xml("group", name="Stealth", karma=2))]}, 15),
    "qualities": (
        {"qualities": [xml("quality", name="A", bp=-4), xml("quality", name="B", bp=9, qualitysource="Metatype")]},
        -4,
    ),
    "contacts beyond the free points": ({"contacts": CONTACTS}, 3),
    "a free contact": ({"contacts": CONTACTS, "improvements": [improvement("ContactMakeFree", "q", "a")]}, 0),
    "a spell beyond the free ones": ({"spelllimit": 1, "spells": [xml("spell", name=name) for name in "ab"]}, 5),
    "a bonded focus": ({"gears": [xml("gear", name="Power Focus", category="Foci", rating=2, bonded=True)]}, 12),
    "an initiation": ({"initiationgrades": [xml("initiationgrade", grade=1)]}, 13),
    "point buy": ({"buildmethod": "Karma", "metatypebp": 40}, 25 - 760),
}


@pytest.mark.parametrize("case", KARMA)
def test_karma_left(case):
    fields, spent = KARMA[case]
    assert unfinished(**fields).build.karma == 25 - spent


def test_an_overspent_runner_has_nothing_left_and_is_told():
    loaded = unfinished(attributes=attributes(BOD=2), settings="house.xml")
    assert loaded.build.karma == 0
    assert "20 karma too much" in notes(loaded)
    assert "taken to start with 25 karma" in notes(loaded)


@pytest.mark.parametrize("fields", [{"buildkarma": 25}, {"created": True}])
def test_an_older_or_finished_save_has_its_balances(fields):
    build = unfinished(karma=3, nuyen=50, **fields).build
    assert (build.karma, build.nuyen) == (3, 50)
