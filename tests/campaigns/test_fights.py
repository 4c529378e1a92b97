import html
import json
import re

import pytest

from characters.models import EventKind
from rules.engine.play.turns import is_fighting
from tests.campaigns.fighting import Fight
from tests.cast import fresh, last_roll
from tests.fetching import body_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def fight():
    return Fight()


@pytest.fixture
def pair(fight):
    """Worked example 12: A has 22, and B has 11."""
    a = fight.block("A", REA=5, INT=4, AGI=2, initiative_dice=2, skills="Unarmed Combat 1")
    b = fight.block("B", REA=4, INT=4, skills="Gymnastics 2")
    fight.start({a: "6 4 3", b: "3"})
    return a, b


def punch(fight, attacker, target):
    """Gives the defender's step."""
    fight.gm.do("roll", attacker, move="attack:", target=target.pk, dice="5 2 2")
    return {"card": fight.last_card().pk, "step": f"{target.pk}.defence"}


def give_effect(fight, npc, target, value, **typed):
    fight.gm.do("save_possession", npc, kind="effect", name="Rush", effect_target=target, effect_value=value, **typed)


def button_of(person, route, subject):
    """What the page's Next or Done button posts."""
    page = person.get(route, subject).content.decode()
    return json.loads(html.unescape(re.search(r'fight/next/" hx-vals="([^"]*)"', page)[1]))


@pytest.mark.rule("SR5-CBT-1")
def test_passes_go_on_while_someone_is_above_0_and_each_turn_is_rolled_afresh(fight, pair):
    assert fight.scores == {"A": 22, "B": 11}
    assert fight.rest_of_turn() == "A B, A B, A"
    assert (fight.place, fight.scores) == ((2, 1), {"A": None, "B": None})


@pytest.mark.rule("SR5-CBT-4")
def test_a_dodge_costs_5_at_once_and_full_defence_is_then_too_dear(fight, pair):
    a, b = pair
    fight.gm.do("roll", b, way="dodge", **punch(fight, a, b))
    assert fight.scores == {"A": 22, "B": 6}
    assert "costs 10 initiative" in str(fight.gm.refused("roll", b, full="on", **punch(fight, a, b)))
    assert fight.rest_of_turn() == "A B, A, A"


@pytest.mark.rule("SR5-CBT-4")
def test_full_defence_costs_10_once_a_turn(fight, pair):
    a, b = pair
    fight.gm.do("roll", b, full="on", **punch(fight, a, b))
    fight.gm.do("roll", b, **punch(fight, a, b))
    assert fight.scores["B"] == 1


@pytest.mark.rule("SR5-CBT-2", "SRA-DRV-1", "SRA-DRV-2")
@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_a_wound_lowers_the_score_at_once(system):
    fight = Fight(system)
    npc = fight.block("A")
    fight.start({npc: "5"})
    assert fight.scores == {"A": 11}
    fight.gm.do("damage", npc, key="physical", boxes=3)
    assert fight.scores == {"A": 10}
    assert fight.rest_of_turn() == "A"


def test_someone_who_is_down_neither_acts_nor_holds_up_the_next_turn(fight, pair):
    a, b = pair
    fight.gm.do("damage", a, key="stun", filled=9)
    assert fight.rest_of_turn() == "B, B"
    fight.roll({b: "1"})
    assert fight.acting == "B"


@pytest.mark.rule("SR5-CBT-1")
def test_ties_go_to_edge_then_reaction_then_intuition(fight):
    figures = {"Low": (2, 3, 2, "4"), "INT": (2, 3, 3, "3"), "REA": (2, 4, 1, "4"), "EDG": (3, 2, 2, "5")}
    fight.start({fight.block(name, EDG=e, REA=r, INT=i): die for name, (e, r, i, die) in figures.items()})
    assert set(fight.scores.values()) == {9}
    assert fight.rest_of_turn() == "EDG REA INT Low"


@pytest.mark.rule("SR5-CBT-1")
def test_a_coin_settles_a_full_tie_for_every_pass(fight):
    fight.start({fight.block(name): "6" for name in "ABC"})
    first, second = fight.rest_of_turn().split(", ")
    assert first == second


@pytest.mark.rule("SR5-CBT-2")
@pytest.mark.parametrize(("change", "word"), [(1, "gained"), (-1, "lost")])
def test_a_die_gained_or_lost_is_rolled_once(fight, pair, change, word):
    give_effect(fight, pair[0], "initiative_dice", change)
    face = int(re.search(rf"Dice {word}: ([1-6]) ", fight.gm.read("campaigns:score", pair[0]))[1])
    assert fight.scores["A"] == 22 + change * face
    fight.gm.do("undo", fight.table, event=fight.last_event("effect"))
    assert fight.scores["A"] == 22


@pytest.mark.rule("SR5-CBT-2")
def test_an_attribute_change_alters_the_score_at_once(fight, pair):
    give_effect(fight, pair[1], "attribute:REA", 2)
    assert fight.scores["B"] == 13


@pytest.mark.rule("SR5-CBT-2")
def test_a_late_arrival_loses_10_for_each_pass_gone_and_holds_nobody_up(fight, pair):
    fight.next()
    fight.next()
    late = fight.add("", block="on", name="C", REA=6, INT=6, joins="on")
    assert fight.acting == "A"
    fight.roll({late: "4"})
    assert fight.scores == {"A": 12, "C": 6, "B": 1}
    assert fight.rest_of_turn() == "A C B, A"


@pytest.mark.rule("SR5-EDGE-4", "SRA-SPD-7")
@pytest.mark.parametrize(("system", "edge"), [("sr5", "EDG"), ("sra", "CHC")])
def test_those_who_seize_the_initiative_go_first_in_score_order_for_one_turn(system, edge):
    fight = Fight(system)
    dice = {fight.block(name, REA=6, **{edge: 3}): die for name, die in zip("ABC", "642", strict=True)}
    fight.start(dice)
    for npc in list(dice)[1:]:
        fight.gm.do("spend", npc, key="seize")
    assert "already done that" in str(fight.gm.refused("spend", npc, key="seize"))
    assert fresh(npc).build.spent == {edge: 1}
    assert fight.rest_of_turn() == "B C A, B C A"
    fight.roll(dice)
    assert fight.acting == "A"


@pytest.mark.rule("SR5-EDGE-4", "SRA-SPD-4")
@pytest.mark.parametrize(
    ("system", "edge", "dice"), [("sr5", {"EDG": 2}, 5), ("sra", {"CHC": 2}, 3), ("sra", {"CHC": 6}, 5)]
)
def test_blitz_adds_dice_for_one_turn(system, edge, dice):
    fight = Fight(system)
    npc = fight.block("A", **edge)
    fight.bring_in(npc)
    fight.gm.do("spend", npc, key="blitz")
    fight.roll({npc: "2" * dice})
    assert fight.scores == {"A": 6 + 2 * dice}
    fight.rest_of_turn()
    assert fight.order.fighters[0].initiative.dice == 1


@pytest.mark.rule("SRA-TEST-5")
@pytest.mark.parametrize(("mode", "dice", "usual"), [("", "1", 7), ("astral", "11", 8), ("cold_sim", "111", 12)])
def test_a_critical_gives_its_size_in_initiative_next_turn_only(mode, dice, usual):
    fight = Fight("sra")
    npc = fight.block("A", AGI=4, MAG=1, skills="Handguns 3", gear="Transys Avalon")
    fight.bring_in(npc)
    fight.roll({npc: dice}, mode=mode)
    fight.gm.do("roll", npc, test="skill:handguns", dice="1 1 1 1")
    fight.gm.do("follow_up", fight.table, roll=last_roll().pk, key="initiative")
    scores = []
    for _ in range(3):
        scores.append(fight.scores["A"])
        fight.rest_of_turn()
        fight.roll({npc: dice})
    assert scores == [usual, usual + 2, usual]


@pytest.mark.rule("SR5-DER-2")
@pytest.mark.parametrize(
    ("typed", "mode", "base", "dice"),
    [
        ({"MAG": 3}, "astral", 8, 2),
        ({"gear": "Transys Avalon"}, "cold_sim", 10, 3),
        ({"gear": "Transys Avalon"}, "hot_sim", 10, 4),
    ],
)
def test_astral_and_vr_initiative(fight, typed, mode, base, dice):
    npc = fight.block("A", INT=4, **typed)
    fight.bring_in(npc, fight.runner)
    assert fight.owner.refused("campaigns:roll_initiative", fight.runner, mode="astral")
    fight.roll({npc: "1" * dice}, mode=mode)
    fight.gm.do("damage", npc, key="stun", boxes=3)
    assert fight.scores["A"] == base + dice - 1


def test_an_effect_runs_out_after_its_turns(fight):
    npc = fight.block("A")
    give_effect(fight, npc, "initiative", 2, turns=2)
    fight.bring_in(npc)
    scores = []
    for _ in range(3):
        fight.roll({npc: "1"})
        scores.append(fight.scores["A"])
        fight.rest_of_turn()
    assert scores == [9, 9, 7]


def test_a_player_types_real_dice_once_and_the_turn_waits_for_everyone():
    fight = Fight("sr5", "magician")
    fight.add(count=3)
    fight.bring_in(fight.runner, *fight.npcs)
    fight.gm.do("campaigns:roll_for_npcs", fight.table)
    assert "Not everyone" in str(fight.gm.refused("campaigns:advance_fight", fight.table))
    assert [7 <= score <= 12 for score in fight.scores.values() if score] == [True] * 3
    for wrong in ("7", "3 3", "x"):
        assert "dice" in fight.owner.refused("campaigns:roll_initiative", fight.runner, dice=wrong)
    fight.owner.do("campaigns:roll_initiative", fight.runner, dice="6")
    assert "Initiative 13 (real dice)" in fight.fellow.read("campaigns:log", fight.table)
    assert "Your turn" in fight.owner.read("campaigns:runner_fight", fight.runner)
    assert "already rolled" in str(fight.owner.refused("campaigns:roll_initiative", fight.runner))
    assert "only the GM" in str(fight.owner.refused("undo", fight.table, event=fight.last_event("initiative")))


def test_the_gm_corrects_a_score(fight, pair):
    fight.gm.do("campaigns:set_score", pair[1], value=23)
    assert fight.rest_of_turn() == "B A, B A, B A"


def test_next_is_undone_step_by_step_back_over_a_new_turn(fight, pair):
    fight.next()
    first = fight.last_event("fight")
    fight.rest_of_turn()
    assert "later change" in str(fight.gm.refused("undo", fight.table, event=first))
    seen = []
    for _ in range(5):
        fight.gm.do("undo", fight.table, event=fight.last_event("fight"))
        seen.append((fight.place[1], fight.acting))
    assert seen == [(3, "A"), (2, "B"), (2, "A"), (1, "B"), (1, "A")]
    assert fight.scores == {"A": 22, "B": 11}


def test_undoing_an_arrival_leaves_nothing_of_the_fight_behind(fight, pair):
    late = fight.block("C")
    fight.start({late: "6"})
    fight.gm.do("undo", fight.table, event=fight.last_event("fight"))
    assert fresh(late).build.state == {}


def test_a_double_tap_on_next_skips_nobody_even_when_the_same_fighter_acts_again(fight, pair):
    fight.gm.do("campaigns:set_score", pair[1], value=6)
    for expected in [(1, "B"), (2, "A"), (3, "A")]:
        tap = button_of(fight.gm, "campaigns:fight", fight.table)
        fight.gm.do("campaigns:advance_fight", fight.table, **tap)
        assert "moved on" in str(fight.gm.refused("campaigns:advance_fight", fight.table, **tap))
        assert (fight.place[1], fight.acting) == expected


def test_a_player_ends_only_their_own_phase_and_only_once():
    fight = Fight("sr5", "magician")
    npc = fight.block("A")
    fight.start({fight.runner: "6", npc: "1"})
    tap = button_of(fight.owner, "campaigns:runner_fight", fight.runner)
    fight.fellow.refused("campaigns:advance_fight", fight.table, status=403, **tap)
    fight.owner.do("campaigns:advance_fight", fight.table, **tap)
    assert "moved on" in str(fight.owner.refused("campaigns:advance_fight", fight.table, **tap))
    fight.owner.refused("campaigns:advance_fight", fight.table, status=403, acting=npc.pk)
    assert fight.acting == "A"


def test_ending_a_fight_keeps_damage_drops_timed_effects_and_can_be_undone(fight, pair):
    a, _ = pair
    give_effect(fight, a, "initiative", 2, turns=3)
    fight.gm.do("damage", a, key="stun", boxes=2)
    before = fresh(a).build
    fight.gm.do("campaigns:end_fight", fight.table)
    after = fresh(a).build
    assert (fight.place, after.state, after.damage) == (None, {}, {"stun": 2})
    assert "Rush" not in [item.entry.name for item in after.possessions.values()]
    assert "No fight is on" in str(fight.gm.refused("campaigns:advance_fight", fight.table))
    fight.gm.do("undo", fight.table, event=fight.last_event("fight"))
    assert (fight.place, fresh(a).build) == ((1, 1), before)


@pytest.mark.parametrize("how", ["leaving", "withdrawing", "moving", "archiving"])
def test_a_runner_who_goes_mid_fight_takes_none_of_it_along_and_the_fight_goes_on(how):
    fight = Fight("sr5", "magician")
    runner, npc = fight.runner, fight.block("A", AGI=2, skills="Unarmed Combat 1")
    possessions = fresh(runner).build.possessions
    fight.start({runner: "6", npc: "1"})
    give_effect(fight, runner, "initiative", 2, turns=3)
    punch(fight, npc, runner)
    since = fight.table.events.latest("pk").pk
    if how == "leaving":
        fight.owner.do("campaigns:leave", fight.table)
    elif how == "moving":
        fight.owner.do("campaigns:create", name="Elsewhere", system="sr5")
        fight.owner.do("move", runner, table=fight.owner.user.memberships.latest("pk").table_id)
    else:
        fight.owner.do("withdraw" if how == "withdrawing" else "archive", runner)
    build = fresh(runner).build
    assert (is_fighting(build), build.possessions) == (False, possessions)
    assert fight.table.events.filter(pk__gt=since, character=None, audience="table").exists()
    assert "prompt-" in fight.gm.get("campaigns:fight", fight.table).content.decode()
    fight.gm.do("close_card", fight.table, card=fight.last_card().pk)
    assert "prompt-" not in fight.gm.get("campaigns:fight", fight.table).content.decode()
    assert fight.rest_of_turn() == "A"


def test_what_only_hidden_fighters_do_leaves_no_line_for_players(fight, pair):
    def logs():
        return [person.get("campaigns:export_log", fight.table) for person in (fight.owner, fight.gm)]

    (known, _), lurker = map(body_of, logs()), fight.block("Lurker", reveal="hidden")
    fight.bring_in(lurker)
    fight.gm.do("campaigns:roll_for_npcs", fight.table)
    fight.gm.do("campaigns:set_score", lurker, value=40)
    fight.next()
    assert fight.acting == "A"
    assert fight.table.events.latest("pk").kind == EventKind.SYNC  # Their order still redraws.
    fight.gm.do("undo", fight.table, event=fight.last_event("fight"))
    assert fight.acting == "Lurker"
    fight.gm.do("campaigns:leave_fight", lurker)
    players, gms = map(body_of, logs())
    assert players == known
    assert gms.count(b"The fight goes on") == 5
