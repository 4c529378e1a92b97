"""What is in, and what goes in, the built-in parts of weapons and vehicles; and what a weapon or a mount refuses."""

from functools import cache

import pytest

from rules.engine.catalogue.unpacking import packed, unpacked
from rules.engine.content.details.kits import Kit
from rules.files.character.reading import read_character
from rules.files.character.writing import write_character
from rules.sr5_sra.sheet.weapons import specialization_for
from tests.rules.books.armed import attack, faults, figures, key_of, price, runner, thing
from tests.rules.books.made_up import rules_with
from tests.rules.books.test_arms import FIGURES, both, drone_mod, fitted, gun, listed, mod, record
from tests.rules.helpers import HEADER, findings, limit, prepared, system_of


def mounts(size, more=""):
    return f"<weaponmount><size>{size}</size>{more}</weaponmount>"


ARRAY = "<gear><name>Sensor Array</name><maxrating>4</maxrating><gears><gear>Sniffer</gear></gears></gear>"
LISTS = {
    "weapons": listed(
        "weapons",
        gun("Carbine"),
        gun("Scoped", accessories="<accessory><name>Glass</name><mount>Top</mount>"
            "<gears><usegear><name>Lens</name></usegear></gears></accessory>"),
        gun("Sealed", allowaccessory="False"),
        gun("Organ", ammoslots="6", spec="Carbines", spec2="Volley Guns",
            wirelessweaponbonus="<accuracy>2</accuracy>"),
        gun("Hose", category="Exotic Ranged Weapons", sizecategory="Carbines"),
        gun("Squirter", category="Exotic Ranged Weapons", allowgear="<gearcategory>Toxins</gearcategory>"),
    )
    + listed("accessories", record("accessory", "Glass"), record("accessory", "Dot", mount="Top")),
    "gear": listed(
        "gears",
        record("gear", "Sensor Array", source="SR5", category="Sensors", rating="8"),
        record("gear", "Sniffer", category="Sensor Functions"),
        record("gear", "Lens", category="Vision Enhancements"),
    ),
    "cyberware": listed("cyberwares", record("cyberware", "Feelers", category="Bodyware", capacity="[1]")),
    "vehicles": listed(
        "vehicles",
        record("vehicle", "Butler", category="Drones: Anthro", body="5", gears=ARRAY, **FIGURES,
               mods="<name>Bot Arm</name><mod><name>Bot Arm</name>"
               "<subsystems><cyberware><name>Feelers</name></cyberware></subsystems></mod>"),
        record("vehicle", "Turret", category="Drones: Small", body="3", **FIGURES,
               weaponmounts=mounts("Tiny", "<allowedweapons>Scoped</allowedweapons>"),
               weapons="<weapon><name>Scoped</name></weapon>"),
    )
    + listed("mods", drone_mod("Bot Arm", capacity="5", subsystems="<subsystem>Bodyware</subsystem>"))
    + listed(
        "weaponmounts",
        record("weaponmount", "Light", category="Size", weaponcategories="Carbines"),
        record("weaponmount", "Tiny", category="Size", weaponcategories="Blades,Tasers",
               weaponfilter='((type != "Melee") or (type = "Melee" and reach = "0"))'),
    ),
}  # fmt: skip


@cache
def ruleset(system):
    return rules_with(system, **LISTS)


def owning(*things, system="sr5", **keys):
    return runner(ruleset(system), system, *things, **keys)


def gear(name, *parts, **keys):
    return thing("gear", name, *parts, **keys)


def holder_of(built, name):
    return built.held(built.held(key_of(built, name)).holder)


@both
@pytest.mark.rule("SR5-VEH-10")
def test_each_built_in_arm_takes_its_own_parts(system):
    strength = thing("implant", "Enhanced Strength", rating=2, socket="~p2")
    spurs = [thing("implant", "Spurs", socket="~p2"), thing("implant", "Hand blade")]
    built = owning(thing("vehicle", "Butler", strength, *spurs), system=system)
    arm = system_of(built).possession_figures
    assert [arm(built, f"p1~p{place}")["STR"].text for place in (1, 2)] == ["5", "7"]
    assert (attack(built, "Spurs"), attack(built, "Hand blade")) == ("10P · AP −2", "7P · AP −2")
    assert (holder_of(built, "Feelers").entry.name, built.held("p1-2").essence, faults(built)) == ("Bot Arm", 0, [])


def test_a_built_in_arm_has_only_so_much_room():
    built = owning(thing("vehicle", "Butler", thing("implant", "Spurs"), thing("implant", "Armor", rating=3)))
    assert faults(built) == ["Bot Arm (1): holds 5 capacity, and its parts use 6"]


def test_a_part_whose_built_in_host_is_gone_is_a_finding():
    entry = ruleset("sr5").library.entries["gear.ultrasound"].stored()
    built = owning(thing("vehicle", "Turret", gear("Ultrasound", key="u", entry=entry, socket="~p9")))
    assert faults(built) == ["Ultrasound: does not fit in Turret"]


@both
@pytest.mark.rule("SR5-VEH-11")
def test_sensor_functions_go_in_the_array_that_a_vehicle_comes_with(system):
    camera = gear("Camera (sensor function)", gear("Smartlink"), rating=2)
    built = owning(thing("vehicle", "GM-Nissan Doberman", camera, gear("Ultrasound")), system=system)
    assert (holder_of(built, "Ultrasound").entry.name, price(built), faults(built)) == ("Sensor array", 7_000, [])
    assert not built.bonuses.on(["smartlink"])


@pytest.mark.rule("SR5-VEH-11")
def test_the_functions_that_an_array_comes_with_use_its_room():
    built = owning(thing("vehicle", "Butler", *[gear("Ultrasound")] * 8))
    assert faults(built) == ["Sensor array: holds 7 capacity, and its parts use 8"]


@both
@pytest.mark.rule("SR5-VEH-11")
@pytest.mark.parametrize(("vehicle", "best"), [("Dodge Scoot", 6), ("GM-Nissan Doberman", 4), ("Butler", 4)])
def test_a_better_array_raises_sensor_as_far_as_the_vehicle_allows(system, vehicle, best):
    bare = owning(thing("vehicle", vehicle), system=system)
    built = owning(thing("vehicle", vehicle, gear("Sensor array", gear("Ultrasound"), rating=best)), system=system)
    assert (figures(built, vehicle)["sensor"], price(built) - price(bare), faults(built)) == (
        str(best),
        best * 1000,
        [],
    )
    too_good = owning(thing("vehicle", vehicle, gear("Sensor array", rating=best + 1)), system=system)
    assert faults(too_good) == [f"Sensor array {best + 1}: needs a rating from 2 to {best} in {vehicle}"]


def test_an_array_in_a_housing_has_any_rating():
    assert faults(owning(gear("Wall-mounted housing", gear("Sensor array", rating=8), rating=6))) == []


@pytest.mark.parametrize(
    ("rating", "bought"), [(3, ["gear.ultrasound"]), (4, ["gear.sensor-array", "gear.ultrasound"])]
)
def test_a_kit_buys_an_array_only_if_it_is_better(rating, bought):
    array = {"id": "gear.sensor-array", "rating": rating, "parts": [{"id": "gear.ultrasound"}]}
    kit, built = Kit(things=[{"id": "vehicle.gm-nissan-doberman", "parts": [array]}]), owning()
    added = unpacked(system_of(built), built, kit)
    assert ([item.entry.id for item in added.things.values() if item.host], added.lacking) == (bought, [])


def test_a_scope_holds_three_enhancements_whether_bought_or_built_in():
    parts = [gear("Vision enhancement", rating=3), gear("Low-light vision")]
    for host in (fitted("AK-97", thing("accessory", "Imaging scope", *parts)), fitted("Remington 950", *parts)):
        assert faults(owning(host)) == ["Imaging scope: holds 3 capacity, and its parts use 4"]


def test_a_built_in_accessory_has_its_gear_and_takes_the_mount_that_is_named():
    built = owning(fitted("Scoped", "Dot"))
    assert holder_of(built, "Lens").entry.name == "Glass"
    assert faults(built) == ["Scoped: has no free mount for an accessory"]


@both
@pytest.mark.parametrize(
    ("host", "taken", "refused"),
    [
        (fitted("Sealed"), None, thing("accessory", "Glass")),
        (fitted("Squirter"), thing("drug", "Narcoject"), thing("drug", "Jazz")),
        (mod("Light"), fitted("Hose"), fitted("Squirter")),
        (mod("Tiny"), fitted("Combat knife"), fitted("Katana")),
        (mod("Tiny"), fitted("Yamaha Pulsar"), fitted("Scoped")),
        (thing("vehicle", "Turret"), fitted("Scoped"), fitted("Carbine")),
    ],
)
def test_what_a_host_takes_and_refuses(system, host, taken, refused):
    def misfits(part):
        return [each for each in faults(owning(host | {"parts": [part]}, system=system)) if "does not fit" in each]

    assert len(misfits(refused)) == 1
    assert not taken or faults(owning(host | {"parts": [taken]}, system=system)) == []


def test_only_a_crewed_vehicle_works_its_mount_by_hand():
    mount = mod("Standard weapon mount", mod("Manual operation"))
    assert faults(owning(thing("vehicle", "Dodge Scoot", mount))) == []
    assert faults(owning(thing("vehicle", "GM-Nissan Doberman", mount))) == [
        "Manual operation: needs someone aboard, which a drone never has"
    ]


def test_a_weapon_has_either_specialization_its_magazines_and_its_wireless_bonus():
    built = owning(fitted("Organ") | {"wireless": True})
    organ = built.held("p1")
    assert [specialization_for(organ, (name,)) for name in ("Carbine", "Volley guns", "Rifles")] == [
        "Carbine",
        "Volley guns",
        "",
    ]
    assert (figures(built, "Organ")["ammo"], limit(prepared(built, "possession:p1"))) == ("21(c)x6", 7)


def test_a_runner_with_no_augmentation_can_own_a_drone_with_ware():
    def is_barred(*things):
        built = owning(*things, system="sra", attributes={"AUG": 0})
        return any("Augmentation 0" in str(each.message) for each in findings(built))

    spurs = thing("implant", "Spurs")
    assert (is_barred(spurs), is_barred(thing("vehicle", "Butler", spurs))) == (True, False)


def test_a_kit_keeps_which_arm_a_part_is_in():
    built = owning(thing("vehicle", "Butler", thing("implant", "Spurs", socket="~p2")))
    owned = built.build.possessions
    kit = packed(owned, ["p1"], {key: item.entry.id for key, item in owned.items()})
    assert unpacked(system_of(built), built, kit).things["1-1"].holder == "1~p2"


def test_a_file_keeps_which_arm_a_part_is_in():
    spurs = thing("implant", "Spurs", socket="~p2")
    loaded = read_character(
        HEADER | {"system": "sr5", "possessions": [thing("vehicle", "Butler", spurs)]}, ruleset("sr5")
    )
    again = read_character(write_character(loaded), ruleset("sr5"))
    assert again.build.possessions["p1-1"].holder == "p1~p2"


@both
@pytest.mark.rule("SR5-VEH-1")
def test_a_weapon_on_a_drone_counts_its_body_and_names_it(system):
    drone = thing("vehicle", "Butler", thing("weapon", "Katana"), thing("weapon", "Carbine"))
    built = owning(drone, system=system, strength=1)
    assert attack(built, "Katana") == "8P · AP −3"
    held = owning(thing("weapon", "Carbine"), system=system, strength=5)
    assert figures(built, "Carbine")["recoil"] == figures(held, "Carbine")["recoil"]
    attacks = system_of(built).fighting.moves(built)[0].moves
    assert [str(move.detail) for move in attacks if str(move.name) == "Katana"] == ["8P · AP −3 · Butler"]
