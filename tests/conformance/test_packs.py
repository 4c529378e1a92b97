"""Chummer's packs, as kits."""

import pytest

from rules.engine.catalogue.unpacking import unpacked
from rules.engine.character.build import Build
from rules.systems import SYSTEMS
from tests.conformance.books import book_rules

pytestmark = pytest.mark.conformance


def opened(entry, system="sr5"):
    return unpacked(SYSTEMS[system], SYSTEMS[system].sheet(Build(system, "human"), book_rules(system)), entry.kit)


def remarks(built, system):
    """Notes as well as faults."""
    creation = SYSTEMS[system].creation
    found = creation.findings(built, creation.pricing(built))
    return [str(each.message) for each in found if each.subject.startswith("possession:")]


def things_in(name):
    (entry,) = book_rules().library.named(name)
    return opened(entry).things


@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_every_pack_comes_whole_and_within_the_rules(system):
    rules = book_rules(system)
    packs = [entry for entry in rules.library.offered() if entry.kit and entry.book]
    wrong = {}
    for entry in packs:
        found = opened(entry, system)
        built = SYSTEMS[system].sheet(Build(system, "human", possessions=found.things), rules)
        if causes := [*map(str, found.lacking), *remarks(built, system), *entry.by_hand, *entry.includes]:
            wrong[entry.name] = causes
    assert len(packs) == 80
    # One has no skilljack, and the other's three enhancements add 4, 4 and 6.
    assert wrong == {
        "Mechanic Shop Pack": ["Knowsoft 1 (Car Makes and Models): does nothing without a skilljack"],
        "Advanced Combat Drone Pack": ["Camera (sensor function) 3: availability 14, and the most is 12"],
    }


def test_a_drone_s_smartlink_is_not_its_owner_s():
    things = things_in("Advanced Combat Drone Pack")
    built = SYSTEMS["sr5"].sheet(Build("sr5", "human", possessions=things), book_rules())
    assert "Smartlink" in [item.entry.name for item in things.values()]
    assert not built.bonuses.on(["smartlink"])


@pytest.mark.parametrize(
    ("name", "price"),
    [
        ("Basic Razorboi Pack", 2 * 1250 + 1000 + 500),
        ("Advanced Razorboi Pack", 2 * 5000 + 1000 + 500 + 500),
        ("Monowhip Pack", 10_000 + 5000),
        ("Off Road Pack", 25_000 + 5000),
        ("Advanced Combat Drone Pack", 25_000 + 500 + 2000 + 500),
    ],
)
def test_a_pack_s_price(name, price):
    assert sum(item.nuyen for item in things_in(name).values()) == price


def test_each_gas_grenade_has_its_dose():
    counts = {item.entry.name: item.quantity for item in things_in("Box of Grenades #2").values()}
    assert (counts["CS/Tear Gas"], counts["Pepper Punch"]) == (5, 7)


def test_a_helmet_listed_as_armour_goes_on_its_suit():
    things = things_in("Neon Nights Pack")
    (helmet,) = (item for item in things.values() if item.entry.name.endswith("helmet"))
    assert things[helmet.host].entry.name == "Urban Explorer jumpsuit"


def test_a_microphone_outside_a_sensor_is_the_device():
    names = {item.entry.name for item in things_in("Surveillance Pack").values()}
    assert {"Directional microphone", "Laser microphone"} <= names
