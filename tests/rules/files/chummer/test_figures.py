"""Figures that a save stores in a roundabout way."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules.engine.character.changes import put
from rules.sr5_sra.building.prices import possession_nuyen
from tests.rules.files.chummer.saves import check_playable, improvement, named, not_computed, notes, read, sheet_of, xml


def changed(loaded, name, **update):
    key, item = named(loaded, name)
    return replace(loaded, build=put(loaded.build, "possessions", key, item.model_copy(update=update)))


def test_a_bow_has_the_rating_in_its_name():
    loaded = read({"STR": 6}, weapons=[xml("weapon", name="Bow (Rating 6)", category="Bows", damage="8P")])
    key, bow = named(loaded, "Bow")
    assert (bow.rating, bow.nuyen) == (6, 600)
    assert str(loaded.system.describe_attack(sheet_of(loaded), key)).startswith("8P")


@pytest.mark.rule("SR5-CBT-9")
@pytest.mark.parametrize(
    ("category", "stored", "ours"),
    [
        ("Heavy Machine Guns", "Medium/Heavy Machinegun", "machine gun"),
        ("Shotguns", "Shotguns (flechette)", "shotgun flechette"),
        ("Sporting Rifles", "Shotguns (slug)", "shotgun"),
        ("Crossbows", "Heavy Crossbows", "heavy crossbow"),
        ("Gear", "Aerodynamic Grenade", "aerodynamic grenade"),
        ("Light Machine Guns", "", "light machine gun"),
    ],
)
def test_a_weapon_keeps_its_ranges(category, stored, ours):
    loaded = read(weapons=[xml("weapon", name="Thumper", category=category, range=stored, damage="9P")])
    assert (named(loaded, "Thumper")[1].entry.stats["range"], not_computed(loaded)) == (ours, [])


def test_an_underbarrel_weapon_is_of_the_sort_that_its_range_names():
    launcher = xml(
        "weapon", name="Thumper", category="Underbarrel Weapons", range="Grenade Launchers", damage="Grenade"
    )
    entry = named(loaded := read(weapons=[launcher]), "Thumper")[1].entry
    assert (entry.category, entry.skill, not_computed(loaded)) == ("Grenade launchers", "heavy-weapons", [])


def test_ranges_that_we_lack_are_named_and_the_categorys_stand_in():
    loaded = read(weapons=[xml("weapon", name="Thumper", category="Tasers", range="Net", damage="9P")])
    assert named(loaded, "Thumper")[1].entry.stats["range"] == "taser"
    assert not_computed(loaded) == ["Thumper: Range: Net"]


def dressed(suit):
    fitted = xml("armormod", name="Custom Fit (Stack)", extra="Suit")
    pieces = [
        xml("armor", name="Suit", armor=suit, armormods=[xml("armormod", name="Padding", armor=2)]),
        xml("armor", name="Coat", armor=10, armoroverride="+3", armormods=[fitted]),
        xml("armor", name="Guards", armor="+1"),
    ]
    return read(armors=pieces)


def armour(loaded):
    return sheet_of(loaded).figures["armour"].total.value


@pytest.mark.rule("SR5-CBT-12")
def test_a_fitted_coat_stacks_on_its_own_suit_up_to_strength():
    assert (armour(dressed(13)), armour(dressed(9)), armour(dressed(7))) == (13 + 2 + 3, 9 + 2 + 3, 7 + 2 + 3)
    assert armour(changed(dressed(13), "Suit", active=False)) == 10 + 1
    assert armour(changed(dressed(13), "Coat", active=False)) == 13 + 2 + 1
    check_playable(dressed(9))


def test_levels_of_a_quality_become_its_rating():
    loaded = read(
        qualities=[
            xml("quality", guid=f"q{n}", name="In Debt", bp=-1, notes="To the Vory" * (n == 2)) for n in range(3)
        ],
        improvements=[improvement("Composure", f"q{n}", val=-1) for n in range(3)],
    )
    (debt,) = loaded.build.possessions.values()
    assert (str(debt.label), debt.karma, debt.notes) == ("In Debt 3", -3, "To the Vory")
    assert sheet_of(loaded).bonuses.total("test:composure") == -3
    paid_off = changed(loaded, "In Debt", rating=1)
    assert (named(paid_off, "In Debt")[1].karma, sheet_of(paid_off).bonuses.total("test:composure")) == (-1, -1)
    check_playable(loaded)


def test_every_level_of_a_stock_quality_is_claimed_by_it():
    loaded = read(
        qualities=[xml("quality", guid=f"q{n}", name="High Pain Tolerance") for n in range(2)],
        improvements=[improvement("CMThresholdOffset", f"q{n}", val=1) for n in range(2)],
    )
    assert (len(loaded.build.possessions), sheet_of(loaded).bonuses.total("ignored_boxes"), notes(loaded)) == (1, 2, "")


def powers(*subjects):
    name = "Improved Ability (skill)"
    return [xml("power", name=name, extra=each, rating=1, levels=True, pointsperlevel="0.5") for each in subjects]


def test_free_levels_go_to_the_power_for_their_own_skill():
    gift = improvement("AdeptPowerFreeLevels", "m", "Improved Ability (skill)", unique="Pistols", rating=2)
    build = read(adept=True, powers=powers("Pistols", "Blades"), improvements=[gift]).build
    levels = {item.subject: (item.rating, item.power_points) for item in build.owned("power")}
    assert levels == {"pistols": (3, Decimal("0.5")), "blades": (1, Decimal("0.5"))}


def test_a_custom_drug_keeps_the_effects_of_a_dose():
    loaded = read(
        drugs=[xml("drug", guid="d", name="Home brew", quantity=3, rating=6)],
        improvements=[
            improvement("Attribute", "d", "AGI", aug=2, enabled=0),
            improvement("InitiativeDice", "d", val=1, enabled=0),
        ],
    )
    drug = named(loaded, "Home brew")[1]
    assert [(each.target, each.value) for each in drug.entry.effects] == [("attribute:AGI", 2), ("initiative_dice", 1)]
    assert (drug.entry.consumable, drug.quantity, drug.rating, drug.notes) == (True, 3, 0, "Addiction rating: 6")
    assert (sheet_of(loaded).attributes["AGI"].value, loaded.report.remainders) == (3, ())


def test_a_quality_can_fix_a_contacts_loyalty():
    contacts = [xml("contact", guid=name, name=name, connection=1, loyalty=1) for name in ("Family", "Barman")]
    loaded = read(contacts=contacts, improvements=[improvement("ContactForcedLoyalty", "q", "Family", val=3)])
    assert [item.entry.loyalty for item in loaded.build.owned("contact")] == [3, 1]


def test_free_attribute_ranks_are_natural_and_leave_no_remainder():
    rows = [improvement("Attributelevel", "q", "LOG", val=1), improvement("Attribute", "q", "STR", min=1)]
    loaded = read({"LOG": 4, "STR": 4}, improvements=rows)
    assert (loaded.build.attributes["LOG"], loaded.build.attributes["STR"], loaded.report.remainders) == (4, 4, ())


@pytest.mark.rule("SR5-GEN-5")
def test_a_dwarfs_resistance_counts_once():
    loaded = read(
        metatype="Dwarf",
        qualities=[xml("quality", guid="q", name="Resistance to Pathogens/Toxins", qualitysource="Metatype")],
        improvements=[improvement("ToxinContactResist", "q", val=2)],
    )
    assert [bonus.value for bonus in sheet_of(loaded).bonuses.on(["test:resist-toxins"])] == [2]


def test_a_bonus_reaches_a_knowledge_skill():
    loaded = read(
        newskills=[xml("knoskills", xml("skill", name="Mathematics", type="Academic", base=1))],
        cyberwares=[xml("cyberware", guid="w", name="Abacus", ess=0)],
        improvements=[improvement("Skill", "w", "Mathematics", val=4)],
    )
    assert sheet_of(loaded).bonuses.total("skill:academic:mathematics") == 4
    check_playable(loaded)


def extra(name, category, **fields):
    return xml("lifestylequality", name=name, category=category, **fields)


def home(base, cost, *extras, **fields):
    return xml("lifestyle", baselifestyle=base, cost=cost, lifestylequalities=list(extras), **fields)


def rents(loaded):
    return [possession_nuyen(sheet_of(loaded), item) for item in loaded.build.owned("lifestyle")]


@pytest.mark.rule("SR5-LIFE-1")
def test_each_lifestyle_costs_what_its_own_extras_make_it():
    extras = [
        extra("Extra Secure", "Positive", basemultiplier=20),
        extra("Obscure/Difficult to Find", "Negative", multiplier=10),
        extra("Special Work Area", "Positive", cost=1000),
        extra("Clinic", "Contracts", cost="6000 div 12"),
        extra("Pool", "Entertainment - Asset", cost=100, allowed="Medium,High"),
    ]
    loaded = read(lifestyles=[home("Medium", 5000, *extras), home("Bolt Hole", 1000, dice=1)])
    assert rents(loaded) == [5000 * Decimal("1.2") * Decimal("1.1") + 1000 + 500, 0, 0, 0, 0, 0, 1000]
    assert named(loaded, "Extra Secure")[1].entry.id == "lifestyle.extra-secure"
    check_playable(loaded)


@pytest.mark.rule("SR5-LIFE-1")
def test_a_surcharge_spares_contracts():
    extras = [
        extra("Gym", "Entertainment - Asset", cost=300),
        extra("Cramped", "Negative", multiplier=-10),
        extra("Datahost", "Contracts", cost=250),
    ]
    unsplit = home("Low", 2000, *extras, roommates=1, splitcostwithroommates=False)
    assert rents(read(metatype="Dwarf", lifestyles=[unsplit]))[0] == Decimal("2982.40")
    assert rents(read(lifestyles=[home("Low", 2000, roommates=1, splitcostwithroommates=True)])) == [1100]


@pytest.mark.parametrize(("base", "cost", "price"), [("High", "", "3333.33"), ("Hospitalized, Basic", 500, "5000")])
def test_a_lifestyle_can_be_paid_by_the_day(base, cost, price):
    loaded = read(lifestyles=[home(base, cost, months=10, increment="Day")])
    item = named(loaded, base)[1]
    assert (rents(loaded), notes(loaded)) == ([Decimal(price)], f"{base}: by the day, 10 days paid")
    assert str(loaded.system.content.possession_kinds["lifestyle"].counted_in(item)) == "Days paid"
    check_playable(loaded)


def test_a_price_that_the_buyer_names_is_kept():
    assert named(read(armors=[xml("armor", name="Clothing", cost=1000)]), "Clothing")[1].nuyen == 1000
