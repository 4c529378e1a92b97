"""Cybercombat, and the ways out of a host."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from campaigns.order import Order
from characters.models import Character
from tests.moves.people import score
from tests.moves.sr3.matrix.harness import (
    deck,
    decker,
    faces,
    facing,
    icon,
    inside,
    is_connected,
    moves,
    operate,
    play,
    running,
    set_tally,
    simplify,
    tally,
)
from tests.moves.sr3.people import left, tn


def test_the_killer_example_gives_3_boxes_simplified(sr3):
    """MAT-3, MX-13, MX-15, MX-16 and MX-19."""
    simplify(sr3)
    runner, _, killer = facing(sr3, "Killer-6")
    sr3.gm.do("campaigns:roll_initiative", killer, dice="5 5 6")
    assert score(killer) == 22
    assert "3 actions and 3 dodges" in str(killer.groups["matrix"].moves[0].detail)
    assert tn(killer.preview("ic-attack")) == 6
    card = play(killer.start("ic-attack", "2 3 6 6 6"), "1 4 5", {"tries": "no"}, "2 3 4 5", 1)
    assert (card.number("net"), icon(runner), card.prompts) == (1, 3, [])
    assert tn(killer.preview("ic-attack")) == 5


def test_the_killer_example_gives_6_boxes_as_printed(sr3):
    """MAT-8: a failed Willpower test at 5 is a box of Stun, and Armor wears (MAT-6)."""
    runner, _, killer = facing(sr3, "Killer-6")
    assert tn(killer.preview("ic-attack")) == 4
    card = play(killer.start("ic-attack", "2 3 6 6 6"), "2 3 4 5", "4 4 4 4")
    assert (icon(runner), runner.boxes, card.prompts) == (6, (0, 1), [])
    assert tn(killer.start("ic-attack", 1).preview("resist")) == 5


def crash(ic):
    """One Deadly hit that the icon does not resist."""
    return play(ic.start("ic-attack", 5), 0)


def test_a_crash_dumps_the_decker(sr3):
    """MAT-10: Orange-5 is 5S Stun."""
    runner, _, killer = facing(sr3, "Killer-6")
    card = crash(killer)
    assert tn(card.preview("resist")) == 5
    play(card, 2)
    assert (is_connected(runner), runner.boxes, deck(runner).mpcp) == (False, (0, 3), 6)
    assert "No hostile icon" in killer.refused("ic-attack")


@pytest.mark.parametrize(("ic", "target", "spark", "physical"), [("Blaster-7", 10, (), 0), ("Sparky-7", 12, (0,), 6)])
def test_gray_ic_burns_the_deck_on_a_crash(sr3, ic, target, spark, physical):
    """MAT-9."""
    runner, _, gray = facing(sr3, ic)
    card = crash(gray)
    assert (card.preview("burn").dice, tn(card.preview("burn"))) == (7, target)
    play(card, 3, *spark, 0)
    assert (deck(runner).mpcp, runner.boxes, card.prompts) == (5, (physical, 6), [])


@pytest.mark.parametrize(("ic", "floor"), [("Crippler-5 Evasion", 1), ("Ripper-5 Evasion", 0)])
def test_crippling_ic_wears_a_persona_rating_down(sr3, ic, floor):
    """MAT-9."""
    runner, _, crippler = facing(sr3, ic)
    play(crippler.start("ic-attack", 5), 1)
    assert deck(runner).rating("evasion") == 2
    card = play(crippler.start("ic-attack", 5), 0)
    assert (deck(runner).rating("evasion"), card.prompts) == (floor, [] if floor else ["burn"])


def test_lethal_black_ic_holds_a_crashed_icon_and_burns_when_it_kills(sr3):
    """MAT-9."""
    runner, _, black = facing(sr3, "Lethal Black-7")
    card = crash(black)
    assert tn(card.preview("resist")) == 3
    play(card, 4)
    assert (icon(runner), runner.boxes, is_connected(runner)) == (10, (3, 0), True)
    assert moves(runner) == {"jack-out"}
    card = black.start("ic-attack", 5)
    assert tn(card.preview("resist")) == 5
    play(card, 0)
    play(card, 2)
    assert card.preview("burn").dice == 14
    play(card, 4)
    assert (deck(runner).mpcp, is_connected(runner)) == (4, False)


@pytest.mark.parametrize("is_on", [False, True])
def test_jacking_out(sr3, is_on):
    """MAT-11 and MX-21, under non-lethal black IC (MAT-9)."""
    sr3.house_rule("simple-jack-out", is_on)
    runner, _, black = facing(sr3, "Non-lethal Black-5")
    assert ("Simple" if is_on else "Free") in str(runner.preview("jack-out").notes[1])
    play(black.start("ic-attack", 1), 4, 4)
    test = runner.preview("jack-out")
    assert (runner.boxes, test.dice, tn(test)) == ((0, 1), 4, 5 + 1)
    assert ("Simple" if is_on else "Complex") in str(test.notes[1])
    assert "keeps its hold" in runner.start("jack-out", 0).notes
    card = play(runner.start("jack-out", faces(1, 4)), 0, 4)
    assert (is_connected(runner), runner.boxes, card.prompts) == (False, (0, 2), [])


@pytest.mark.parametrize(("way", "after", "detection"), [("no", 18, 6), ("yes", 12, 5)])
def test_crashed_ic_adds_to_the_tally_unless_it_is_suppressed(sr3, way, after, detection):
    """MAT-7 and MAT-8, with MX-15 and MX-16 off."""
    runner, host, killer = facing(sr3, "Killer-6")
    operate(runner, "locate-ic", 6, 0)
    test = runner.preview("attack-icon", pool_dice=2)
    assert (test.dice, tn(test)) == (8, 5)
    card = runner.start("attack-icon", 8, pool_dice=2)
    assert (card.preview("resist").dice, tn(card.preview("resist")), left(runner, "hacking")) == (5, 6, 1)
    play(card, 1, {"suppress": way})
    assert (killer.boxes[0], tally(host, runner), deck(runner).detection.value) == (10, after, detection)
    assert "matrix" not in killer.groups


def test_a_pass_holds_one_dodge_and_one_action_which_can_parry(sr3):
    """MX-13, MX-14, MX-16, MX-17 and MX-19."""
    simplify(sr3)
    runner, _, killer = facing(sr3, "Killer-6")
    assert "outwit" not in moves(runner)
    assert "A miss" in play(killer.start("ic-attack", faces(3, 5)), 2, 1).notes
    assert "has been used" in " ".join(map(str, runner.preview("attack-icon").notes))
    assert killer.start("ic-attack", 1).prompts == ["resist"]
    assert (tn(killer.preview("ic-attack")), tn(runner.preview("attack-icon"))) == (4, 4)
    assert play(runner.start("attack-icon", 3), 1).prompts == ["resist"]
    assert runner.start("attack-icon", 3).prompts == ["resist"]


def test_printed_manoeuvres_move_the_next_target_number(sr3):
    """With MX-14, MX-17, MX-19 and MX-20 off."""
    runner, _, killer = facing(sr3, "Killer-6")
    operate(runner, "locate-ic", 6, 0)
    assert ("flee" in moves(runner), tn(runner.preview("outwit"))) == (False, 6 - 2)
    play(runner.start("outwit", 3, manoeuvre="parry"), 1)
    play(runner.start("outwit", 2, manoeuvre="position"), 1)
    assert (tn(killer.preview("ic-attack")), tn(runner.preview("attack-icon"))) == (6, 4)
    killer.start("ic-attack", 0)
    runner.start("attack-icon", 0)
    assert (tn(killer.preview("ic-attack")), tn(runner.preview("attack-icon"))) == (4, 5)


@pytest.mark.parametrize("reach", ["wired", "private"])
def test_fleeing_takes_a_turn_and_ic_follows_in_a_private_grid(sr3, reach):
    """MX-20."""
    simplify(sr3)
    runner, _, killer = facing(sr3, "Killer-6", reach=reach)
    for fighter, value in ((runner, 9), (killer, 8)):
        sr3.gm.do("campaigns:roll_initiative", fighter, dice="")
        sr3.gm.do("campaigns:set_score", fighter, value=value)
    runner.start("flee")
    assert runner.refused("attack-icon")
    for _ in range(2):
        assert "A miss" in play(killer.start("ic-attack", faces(1, 5)), 1).notes
    sr3.end_phase(runner)
    sr3.end_phase(killer)
    assert (is_connected(runner), runner.boxes) == (reach == "private", (0, 0))
    assert bool(killer.preview("ic-attack").barred) == (reach == "wired")


@pytest.mark.parametrize("is_on", [False, True])
def test_new_ic_waits_for_the_next_pass(sr3, is_on):
    """MX-22; and MAT-3 for the decker: Reaction 4 with Response Increase 1."""
    sr3.house_rule("instant-ic", is_on)
    runner, host = inside(sr3)
    sr3.gm.do("campaigns:bring_in", sr3.row, runner=[runner.pk])
    sr3.gm.do("campaigns:roll_initiative", runner, dice="3 4")
    assert score(runner) == 13
    set_tally(host, runner, 12)
    killer = running(sr3)[1]
    sr3.gm.do("campaigns:roll_initiative", killer, dice="5 5 6")
    assert Order.at(sr3.row).acting.id == (killer if is_on else runner).pk


def test_an_enemy_decker_fights_icon_to_icon(sr3):
    """MAT-8: it is a legitimate icon, and answers by itself."""
    runner, host = inside(sr3)
    enemy = decker(sr3, automatic=True)
    enemy.start("connect", host=host)
    assert (tn(enemy.preview("attack-icon")), tn(runner.preview("attack-icon"))) == (4, 5)
    play(enemy.start("attack-icon", 1), 2)
    assert (icon(runner), runner.boxes) == (3, (0, 0))
    sr3.script += [2] * 30
    assert runner.start("attack-icon", 4).prompts == []
    assert (is_connected(enemy), enemy.boxes) == (False, (0, 6))


def test_ending_the_run_drops_the_cards_that_wait_on_its_ic(sr3):
    _, host, killer = facing(sr3, "Killer-6")
    card = killer.start("ic-attack", 1)
    assert card.row.is_waiting
    sr3.gm.do("campaigns:end_run", host, remove="on")
    assert not card.row.is_waiting


def test_ic_s_sheet_and_pdf_show_its_rating_and_no_body(sr3):
    facing(sr3, "Killer-4")
    ic = Character.objects.get(kind="ic")
    pdf = PdfReader(BytesIO(sr3.gm.get("pdf", ic).content)).pages[0].extract_text()
    for text in (sr3.gm.read("sheet", ic), pdf):
        assert "Rating 4" in text
        assert [word for word in ("BOD", "Karma Pool", "Ballistic", "Resist damage") if word in text] == []
