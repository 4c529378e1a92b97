"""A run follows the state of everyone in it, also when that changes while a card waits."""

import pytest

from campaigns.models import Encounter
from campaigns.order import Order
from characters.models import Character
from rules.engine.play.turns import PASSES, is_fighting
from tests.moves.sr3.matrix.harness import (
    add_host,
    deck,
    decker,
    faces,
    facing,
    icon,
    inside,
    is_connected,
    log_on,
    moves,
    operate,
    play,
    running,
    set_tally,
    simplify,
    tally,
)
from tests.moves.sr3.people import PISTOL, gunner, in_order, person, tn

BLACK = "Lethal Black-5"


def seize(black):
    """A hit that does no harm."""
    return play(black.start("ic-attack", 1), faces(4, 4), faces(4, 4))


def effects(card):
    return [str(line.label) for line in card.lines("effect")]


def fighters():
    return (
        set(Character.objects.filter(state__has_key=PASSES.name).values_list("pk", flat=True)) if is_a_fight() else None
    )


def is_a_fight():
    return Encounter.objects.exists()


def crash_by_another_decker(table, host, black):
    friend = decker(table)
    log_on(friend, host)
    operate(friend, "locate-ic", 6, 0)
    play(friend.start("attack-icon", 6), 0, {"suppress": "yes"})


@pytest.mark.rule("MAT-11")
@pytest.mark.parametrize("stopped", ["by hand", "by the tally", "by a friend"])
def test_a_hold_ends_with_its_ic_however_that_stops(sr3, stopped):
    runner, host, black = facing(sr3, BLACK)
    seize(black)
    assert "Black IC holds" in runner.refused("operate:logoff")
    assert "Held by black IC" in sr3.player.read("sheet", runner)
    if stopped == "by hand":
        black.hurt("physical", 10)
    elif stopped == "by the tally":
        set_tally(host, runner, 11)
    else:
        crash_by_another_decker(sr3, host, black)
    assert "Held by black IC" not in sr3.player.read("sheet", runner)
    assert "Free" in str(runner.preview("jack-out").notes[1])
    operate(runner, "logoff", 6, 0)
    assert not is_connected(runner)


@pytest.mark.rule("MAT-11")
def test_of_two_black_ic_the_strongest_that_runs_holds(sr3):
    runner, _, _ = facing(sr3, "Lethal Black-5\n11 Lethal Black-7")
    strong, weak = sorted(running(sr3), key=lambda ic: -ic.state["ic.rating"])
    for each in (strong, weak):
        seize(each)
    assert tn(runner.preview("jack-out")) - runner.sheet.tracks["physical"].wounds == 7
    strong.hurt("physical", 10)
    assert tn(runner.preview("jack-out")) - runner.sheet.tracks["physical"].wounds == 5
    assert "Black IC holds" in runner.refused("operate:logoff")


@pytest.mark.rule("MAT-9")
def test_a_crashed_icon_can_only_jack_out_and_only_black_ic_goes_on_hitting_it(sr3):
    simplify(sr3)
    runner, _, _ = facing(sr3, f"{BLACK}\n11 Killer-6")
    killer, black = running(sr3)
    play(black.start("ic-attack", faces(5, 5)), {"tries": "no"}, {"tries": "no"}, 0, 4)
    assert (icon(runner), moves(runner)) == (10, {"jack-out"})
    assert "No hostile icon" in killer.refused("ic-attack")
    assert black.start("ic-attack", faces(1, 5)).prompts == ["body.resist"]


def fleeing(table, ic):
    simplify(table)
    runner, _, guard = facing(table, ic)
    operate(runner, "locate-file", 6, 0)
    operate(runner, "open", 6, 0)
    for fighter, value in ((runner, 9), (guard, 8)):
        table.gm.do("campaigns:roll_initiative", fighter, dice="")
        table.gm.do("campaigns:set_score", fighter, value=value)
    assert "operate:download" in moves(runner)
    runner.start("flee")
    return runner, guard


@pytest.mark.rule("MX-20")
def test_a_fleeing_decker_does_nothing_else_and_the_fight_ends_with_the_escape(sr3):
    runner, killer = fleeing(sr3, "Killer-6")
    assert moves(runner) == {"jack-out"}
    assert runner.refused("operate:download")
    assert runner.refused("operate:", operation="download")
    for fighter in (runner, killer):
        sr3.end_phase(fighter)
    assert (is_connected(runner), is_a_fight()) == (False, False)


@pytest.mark.rule("MX-20")
def test_a_flight_can_be_finished_after_the_gm_ends_the_fight(sr3):
    runner, _ = fleeing(sr3, "Killer-6")
    sr3.gm.do("campaigns:end_fight", sr3.row)
    runner.start("flee")
    assert (is_connected(runner), runner.boxes) == (False, (0, 0))


@pytest.mark.rule("MX-20", "MAT-11")
@pytest.mark.parametrize("hits", [0, 1])
def test_a_decker_whom_black_ic_hits_in_flight_must_break_its_hold(sr3, hits):
    runner, black = fleeing(sr3, BLACK)
    card = play(black.start("ic-attack", faces(1, 5)), {"tries": "no"}, 4, 4)
    assert card.prompts == ["break"]
    play(card, hits)
    for fighter in Order.at(sr3.row).due:
        sr3.gm.do("campaigns:advance_fight", sr3.row, acting=fighter.id)
    assert is_connected(runner) == (not hits)


@pytest.mark.rule("MAT-7")
def test_cards_that_wait_together_each_take_the_tally_as_it_then_is(sr3):
    runner, host = inside(sr3)
    first, second = (operate(runner, "upload", 6) for _ in range(2))
    play(first, 4)
    assert play(second, 3).prompts == ["probe-4-probe-4"]
    play(second, 1)
    assert (effects(first), effects(second)) == (["has the tally at 4"], ["has the tally at 8"])
    assert ("Step 4" in second.notes, "Step 8 sets off" in second.notes, tally(host, runner)) == (False, True, 8)
    first.correct("test", 5)
    assert (effects(first), first.prompts, tally(host, runner)) == (["has the tally at 4"], [], 8)


@pytest.mark.rule("MAT-6")
def test_searches_that_wait_together_add_up_and_a_file_is_downloaded_once(sr3):
    runner, _ = inside(sr3, sheaf="")
    searches = [operate(runner, "locate-file", 3) for _ in range(2)]
    assert ["Found: Paydata" in play(card, 0).notes for card in searches] == [False, True]
    downloads = [operate(runner, "download", 6) for _ in range(2)]
    assert ["already" in play(card, 0).notes for card in downloads] == [False, True]
    assert [item.entry.name for item in runner.owned("gear")] == ["Paydata"]


def test_a_logon_that_is_answered_after_the_decker_left_lets_nobody_in(sr3):
    runner, host = decker(sr3), add_host(sr3)
    runner.start("connect", host=host)
    card = operate(runner, "logon", 6)
    runner.start("jack-out")
    assert "has left the host" in play(card, 1).notes
    assert (tally(host, runner), [key for key in runner.state if key.startswith("matrix.")]) == (1, [])


@pytest.mark.rule("MAT-10")
def test_two_attacks_that_wait_together_dump_the_decker_once(sr3):
    runner, _, killer = facing(sr3, "Killer-6")
    first, second = (killer.start("ic-attack", 5) for _ in range(2))
    play(first, 0, 0)
    assert (play(second, 0).prompts, effects(second), "has left the host" in second.notes) == ([], [], True)
    assert (runner.boxes, icon(runner)) == ((0, 6), 0)


@pytest.mark.rule("MAT-7")
def test_ic_crashes_once_and_a_card_counts_only_the_boxes_that_it_fills(sr3):
    runner, host, killer = facing(sr3, "Killer-6")
    operate(runner, "locate-ic", 6, 0)
    killer.hurt("physical", 4)
    first, second = (runner.start("attack-icon", 6) for _ in range(2))
    assert effects(play(first, 0, {"suppress": "no"}))[0] == "takes 6 boxes"
    assert (play(second, 0).prompts, effects(second), killer.boxes, tally(host, runner)) == ([], [], (10,), 18)


@pytest.mark.rule("MAT-8", "MAT-9")
def test_an_icon_and_a_deck_lose_no_more_than_they_have(sr3):
    runner, _, black = facing(sr3, "Lethal Black-8")
    play(black.start("ic-attack", 1), 0, 4)
    runner.hurt("physical", 9 - runner.boxes[0])
    card = play(black.start("ic-attack", 5), 0, 4, 2, 16)
    assert {"takes 4 boxes on the icon", "loses 6 MPCP for good"} <= set(effects(card))
    assert deck(runner).mpcp == 0


@pytest.mark.parametrize("hand", ["gm", "player"])
@pytest.mark.parametrize("is_quick", [False, True])
def test_ending_the_run_drops_the_cards_that_wait_for_the_host(sr3, hand, is_quick):
    sr3.house_rule("quick-decking", is_quick)
    runner, host = decker(sr3), add_host(sr3, hand=person(sr3).pk if hand == "player" else hand)
    runner.start("connect", host=host)
    cards = [runner.start("quick" if is_quick else "operate:logon", 6) for _ in range(2)]
    assert all(card.row.is_waiting for card in cards)
    sr3.gm.do("campaigns:end_run", host)
    assert [card.prompts for card in cards] == [[], []]


def test_ending_the_run_spares_dump_shock_and_what_happens_outside(sr3):
    runner, host, killer = facing(sr3, "Killer-6")
    shot = gunner(sr3).start(PISTOL, 2, target=runner)
    dumped = play(killer.start("ic-attack", 5), 0)
    sr3.gm.do("campaigns:end_run", host)
    assert (shot.prompts, dumped.prompts) == (["dodge"], ["dump.resist"])
    play(dumped, 0)
    assert runner.boxes == (0, 6)


def test_a_correction_after_the_run_leaves_the_host_at_rest_and_the_next_icon_whole(sr3):
    runner, host, killer = facing(sr3, "Killer-6")
    unnoticed = operate(runner, "upload", 6, 0)
    test, attack = operate(runner, "upload", 6, 1), play(killer.start("ic-attack", 1), 4, 4)
    sr3.gm.do("campaigns:end_run", host)
    for card in (test, unnoticed):
        card.correct("gain", 12)
    attack.correct("resist", 0)
    assert (tally(host, runner), running(sr3)) == (0, [])
    log_on(runner, host)
    assert icon(runner) == 0
    operate(runner, "upload", 6, 2)
    test.void("test")
    assert tally(host, runner) == 2


@pytest.mark.rule("MAT-5")
def test_ic_waits_for_a_decker_who_fails_to_log_on(sr3):
    runner, host = decker(sr3), add_host(sr3, sheaf="1 Killer-6")
    runner.start("connect", host=host)
    operate(runner, "logon", 0, 2)
    assert (len(running(sr3)), is_a_fight()) == (1, False)
    card = operate(runner, "logon", 6, 0)
    assert fighters() == {runner.pk, running(sr3)[0].pk}
    card.correct("test", 0)
    assert not is_a_fight()


EXITS = {
    "log off": lambda table, runner, host, ic: operate(runner, "logoff", 6, 0),
    "jack out": lambda table, runner, host, ic: runner.start("jack-out"),
    "crash": lambda table, runner, host, ic: play(ic.start("ic-attack", 5), 0),
    "end the run": lambda table, runner, host, ic: table.gm.do("campaigns:end_run", host),
    "remove the host": lambda table, runner, host, ic: table.gm.do("campaigns:end_run", host, remove="on"),
    "lower the tally": lambda table, runner, host, ic: set_tally(host, runner, 0),
}


@pytest.mark.parametrize("way", EXITS)
@pytest.mark.parametrize("on_the_street", [False, True])
def test_the_fight_ends_with_the_run_unless_others_are_in_it(sr3, way, on_the_street):
    runner, host, killer = facing(sr3, "Killer-6")
    others = [person(sr3) for _ in range(on_the_street)]
    if others:
        in_order(sr3, *others)
    EXITS[way](sr3, runner, host, killer)
    assert fighters() == ({runner.pk, others[0].pk} if others else None)
    assert (is_fighting(runner.sheet.build), is_fighting(killer.sheet.build)) == (on_the_street, False)


def test_ic_turns_on_whoever_is_left_and_on_a_decker_who_comes_back(sr3):
    runner, host, killer = facing(sr3, "Killer-6")
    friend = decker(sr3)
    log_on(friend, host)
    operate(friend, "upload", 6, 1)
    operate(runner, "logoff", 6, 0)
    assert {friend.pk, killer.pk} <= fighters()
    operate(friend, "logoff", 6, 0)
    assert not is_a_fight()
    log_on(runner, host)
    assert fighters() == {runner.pk, killer.pk}


def test_a_fight_that_the_gm_has_ended_stays_over(sr3):
    runner, _, _ = facing(sr3, "Killer-6")
    sr3.gm.do("campaigns:end_fight", sr3.row)
    operate(runner, "upload", 6, 1)
    assert not is_a_fight()


def jacking_out_wounded(table, track, ic):
    """The last strike has hit the icon, and waits for the body."""
    runner, _, black = facing(table, ic)
    seize(black)
    runner.hurt(track, 9 - sum(runner.boxes))
    card = play(runner.start("jack-out", faces(1, 4)), faces(1, 5), 4)
    assert (card.prompts, is_connected(runner)) == (["body.resist"], True)
    return runner, card


@pytest.mark.rule("MAT-10", "MAT-11")
@pytest.mark.parametrize(
    ("ic", "track", "burn", "condition"),
    [(BLACK, "physical", [0], "Dead"), ("Non-lethal Black-5", "stun", [], "Unconscious")],
)
def test_a_decker_whom_the_last_strike_puts_down_takes_no_dump_shock(sr3, ic, track, burn, condition):
    runner, card = jacking_out_wounded(sr3, track, ic)
    play(card, 0, *burn)
    assert (str(runner.sheet.condition), card.prompts, is_connected(runner)) == (condition, [], False)
    assert effects(card).count("is out of the Matrix") == 1
    card.correct("body.resist", 8)
    assert (runner.sheet.condition, card.prompts, is_connected(runner)) == ("", ["out.dump.resist"], False)


@pytest.mark.rule("MAT-9")
def test_lethal_black_ic_does_not_burn_for_a_scratch_on_a_decker_who_is_stunned(sr3):
    runner, _, black = facing(sr3, BLACK)
    runner.hurt("stun", 10)
    card = play(black.start("ic-attack", 1), 4, 4)
    assert (runner.boxes, card.prompts, is_connected(runner)) == ((1, 10), [], False)


@pytest.mark.rule("MAT-10")
def test_a_dead_decker_is_no_target_and_is_disconnected_with_no_roll(sr3):
    runner, _, killer = facing(sr3, "Killer-6")
    runner.hurt("physical", 15)
    assert "No hostile icon" in killer.refused("ic-attack")
    assert (runner.start("jack-out").prompts, is_connected(runner)) == ([], False)


@pytest.mark.rule("MX-16", "MAT-2")
@pytest.mark.parametrize("passes_out", ["before", "while asked"])
def test_an_unconscious_decker_neither_dodges_nor_uses_the_hacking_pool(sr3, passes_out):
    simplify(sr3)
    runner, _, killer = facing(sr3, "Killer-6")
    if passes_out == "before":
        runner.hurt("stun", 10)
    card = killer.start("ic-attack", faces(1, 5))
    if passes_out == "while asked":
        runner.hurt("stun", 10)
        play(card, {"tries": "yes"}, {"tries": "yes"})
    assert (card.prompts, len(card.lines("roll")), card.preview("resist", pool_dice=2).dice) == (["resist"], 1, 4)


@pytest.mark.rule("MAT-9", "MAT-10")
def test_a_decker_whom_a_spark_kills_takes_no_dump_shock(sr3):
    runner, _, sparky = facing(sr3, "Sparky-7")
    runner.hurt("physical", 9)
    card = play(sparky.start("ic-attack", 5), 0, 4)
    assert card.prompts == ["spark.resist"]
    assert (play(card, 0).prompts, str(runner.sheet.condition), is_connected(runner)) == ([], "Dead", False)
