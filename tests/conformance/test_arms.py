"""The books' armour, weapons and vehicles, with the worked examples of `books.md`."""

from xml.etree import ElementTree

import pytest

from rules.engine.character.fitting import fits
from rules.engine.character.nesting import availability_with, parts_by_host
from rules.engine.procedures.magazines import stock_for
from tests.conformance.books import book_rules
from tests.conformance.chummer_data import chummer_folder
from tests.rules.books.armed import attack, faults, figures, key_of, loaded_with, price, runner, thing
from tests.rules.helpers import figure, limit, prepared, system_of

pytestmark = pytest.mark.conformance
both = pytest.mark.parametrize("system", ["sr5", "sra"])
TIGER, COAT = "Vashon Island: Sleeping Tiger", "Vashon Island: Synergist Business Line Longcoat"
OUTFIT = (thing("armour", TIGER), thing("armour", COAT, subject=TIGER))
AK = thing(
    "weapon",
    "AK-98",
    *(
        thing("accessory", name)
        for name in ("Smartgun System, Internal", "Laser Sight", "Personalized Grip", "Foregrip")
    ),
    thing("accessory", "Extended Clip", rating=1),
)
KULL = "Federated-Boeing Kull (Medium)"


def owning(system, *things, **keys):
    return runner(book_rules(system), system, *things, **keys)


def mod(name, rating=0, *parts):
    return thing("vehicle-mod", name, *parts, rating=rating)


@both
def test_example_1_a_fitted_coat_adds_to_its_suit(system):
    fitted, apart = owning(system, *OUTFIT), owning(system, thing("armour", TIGER), thing("armour", COAT))
    assert (figure(fitted, "armour"), price(fitted), figure(apart, "armour")) == (16, 15_800, 13)


@pytest.mark.parametrize(("strength", "armour", "agility"), [(3, 16, 3), (5, 18, 4)])
def test_example_2_the_stack_counts_up_to_strength(strength, armour, agility):
    built = owning("sr5", *OUTFIT, thing("armour", "Ballistic Mask"), strength=strength)
    assert [figure(built, "armour"), *(built.attributes[key].value for key in ("AGI", "REA"))] == [
        armour,
        agility,
        agility,
    ]


@both
def test_example_3_an_ak_98_with_accessories(system):
    built = owning(system, AK, strength=4)
    shown = figures(built, "AK-98")
    assert (shown["recoil"], shown["ammo"], price(built), faults(built)) == ("4", "57(c)", 2_860, [])
    assert shown.get("accuracy") == {"sr5": "8", "sra": None}[system]
    assert system == "sra" or limit(prepared(built, f"possession:{key_of(built, 'AK-98')}")) == 8


@both
def test_example_4_ex_explosive_rounds(system):
    rounds = "Ammo: EX-Explosive Rounds"
    built = loaded_with(owning(system, AK, thing("ammunition", rounds, quantity=30)), "AK-98", rounds)
    assert attack(built, "AK-98") == "12P · AP −3"
    assert [item.nuyen for item in stock_for(built.build, built.held(key_of(built, "AK-98"))).values()] == [360]


@both
def test_example_5_a_drone_with_mod_points(system):
    kull = thing("vehicle", KULL, mod("Armor (Drone)", 6), mod("Speed (Drone)", 5))
    built = owning(system, kull, house_rules={"drone-mods": True})
    shown = figures(built, KULL)
    assert (price(built), shown["mod_points"], shown["boxes"], faults(built)) == (19_600, "3/3", "8", [])
    assert (shown["armour"], shown["speed"]) == ("6", "5")
    assert len(faults(owning(system, kull))) == 2


@both
def test_example_6_a_modified_rhino(system):
    built = owning(system, thing("vehicle", "Dodge Rhino", mod("Handling Enhancement", 1), mod("Armor (Standard)", 4)))
    shown = figures(built, "Dodge Rhino")
    assert (shown["handling"], shown["armour"], price(built), shown["boxes"]) == ("5/5", "18", 235_000, "24")
    assert (shown["powertrain_slots"], shown["protection_slots"], faults(built)) == ("4/24", "8/24", [])


@both
def test_example_7_a_mount_is_the_sum_of_its_parts(system):
    mount = mod("Standard", 0, mod("Internal"), mod("Flexible"), mod("Remote"))
    built = owning(system, thing("vehicle", "GMC Bulldog Step-Van", mount))
    key, shown = key_of(built, "Standard"), figures(built, "Standard")
    item, parts = built.held(key), parts_by_host(built.build.possessions)[key]
    assert (price(built) - 35_000, shown["slots"], availability_with(item, parts), item.entry.legality) == (
        5_000,
        "5",
        12,
        "F",
    )
    assert (figures(built, "GMC Bulldog Step-Van")["weapons_slots"], faults(built)) == ("5/16", [])


@both
def test_every_attack_and_vehicle_can_be_worked_out(system):
    entries = [entry for entry in book_rules(system).library.offered() if entry.skill or entry.kind == "vehicle"]
    assert len(entries) > 800
    for start in range(0, len(entries), 40):
        things = [thing(each.kind, each.name) for each in entries[start : start + 40] if not each.subject]
        built = owning(system, *things)
        for key, item in built.possessions.items():
            if item.entry.damage or item.entry.kind == "vehicle":
                assert system_of(built).possession_figures(built, key), item.entry.name


def test_every_part_fits_something():
    entries = book_rules().library.offered()
    hosts = [entry for entry in entries if entry.kind in ("weapon", "armour", "vehicle", "vehicle-mod")]
    parts = (
        entry for entry in entries if entry.kind in ("accessory", "armour-mod", "vehicle-mod") and entry.book != "SR5"
    )
    # The data spells its vehicle with one L.
    misspelt = ["Ruhrmetall Wolf II Troop Transport Module"]
    assert [part.name for part in parts if not any(fits(part, host) for host in hosts)] == misspelt


def test_a_grenade_is_offered_once_and_is_thrown_itself():
    (grenade,) = (entry for entry in book_rules().library.offered() if entry.name == "Grenade: Offensive (2050)")
    assert (grenade.kind, grenade.skill, grenade.consumable) == ("weapon", "throwing-weapons", True)


@both
def test_a_direktionssekretar_takes_ware_in_one_arm_and_a_better_array(system):
    name = "Saeder-Krupp Direktionssekretar"
    ware = [thing("implant", each) for each in ("Shock hand", "Spurs")]
    built = owning(system, thing("vehicle", name, *ware, thing("gear", "Sensor array", rating=5)))
    arm = built.held(built.held(key_of(built, "Spurs")).holder)
    assert (arm.entry.name, arm.capacity, figures(built, name)["sensor"], faults(built)) == ("Drone Arm", 15, "5", [])


def test_built_in_parts_bring_what_is_listed_in_them():
    hosts = thing("weapon", "Ogre Hammer SWS Assault Cannon"), thing("vehicle", "Shiawase Caduceus 'CAD' 7 (Medium)")
    built = owning("sr5", *hosts)
    inside = {(built.held(item.host).entry.name, item.entry.name) for item in built.possessions.values() if item.host}
    assert inside >= {("Imaging scope", "Flare compensation"), ("Drone Arm", "Snake Fingers")}


def test_core_vehicles_take_the_sensors_that_chummer_allows():
    listed = {
        each.findtext("name"): each.findtext("gears/gear/maxrating")
        for each in ElementTree.parse(chummer_folder() / "data/vehicles.xml").find("vehicles")
    }
    ours = [each for each in book_rules().library.core.entries.values() if each.kind == "vehicle"]
    theirs = [next(listed[name] for name in (*each.aliases, each.name) if name in listed) for each in ours]
    assert [each.stats["sensor_limit"] for each in ours] == theirs
