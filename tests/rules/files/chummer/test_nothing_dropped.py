"""Every improvement and every stored figure is used, or named in words."""

import pytest

from tests.rules.files.chummer.improvement_types import AIMED_ELSEWHERE, OTHERS, STORED_ELSEWHERE
from tests.rules.files.chummer.saves import RAW, check_playable, improvement, named, not_computed, notes, read, xml

GUID = "ec0d70ba-3c80-4e44-9c13-2a4f09aa11bb"
OWNERS = {
    "custom": {"qualities": [xml("quality", guid="q", name="Oddity")]},
    "stock": {"qualities": [xml("quality", guid="q", name="Insomnia (Basic)")]},
    "made by hand": {},
    "metatype": {},
}


def outcome(loaded):
    return loaded.build, loaded.rules.metatypes, loaded.story, loaded.report


def with_all(sorts, owner, name):
    source = "Metatype" if owner == "metatype" else "Quality"
    rows = [improvement(sort, "q", name, val=2, aug=2, improvementsource=source) for sort in sorts]
    return read(**OWNERS[owner], improvements=rows)


@pytest.mark.parametrize("owner", OWNERS)
def test_every_type_of_improvement_is_used_or_named(owner):
    plain = outcome(with_all([], owner, ""))
    for sort in OTHERS.split():
        loaded = with_all([sort], owner, "AGI" if sort == "Attribute" else GUID)
        assert outcome(loaded) != plain, sort
        assert not RAW.search(" ".join(not_computed(loaded))), sort


def test_what_is_stored_elsewhere_is_not_named():
    assert not not_computed(with_all((STORED_ELSEWHERE + AIMED_ELSEWHERE).split(), "custom", "Anything"))


def test_more_effects_than_an_entry_holds_are_named():
    rows = [improvement("Dodge", "q", val=1, condition=f"case {number}") for number in range(32)]
    loaded = read(**OWNERS["custom"], improvements=rows)
    assert len(named(loaded, "Oddity")[1].entry.effects) == 30
    assert not_computed(loaded) == ["Oddity: +1 Defence (case 30), +1 Defence (case 31)"]


@pytest.mark.parametrize(
    ("sort", "name", "fields", "words"),
    [
        ("SkillCategoryKarmaCostMultiplier", "Odd", {"val": 50}, "karma cost of skills × 0.5 (Odd)"),
        ("SkillGroupKarmaCost", "", {"val": -1, "max": 5}, "karma cost of skill groups −1 (up to rating 5)"),
        ("Attribute", "BOD", {"augmax": -4}, "augmented maximum (Body) −4"),
        ("Dodge", "", {"val": 1, "condition": "/spell/range = 'T'"}, "+1 Defence (only in some cases)"),
        ("MoonPhase", "", {"val": 3}, "a bonus of a kind that is not known here (moon phase +3)"),
    ],
)
def test_an_improvement_in_words(sort, name, fields, words):
    loaded = read(**OWNERS["custom"], improvements=[improvement(sort, "q", name, **fields)])
    assert not_computed(loaded) == [f"Oddity: {words}"]
    assert not named(loaded, "Oddity")[1].entry.effects


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        ("LimitCondition_Visible", "when visible"),
        ("LimitCondition_ExcludeIntimidationVisible", "not Intimidation, when visible"),
        ("LimitCondition_SkillsActivePerceptionHearing", "hearing"),
        ("LimitCondition_CyberwareHydraulicJacks", "hydraulic jacks, where its book says"),
        ("/character/created", ""),
        ("Fire/water spirits", "Fire/water spirits"),
    ],
)
def test_a_condition_is_in_words(stored, words):
    loaded = read(
        **OWNERS["custom"], improvements=[improvement("LimitModifier", "q", "Social", val=1, condition=stored)]
    )
    assert [effect.condition for effect in named(loaded, "Oddity")[1].entry.effects] == [words]


@pytest.mark.parametrize(("stored", "words"), [("not(/spell/alchemical)", ""), ("at night", ", at night")])
def test_a_condition_does_not_hide_a_spells_category(stored, words):
    loaded = read(
        **OWNERS["custom"], improvements=[improvement("SpellCategory", "q", "Health", val=3, condition=stored)]
    )
    assert [effect.condition for effect in named(loaded, "Oddity")[1].entry.effects] == ["health spell" + words]


def one(plural, tag, **fields):
    return {plural: [xml(tag, **{"name": "Oddity"} | fields)]}


def gun(**fields):
    return one("weapons", "weapon", **{"category": "Heavy Pistols", "damage": "7P"} | fields)


def bonus(**fields):
    return [xml(tag, value) for tag, value in fields.items()]


# What holds the figures, and a value for each that is not the usual one.
# fmt: off
FIGURES = {
    "weapon": (gun, {
        "damage": "({MAG}*2)P", "ap": "-{MAG}*0.5", "accuracy": "Physical-1", "mode": "SA", "rc": 1, "ammo": "9(c)",
        "reach": 1, "conceal": 2, "range": "Flamethrowers", "alternaterange": "Tasers", "rangemultiply": 2,
        "singleshot": 2, "shortburst": 6, "longburst": 9, "fullburst": 15, "suppressive": 30, "cost": 5, "avail": "4R",
        "dicepool": 1, "matrixcmfilled": 2, "clips": [xml("clip", count=3)], "wirelessweaponbonus": bonus(ap="-1"),
    }),
    "accessory": (lambda **fields: gun(**one("accessories", "accessory", **fields)), {
        "accuracy": 1, "rc": 1, "dicepool": 1, "damage": 1, "damagetype": "P", "damagereplace": "4S", "ap": -1,
        "apreplace": -2, "conceal": "Rating + 1", "reach": 1, "ammobonus": 50, "ammoreplace": "24(d)", "ammoslots": 1,
        "modifyammocapacity": "* 3 div 4", "rangebonus": 10, "rangemodifier": 1, "replacerange": "Heavy Pistols",
        "firemode": "BF", "firemodereplace": "SS", "mount": "Top",
    }),
    "ammunition": (lambda **fields: one("gears", "gear", category="Ammunition", weaponbonus=bonus(**fields)), {
        "ap": "-1", "apreplace": "-5", "damage": "1", "damagetype": "S", "damagereplace": "8S", "accuracy": "-1",
        "accuracyreplace": "3", "modereplace": "SS", "smartlinkpool": "1", "userange": "Holdouts",
    }),
    "device": (lambda **fields: one("gears", "gear", category="Commlinks", **fields), {
        "devicerating": "{RES}", "dataprocessing": 2, "firewall": 2, "programlimit": 2, "attributearray": "4,3,2,1",
        "modattack": 1, "modsleaze": 1, "moddataprocessing": 1, "modfirewall": 1, "modattributearray": "1,-1,0,0",
        "matrixcmbonus": 2, "overclocked": "Sleaze", "wirelessbonus": bonus(dodge="1"), "cost": "Slots * 2", "qty": 2,
        "bonus": bonus(specificskill="<name>Con</name>"), "flechetteweaponbonus": bonus(ap="1"),
    }),
    "armour": (lambda **fields: one("armors", "armor", **fields), {
        "armor": 9, "armoroverride": "+3", "armorcapacity": 4, "bonus": bonus(firearmor="2"),
    }),
    "vehicle": (lambda **fields: one("vehicles", "vehicle", **{"handling": 4, "speed": 4, "accel": 4} | fields), {
        **dict.fromkeys(("handling", "offroadhandling", "speed", "offroadspeed", "accel", "offroadaccel", "body"), 2),
        **dict.fromkeys(("armor", "pilot", "sensor", "seats", "devicerating", "physicalcmfilled"), 2),
    }),
    "vehicle mod": (lambda **fields: one("vehicles", "vehicle", **one("mods", "mod", **fields)), {
        "slots": 2, "conditionmonitor": 1, "bonus": bonus(handling="+1"),
    }),
    "drug": (lambda **fields: one("drugs", "drug", **fields), {
        "quantity": 3, "availability": "8R", "rating": 6, "threshold": 2, "drugcomponents": bonus(drugcomponent="x"),
    }),
    "lifestyle": (lambda **fields: one("lifestyles", "lifestyle", **{"baselifestyle": "Low"} | fields), {
        "cost": 2500, "months": 2, "increment": "Week", "roommates": 1, "percentage": 50, "area": 1, "comforts": 1,
        "security": 1, "trustfund": True,
    }),
    "runner": (dict, {"walk": "3/1/0", "run": "4/0/6", "notoriety": 1, "baseastralreputation": 1, "edgeused": 1}),
    "metavariant": (lambda **fields: {"metavariant": "Odd"} | fields, {"sprint": "1/1/0", "initiativedice": 2}),
}
# fmt: on


@pytest.mark.parametrize("holder", FIGURES)
def test_every_stored_figure_is_used_or_named(holder):
    holding, figures = FIGURES[holder]
    plain = outcome(read(**holding()))
    for tag, value in figures.items():
        loaded = read(**holding(**{tag: value}))
        assert outcome(loaded) != plain, tag
        assert not RAW.search(" ".join(not_computed(loaded))), tag
        check_playable(loaded)


def test_the_preview_says_where_the_catalogue_differs():
    loaded = read(**gun(name="Ares Predator V", damage="9P", ap=-1, cost=500))
    assert named(loaded, "Ares Predator V")[1].entry.damage == "8P"
    assert notes(loaded) == "Ares Predator V has the catalogue's figures. Chummer had Damage 9P, 500\xa0¥."
    assert not notes(read(**gun(name="Ares Predator V", damage="8P", ap=-1, cost=725)))


def test_a_bonus_that_the_catalogue_has_is_not_named():
    rows = [improvement("Skill", "q", "Sneaking", val=2), improvement("Notoriety", "q", val=1)]
    loaded = read(qualities=[xml("quality", guid="q", name="Catlike")], improvements=rows)
    assert (not_computed(loaded), notes(loaded)) == (["Catlike: +1 Notoriety"], "")


def test_bonuses_of_gear_that_is_gone_are_named():
    loaded = read(improvements=[improvement("Dodge", GUID, val=1, improvementsource="Gear")])
    assert (notes(loaded), loaded.build.possessions) == (
        "Left out, as the gear that gave them is gone: +1 Defence.",
        {},
    )
