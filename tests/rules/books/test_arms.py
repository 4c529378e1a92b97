"""Armour, weapons and vehicles from made-up books."""

from functools import cache

import pytest

from rules.engine.base.errors import RuleError
from rules.engine.procedures.magazines import magazine_of, stock_for
from rules.sr5.sheet.gear_rules import SR5
from rules.sr5_sra.moves.strikes import range_options, strike_of
from tests.rules.books.armed import attack, faults, figures, key_of, loaded_with, price, runner, thing
from tests.rules.books.made_up import rules_with
from tests.rules.helpers import bonus, figure, limit, own, prepared

both = pytest.mark.parametrize("system", ["sr5", "sra"])


def record(tag, name, more="", **texts):
    fields = {"name": name, "source": "TB", "avail": "1", "cost": "100"} | texts
    return f"<{tag}>{''.join(f'<{key}>{text}</{key}>' for key, text in fields.items())}{more}</{tag}>"


def listed(tag, *records):
    return f"<{tag}>{''.join(records)}</{tag}>"


def gun(name, more="", **texts):
    usual = {"category": "Carbines", "type": "Ranged", "accuracy": "5", "damage": "9P", "ap": "-2", "mode": "SA/BF"}
    mounts = "<mount>Top</mount><mount>Under</mount><mount>Stock</mount>"
    return record("weapon", name, more, **usual | {"ammo": "21(c)", "accessorymounts": mounts} | texts)


def drone_mod(name, **texts):
    return record("mod", name, "<optionaldrone/>", **{"category": "All", "slots": "0"} | texts)


FIGURES = {"handling": "4/3", "speed": "3", "accel": "2", "pilot": "2", "sensor": "2", "cost": "1000"}
LISTS = {
    "armor": listed(
        "armors",
        record("armor", "Suit", armor="9", armorcapacity="4", mods='<name rating="2">Lining</name>'),
        record("armor", "Coat", armor="12", armoroverride="+4"),
        record("armor", "Plate", armor="14"),
        record("armor", "Hood", armor="+2"),
    )
    + listed(
        "mods",
        record("mod", "Lining", maxrating="6", armorcapacity="[Rating]", bonus="<firearmor>Rating</firearmor>"),
        record("mod", "Pads", armor="+2", maxrating="1", armorcapacity="[5]", cost="Armor Cost"),
    ),
    "weapons": '<categories><category type="gun">Carbines</category></categories>'
    + listed(
        "weapons",
        gun("Carbine"),
        gun("Needler", damage="9P(f)", ap="+4"),
        gun("Darter", weapontype="dartgun", damage="Special", range="Short Hose"),
        gun("Antique", ammo="6(cy)", accessories="<accessory><name>Old</name></accessory>"),
        gun(
            "Combo",
            accessories="<accessory><name>Smartgun Chip</name></accessory>",
            underbarrels="<underbarrel>Combo Tube</underbarrel>",
        ),
        gun("Combo Tube", "<hide/>", accuracy="3"),
        record("weapon", "Fangs", "<hide/>", category="Quality", type="Melee", damage="({STR}+1)P"),
        record("weapon", "Spear", category="Gear", type="Ranged", damage="({STR}+3)P", useskill="Throwing Weapons",
               range="Short Hose"),
    )
    + listed(
        "accessories",
        record("accessory", "Smartgun Chip", accuracy="2"),
        record("accessory", "Dot Sight", accuracy="1", mount="Top"),
        record("accessory", "Grip", accuracy="1", rc="1", rcgroup="1"),
        record("accessory", "Weight", rc="2", rcgroup="1", mount="Under", extramount="Top"),
        record("accessory", "Legs", rc="3", rcgroup="1", rcdeployable="True"),
        record("accessory", "Long Clip", rating="2", ammobonus="50 * Rating", conceal="Rating",
               required='<weapondetails><ammo operation="contains">(c)</ammo></weapondetails>'),
        record("accessory", "Twin Clip", modifyammocapacity="* 3 div 4"),
        record("accessory", "Old", accessorycostmultiplier="2", forbidden="<oneof><accessory>Grip</accessory></oneof>"),
        record("accessory", "Lock", required="<oneof><accessory>Smartgun Chip</accessory></oneof>"),
        record("accessory", "Tuning", damage="1", specialmodification="True",
               required="<oneof><specialmodificationlimit>2</specialmodificationlimit></oneof>"),
    ),
    "ranges": listed("ranges", record("range", "Short Hose", short="4", medium="9", long="-1", extreme="-1")),
    "gear": listed(
        "gears",
        record("gear", "Spear", category="Ammunition", addweapon="Spear"),
        record("gear", "Shock Rounds", category="Ammunition", ammoforweapontype="gun",
               weaponbonus="<damagereplace>8S(e)</damagereplace><ap>-1</ap><accuracy>-1</accuracy>"),
        record("gear", "Slivers", category="Ammunition", ammoforweapontype="gun",
               weaponbonus="<damage>2</damage><ap>5</ap>", flechetteweaponbonus="<ap>-3</ap>"),
    ),
    "qualities": listed(
        "qualities",
        record("quality", "Fangs", karma="3", category="Positive", addweapon="Fangs"),
        record("quality", "Tinkerer", karma="3", category="Positive",
               bonus="<specialmodificationlimit>2</specialmodificationlimit><throwstr>1</throwstr>"
               "<unarmedap>-2</unarmedap><weaponaccuracy><name>[contains]Carb</name><value>2</value></weaponaccuracy>"),
    ),
    "vehicles": listed(
        "vehicles",
        record("vehicle", "Van", category="Trucks", body="6", armor="4", seats="3",
               mods="<name>Tyres</name>", **FIGURES),
        record("vehicle", "Bot", category="Drones: Small", body="2", armor="2", **FIGURES),
    )
    + listed(
        "mods",
        record("mod", "Tyres", category="Powertrain", slots="2",
               bonus="<handling>-1</handling><offroadhandling>+1</offroadhandling>"),
        record("mod", "Plating", category="Protection", rating="body", slots="Rating * 2", cost="Body * 10",
               bonus="<armor>+Rating</armor>"),
        record("mod", "Bench", category="Body", slots="1", bonus="<seats>+Seats * 0.5</seats><pilot>1</pilot>"),
        drone_mod("Shell", rating="99", minrating="Armor + 1", bonus="<armor>Rating</armor>"),
        drone_mod("Turbo", category="Speed", rating="99", bonus="<speed>Rating</speed>"),
        drone_mod("Dim", slots="-1", downgrade="", bonus="<sensor>-1</sensor>"),
        drone_mod("Slow", slots="-1", downgrade="", bonus="<speed>-1</speed>"),
        drone_mod("Bot Arm", slots="1", capacity="15", conditionmonitor="1",
                  subsystems="<subsystem>Bodyware</subsystem>"),
    )
    + listed(
        "weaponmounts",
        record("weaponmount", "Light", category="Size", slots="1", weaponcategories="Carbines"),
        record("weaponmount", "Sunk", category="Visibility", slots="2"),
        record("weaponmount", "Hidden", category="Visibility", slots="3"),
    )
    + listed("weaponmountmods", record("mod", "Bin", slots="1", ammobonus="250")),
}  # fmt: skip


@cache
def rules(system):
    return rules_with(system, **LISTS)


def owning(*things, system="sr5", **keys):
    return runner(rules(system), system, *things, **keys)


def armour(name, *parts, **keys):
    return thing("armour", name, *parts, **keys)


def fitted(name, *accessories):
    parts = (thing("accessory", each) if isinstance(each, str) else each for each in accessories)
    return thing("weapon", name, *parts)


def mod(name, *parts, **keys):
    return thing("vehicle-mod", name, *parts, **keys)


def drone(*mods):
    return owning(thing("vehicle", "Bot", *mods), house_rules={"drone-mods": True})


@both
@pytest.mark.rule("SR5-CBT-12")
@pytest.mark.parametrize(
    ("pieces", "total"),
    [
        ([armour("Suit"), armour("Coat", subject="Suit")], 13),
        ([armour("Suit"), armour("Coat")], 12),
        ([armour("Suit", active=False), armour("Coat", subject="Suit")], 12),
        ([armour("Suit"), armour("Coat", subject="Suit", active=False)], 9),
        ([armour("Suit"), armour("Coat", subject="Suit"), armour("Plate")], 14),
        ([armour("Coat", subject="Armor jacket"), armour("Armor jacket")], 16),
    ],
)
def test_a_fitted_piece_counts_only_over_its_own(system, pieces, total):
    assert figure(owning(*pieces, system=system, strength=5), "armour") == total


@pytest.mark.rule("SR5-CBT-12")
@pytest.mark.parametrize(("strength", "more", "total"), [(1, [], 12), (3, [], 12), (4, [], 13), (4, ["Helmet"], 14)])
def test_the_best_outfit_is_chosen_within_the_strength_cap(strength, more, total):
    built = owning(armour("Suit"), armour("Coat", subject="Suit"), *map(armour, more), strength=strength)
    assert figure(built, "armour") == total
    assert built.attributes["AGI"].value == built.attributes["AGI"].natural


def test_a_mod_follows_its_piece_in_price_capacity_and_the_cap():
    pads = thing("armour-mod", "Pads")
    built = owning(armour("Suit", pads))
    assert (figure(built, "armour"), price(built)) == (11, 200)
    assert faults(built) == ["Suit: holds 4 capacity, and its parts use 5"]
    assert built.bonuses.total("armour", ["when-against-fire"]) == 13
    assert figure(owning(armour("Plate"), armour("Hood", pads)), "armour") == 14 + 3


@pytest.mark.parametrize("name", ["Carbine", "AK-97"])
def test_sights_and_recoil_groups_give_their_best(name):
    built = owning(fitted(name, "Smartgun Chip", "Dot Sight", "Laser sight", "Grip", "Bipod", "Legs"))
    shown = figures(built, name)
    assert (shown["accuracy"], shown["recoil"]) == ("8", "3 (7)")


def test_the_accuracy_shown_is_the_limit_that_is_rolled():
    built = owning(fitted("AK-97"), bonus("skill_limit:automatics", 2))
    rolled = limit(prepared(built, f"possession:{key_of(built, 'AK-97')}"))
    assert (figures(built, "AK-97")["accuracy"], rolled) == ("7", 7)


def test_changes_of_capacity_come_in_order():
    built = owning(fitted("Carbine", thing("accessory", "Long Clip", rating=2), "Twin Clip"))
    shown = figures(built, "Carbine")
    assert (shown["ammo"], shown["conceal"], magazine_of(built.build, key_of(built, "Carbine")).size) == (
        "32(c)",
        "2",
        32,
    )


@both
@pytest.mark.parametrize(
    ("weapon", "fault"),
    [
        (fitted("Antique", thing("accessory", "Long Clip", rating=1)), "Long Clip 1: does not fit in Antique"),
        (fitted("Carbine", "Weight", "Dot Sight"), "Carbine: has no free mount for an accessory"),
        (fitted("Carbine", "Old", "Grip"), "Old: does not go with Grip"),
        (fitted("Carbine", "Lock"), "Lock: needs one of these on Carbine: Smartgun Chip"),
        (fitted("Carbine", "Tuning"), "Tuning: special modifications come to 2, and qualities allow 0"),
    ],
)
def test_what_does_not_fit_is_a_finding(system, weapon, fault):
    assert faults(owning(weapon, fitted("Combo", "Lock", "Grip"), system=system)) == [fault]


def test_an_old_gun_doubles_its_accessories_prices():
    assert price(owning(fitted("Antique", "Dot Sight", "Smartgun system, internal"))) == 100 + 200 + 200
    assert price(owning(fitted("Carbine", "Old", "Dot Sight"))) == 100 + 100 + 200


def test_a_built_in_underbarrel_shares_the_built_in_smartgun():
    assert figures(owning(fitted("Combo", "Grip")), "Combo Tube")["accuracy"] == "5"


@both
@pytest.mark.rule("SR5-CBT-15")
@pytest.mark.parametrize(
    ("weapon", "rounds", "shown"),
    [
        (fitted("Carbine", "Tuning"), "Shock Rounds", "9S(e) · AP −3"),
        (fitted("AK-97"), "Slivers", "12P · AP +3"),
        (fitted("Needler"), "Slivers", "9P(f) · AP +1"),
        (fitted("Carbine"), "APDS", "9P · AP −6"),
    ],
)
def test_a_load_changes_the_attack(system, weapon, rounds, shown):
    name, built = weapon["name"], owning(weapon, thing("ammunition", rounds), system=system)
    assert list(stock_for(built.build, built.held(key_of(built, name)))) == [key_of(built, rounds)]
    assert attack(loaded_with(built, name, rounds), name) == shown


def test_a_load_reaches_the_roll_and_the_strike():
    built = loaded_with(owning(fitted("Carbine"), thing("ammunition", "Shock Rounds")), "Carbine", "Shock Rounds")
    strike = strike_of(SR5, built, key := key_of(built, "Carbine"))
    assert (strike.damage.value, strike.ap.value, strike.is_stun, strike.is_electric) == (8, -3, True, True)
    assert limit(prepared(built, f"possession:{key}")) == 4


def test_a_dart_gun_takes_darts_and_has_its_own_bands():
    built = owning(fitted("Darter"), thing("ammunition", "APDS"), thing("ammunition", "Injection darts"))
    key = key_of(built, "Darter")
    assert list(stock_for(built.build, built.held(key))) == [key_of(built, "Injection darts")]
    assert [str(option.detail) for option in range_options(SR5, built, key)] == ["0–4 m", "5–9 m"]


@both
def test_what_brings_a_weapon_is_rolled_itself_and_offered_once(system):
    built = owning(thing("quality", "Fangs"), thing("weapon", "Spear"), system=system)
    assert (attack(built, "Fangs"), attack(built, "Spear")) == ("4P", "6P")
    assert [entry.kind for entry in rules(system).library.offered() if entry.name == "Spear"] == ["weapon"]


def test_a_quality_reaches_the_weapons_that_it_names():
    built = owning(
        thing("quality", "Tinkerer"), fitted("Carbine", "Tuning"), fitted("Needler"), fitted("Throwing knife")
    )
    assert [figures(built, name)["accuracy"] for name in ("Carbine", "Needler")] == ["7", "5"]
    assert (attack(built, "Throwing knife"), strike_of(SR5, built, "").ap.value, faults(built)) == (
        "5P · AP −1",
        -2,
        [],
    )


def test_a_clause_that_cannot_be_read_is_refused():
    with pytest.raises(RuleError, match="like this"):
        owning(own("accessory", fits_if=["small guns"]))


@both
@pytest.mark.rule("SR5-VEH-1", "SRA-VEH-1")
def test_a_vehicle_has_the_figures_of_its_mods_but_not_of_those_built_in(system):
    shown = figures(owning(thing("vehicle", "Van", mod("Plating", rating=3), mod("Bench")), system=system), "Van")
    assert [shown[key] for key in ("handling", "armour", "seats", "pilot", "boxes")] == ["4/3", "7", "5", "2", "15"]
    assert (shown["protection_slots"], shown["powertrain_slots"]) == ("6/6", "6")


@pytest.mark.rule("SR5-VEH-9")
def test_a_core_vehicle_takes_book_mods_up_to_its_slots_and_its_cap():
    built = owning(thing("vehicle", "Dodge Scoot", mod("Tyres"), mod("Plating", rating=5)))
    shown = figures(built, "Dodge Scoot")
    assert (shown["handling"], shown["armour"], price(built), figure(built, "armour")) == ("3/4", "8", 3_140, 0)
    assert sorted(faults(built)) == [
        "Dodge Scoot: Protection slots: 10 used, of 4",
        "Plating 5: needs a rating from 1 to 4 in Dodge Scoot",
    ]


@pytest.mark.rule("SR5-VEH-9")
def test_a_mount_has_one_of_each_option_and_one_weapon():
    built = owning(thing("vehicle", "Van", mod("Light", mod("Sunk"), mod("Bin"), fitted("Carbine"))))
    assert (figures(built, "Van")["weapons_slots"], figures(built, "Carbine")["ammo"], faults(built)) == (
        "4/6",
        "271(c)",
        [],
    )
    crowded = mod("Light", mod("Sunk"), mod("Hidden"), fitted("Carbine"), fitted("Katana"))
    assert sorted(faults(owning(thing("vehicle", "Van", crowded)))) == [
        "Katana: does not fit in Weapon mount: Light",
        "Mount visibility: Hidden: does not go with Mount visibility: Sunk",
        "Mount visibility: Sunk: does not go with Mount visibility: Hidden",
        "Weapon mount: Light: a mount holds one weapon",
    ]


@pytest.mark.rule("SR5-VEH-10")
def test_added_armour_has_no_cap_on_a_drone_but_slows_it():
    shown = figures(drone(mod("Shell", rating=12)), "Bot")
    assert [shown[key] for key in ("armour", "handling", "speed", "acceleration")] == ["12", "2/1", "1", "1"]


@pytest.mark.rule("SR5-VEH-10")
def test_downgrades_give_one_point_and_upgrades_stop_at_double():
    built = drone(mod("Dim"), mod("Slow"), mod("Bot Arm"), mod("Turbo", rating=7))
    shown = figures(built, "Bot")
    assert (shown["mod_points"], shown["speed"], shown["boxes"]) == ("1/3", "6/3", "8")
    assert faults(built) == ["Turbo 7: needs a rating from 1 to 6 in Bot"]


@pytest.mark.rule("SR5-VEH-10")
def test_a_drones_arm_goes_by_the_drone_and_does_nothing_for_its_owner():
    ware = [thing("implant", name, rating=3) for name in ("Enhanced Strength", "Armor")]
    built = drone(mod("Bot Arm", *ware))
    shown = figures(built, "Bot Arm")
    assert (shown["STR"], shown["AGI"], faults(built)) == ("4", "2", [])
    assert (figure(built, "armour"), figure(built, "essence")) == (0, 6)


def test_ware_in_drones_does_not_count_towards_its_owners_limit():
    built = drone(mod("Bot Arm", *[thing("implant", "Shock hand")] * 3))
    assert not any("at most" in fault for fault in faults(built))
    assert any("at most" in fault for fault in faults(owning(*[thing("implant", "Shock hand")] * 3)))


def test_a_drone_with_a_built_in_mount_can_arm_it_and_have_another():
    built = owning(
        thing("vehicle", "GM-Nissan Doberman", fitted("AK-97"), mod("Standard weapon mount", fitted("Carbine")))
    )
    assert (figures(built, "GM-Nissan Doberman")["weapons_slots"], faults(built)) == ("3/4", [])
