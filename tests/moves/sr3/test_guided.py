"""Driving, signals and traps."""

import pytest

from tests.moves.people import score
from tests.moves.sr3.people import driver, in_order, in_test, left, next_turn, on_card, person, switched, tn
from tests.rules.helpers import implant, stock

DRIVE, CHASE, MANOEUVRE, CRASH, RUN_DOWN = (
    f"{key}:Car" for key in ("drive", "chase", "manoeuvre", "crash", "run-down")
)
QUICK = "quick-vehicle-combat"


@pytest.mark.rule("SR3-DRV-1", "SR3-DRV-2")
def test_example_14_a_rigger_in_a_tight_spot(sr3):
    rigger, road = driver(sr3, rig=2), {"terrain": "tight", "weather": "bad"}
    assert [tn(rigger.preview(DRIVE, combat=combat, **road)) for combat in ("", "on")] == [7, 5]
    assert "It is done" in rigger.start(DRIVE, "3 4 5 6+2", **road).notes
    assert "It fails" in rigger.start(DRIVE, 0, pool_dice=3, **road).notes
    assert left(rigger, "control") == 8 - 3


@pytest.mark.rule("SR3-DRV-1", "SR3-DRV-2")
def test_the_modifiers_of_driving(sr3):
    runner = driver(sr3)
    table = {
        "unfamiliar": {"on": 1},
        "stress": {"calm": -1, "some": 1, "high": 2, "extreme": 3},
        "size": {"large": 2, "huge": 3},
        "weather": {"bad": 2, "terrible": 4},
        "terrain": {"open": -1, "normal": 0, "restricted": 1, "tight": 3},
        "under_fire": {"on": 2},
    }
    assert {key: {v: tn(runner.preview(DRIVE, **{key: v})) - 4 for v in row} for key, row in table.items()} == table
    assert [runner.preview(DRIVE, autonav=2, combat=combat).dice for combat in ("", "on")] == [6, 4]
    assert tn(driver(sr3, implant("Datajack")).preview(DRIVE)) == 3


@pytest.mark.rule("SR3-DRV-3")
def test_the_target_number_of_a_crash_test(sr3):
    runner = driver(sr3, damage={"stun": 1})
    table = {
        "speed": {79: 0, 80: 1, 119: 1, 120: 2, 159: 2, 160: 4},
        "terrain": {"open": -1, "restricted": 2, "tight": 4},
        "dents": {"L": 1, "M": 2, "S": 3},
    }
    assert {key: {v: tn(runner.preview(CRASH, **{key: v})) - 5 for v in row} for key, row in table.items()} == table
    assert "180" in runner.refused(CRASH, speed=181)


@pytest.mark.rule("SR3-DRV-3")
def test_the_impact_of_a_crash(sr3):
    runner, codes = driver(sr3, speed=200), {20: "2L", 21: "3M", 60: "6M", 61: "7S", 200: "20S", 201: "21D"}
    cards = {speed: runner.start(CRASH, 0, speed=speed) for speed in codes}
    assert {speed: f"{card.number('power')}{card.shown('level')[0]}" for speed, card in cards.items()} == codes
    assert "under control" in runner.start(CRASH, 1, speed=20).notes


@pytest.mark.rule("HR-02")
def test_printed_vehicle_combat_goes_by_maneuver_scores(sr3):
    rigger = driver(sr3, handling=5, rig=1)
    assert [tn(rigger.preview(MANOEUVRE, lead=lead)) for lead in (-3, -11, 0)] == [5, 7, 3]
    assert [tn(driver(sr3, handling=8).preview(MANOEUVRE, lead=lead)) for lead in (10, 11)] == [6, 4]
    assert rigger.start(MANOEUVRE, 2).number("change") == 16
    assert rigger.refused(CHASE)


@pytest.mark.rule("HR-02")
def test_quick_vehicle_combat_is_a_contest(sr3):
    sr3.house_rule(QUICK)
    rigger, other = driver(sr3, handling=5, rig=1), driver(sr3, speed=100)
    test = rigger.preview(CHASE, target=other)
    assert (tn(test), in_test(test)) == (3, {QUICK})
    assert tn(rigger.preview(CHASE, target=other, manoeuvre="flee", opponents=2)) == 7
    assert tn(other.preview(CHASE, target=rigger, manoeuvre="escape")) == 3
    card = rigger.start(CHASE, 2, target=other)
    assert tn(card.preview("oppose")) == 5
    assert "It fails" in card.answer("oppose", 2).notes
    assert "cannot attack" in rigger.start(CHASE, 2, target=other).answer("oppose", 1).notes


@pytest.mark.rule("HR-02")
def test_a_won_position_lasts_until_the_next_turn_ends(sr3):
    sr3.house_rule(QUICK)
    runner, other = driver(sr3, handling=5), driver(sr3)
    in_order(sr3, runner, other)
    runner.start(CHASE, 1, target=other, manoeuvre="position").answer("oppose", 0)
    next_turn(sr3, runner, other)
    assert tn(runner.preview(CHASE, target=other)) == 3
    for fighter in (runner, other):
        sr3.gm.do("campaigns:roll_initiative", fighter, dice="2" if fighter is runner else "1")
    next_turn(sr3, runner, other)
    assert tn(runner.preview(CHASE, target=other)) == 5


@pytest.mark.rule("HR-02")
def test_a_quick_ram_harms_both_and_both_must_keep_control(sr3):
    sr3.house_rule(QUICK)
    runner, other = driver(sr3, body=4), driver(sr3, body=2)
    card = runner.start(CHASE, 3, target=other, manoeuvre="ram").answer("oppose", 1)
    assert (card.shown("dealt"), card.shown("taken"), tn(card.preview("control"))) == ("4S", "2L", 2)
    assert tn(card.answer("control", 1).preview("their-control")) == 4
    card.answer("their-control", 0)
    assert ("The target stops" in card.notes, "The rammer stops" in card.notes) == (True, False)


@pytest.mark.rule("HR-02", "SR3-SKL-5")
def test_a_driver_who_may_not_default_scores_nothing(sr3):
    sr3.house_rule(QUICK)
    novice = person(sr3, None, stock("vehicle", "Ford Americar"))
    card = driver(sr3).start(CHASE, 1, target=novice, off_road="on")
    assert ("no defaulting" in card.notes, card.number("net"), card.prompts) == (True, 1, [])


@pytest.mark.rule("HR-37")
@pytest.mark.parametrize(("is_on", "difficulty", "target_number"), [(False, 6, 9), (True, 6, 6), (True, 4, 4)])
def test_driving_by_difficulty(sr3, is_on, difficulty, target_number):
    named = switched(sr3, "driving-by-difficulty", is_on)
    test = driver(sr3, handling=5, rig=1).preview(DRIVE, terrain="tight", weather="bad", difficulty=difficulty)
    assert (tn(test), in_test(test)) == (target_number, named)


@pytest.mark.rule("HR-38")
@pytest.mark.parametrize(("is_on", "ram", "quick"), [(False, 6, 4), (True, 7, 7)])
def test_terrain_in_vehicle_combat(sr3, is_on, ram, quick):
    named, runner = switched(sr3, "terrain-in-vehicle-combat", is_on), driver(sr3)
    test = runner.preview(MANOEUVRE, action="ram", terrain="tight")
    assert (tn(test), in_test(test)) == (ram, named)
    sr3.house_rule(QUICK)
    test = runner.preview(CHASE, terrain="tight")
    assert (tn(test), in_test(test)) == (quick, named)


@pytest.mark.rule("HR-38", "HR-02")
def test_by_house_rule_terrain_counts_in_keeping_control_after_a_ram(sr3):
    sr3.house_rule(QUICK)
    sr3.house_rule("terrain-in-vehicle-combat")
    card = driver(sr3).start(CHASE, 1, manoeuvre="ram", terrain="restricted")
    assert tn(card.preview("control")) == 4 - 2 + 1


@pytest.mark.rule("HR-39")
@pytest.mark.parametrize(("is_on", "slow", "initiative", "fast"), [(False, 4, 20, 5), (True, 6, 18, 4)])
def test_going_slower_or_faster_than_the_rating(sr3, is_on, slow, initiative, fast):
    named, runner = switched(sr3, "assumed-vehicle-speed", is_on), driver(sr3)
    sr3.fight(runner)
    test = runner.preview(MANOEUVRE, speed=60, pace=50)
    runner.start(MANOEUVRE, speed=60, pace=50)
    assert (tn(test), in_test(test), score(runner)) == (slow, named, initiative)
    assert tn(runner.preview(MANOEUVRE, speed=150, pace=125)) == fast
    card = runner.start(MANOEUVRE, speed=150, pace=125)
    assert ("crash test" in card.notes, bool(runner.groups["vehicles"].status), score(runner)) == (is_on, is_on, 20)


@pytest.mark.rule("HR-40")
@pytest.mark.parametrize(("is_on", "target_number"), [(False, 4), (True, 7)])
def test_ramming_a_pedestrian(sr3, is_on, target_number):
    named, rigger, victim = switched(sr3, "ram-pedestrians", is_on), driver(sr3, rig=1), person(sr3)
    test = rigger.preview(RUN_DOWN, terrain="tight")
    assert (tn(test), in_test(test)) == (target_number, named)
    card = rigger.start(RUN_DOWN, 1, target=victim, speed=50)
    if is_on:
        assert "one more phase" in card.answer("notice", 1).answer("dodge", 1, pool_dice=2).notes
    card.answer("resist", 0)
    assert (card.number("power"), victim.boxes) == (5, (6, 0))


@pytest.mark.rule("HR-40")
def test_by_house_rule_a_pedestrian_can_dodge_clear(sr3):
    sr3.house_rule("ram-pedestrians")
    card = driver(sr3).start(RUN_DOWN, 1, target=person(sr3)).answer("notice", 0).answer("dodge", 2, pool_dice=2)
    assert (card.notes, card.prompts) == ("A miss.", [])


@pytest.mark.rule("HR-05")
def test_storing_a_drone_order_and_sharing_a_channel(sr3):
    rigger = person(sr3, {"Computer": 4, "Electronics": 4}, stock("gear", "Remote-control deck", rating=4))
    assert rigger.refused("order")
    named = switched(sr3, "advanced-remote-control", True)
    card = rigger.start("order", "4 4 3 3", complexity=4)
    assert (card.shown("size"), card.shown("minutes"), on_card(card)) == ("800 Mp", "120 min", named)
    assert "complexity 4 at most" in rigger.refused("order", complexity=5)
    assert [tn(rigger.preview("signal", shared="on")), tn(driver(sr3).preview(DRIVE, shared="on"))] == [3, 6]


@pytest.mark.rule("HR-06")
@pytest.mark.parametrize(("is_on", "two", "radio"), [(False, 4, 4), (True, 7, 6)])
def test_a_signal_attack_on_two_channels(sr3, is_on, two, radio):
    named, runner = switched(sr3, "advanced-electronic-warfare", is_on), person(sr3, {"Electronics": 4})
    test = runner.preview("signal", channels=2)
    assert (tn(test), in_test(test), tn(runner.preview("signal", plain_radio="on"))) == (two, named, radio)


@pytest.mark.rule("HR-06")
def test_barrage_jamming(sr3):
    runner = person(sr3, {"Electronics": 4})
    assert runner.refused("barrage")
    named = switched(sr3, "advanced-electronic-warfare", True)
    card = runner.start("barrage", flux=8, range=9000, signature=5)
    assert ([card.number(key) for key in ("boxes", "reach", "seen")], on_card(card)) == ([2, 450, 2], named)


@pytest.mark.rule("HR-27")
@pytest.mark.parametrize(("is_on", "hits", "hidden"), [(False, 5, 4), (True, 5, 5), (True, 1, 2)])
def test_the_concealability_of_a_trap(sr3, is_on, hits, hidden):
    named, runner = switched(sr3, "booby-trap-concealability", is_on), person(sr3, {"Demolitions": 6})
    card = runner.start("trap", hits)
    assert (card.number("hidden"), on_card(card)) == (hidden, named)
    assert "no trap" in runner.start("trap", 0).notes


@pytest.mark.rule("HR-52")
@pytest.mark.parametrize(("is_on", "target_number"), [(False, 8), (True, 4)])
def test_decryption_must_beat_half_the_encryption(sr3, is_on, target_number):
    named = switched(sr3, "easier-decryption", is_on)
    runner = person(sr3, None, stock("gear", "Broadcast decryption", rating=4))
    test = runner.preview("decrypt", encryption=4)
    assert (tn(test), in_test(test)) == (target_number, named)
    assert "holds" in runner.start("decrypt", "6+2 6+2 2 2", encryption=4).notes
    assert "decrypted" in runner.start("decrypt", "6+2 6+2 6+2 2", encryption=4).notes
