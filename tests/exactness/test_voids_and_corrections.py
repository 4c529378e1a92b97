"""A void or a correction gives what there would have been, had the card been so from the start."""

import pytest

from characters.models import OpenTest, Roll
from rules.engine.procedures.magazines import magazine_of
from tests.cast import last_roll, text_of
from tests.moves.people import PISTOL, edge, gunner, mage, person
from tests.moves.sr3 import people
from tests.rules.helpers import stock


def shot(shooter, target, boxes, move=PISTOL):
    card = shooter.start(move, 2, target=target).answer("defence", 0).answer("soak", 0)
    card.correct("boxes", boxes)
    return card


def log(table, reader):
    return reader.read("campaigns:log", table.row)


def rounds(shooter):
    return magazine_of(shooter.sheet.build, shooter.key("Ares Predator V")).left


@pytest.mark.rule("SR5-EDGE-2", "SR5-EDGE-8")
def test_a_voided_attack_gives_the_defender_back_spent_and_burnt_edge_and_stays_in_the_log(sr5):
    shooter, target = gunner(sr5), person(sr5)
    sr5.player.do("points", target, key="EDG", step=-1)
    before = target.sheet.build
    card = shooter.start(PISTOL, 2, target=target).answer("defence", "2" * 11, spend="push").answer("soak", 0)
    card.correct("boxes", 20)
    card.answer("burn")
    assert (target.sheet.attributes["EDG"].value, target.boxes) == (2, (14, 0))
    card.void("attack")
    assert target.sheet.build == before
    assert not Roll.objects.filter(voided=False).exists()
    page = log(sr5, sr5.player)
    assert all(text in page for text in ("Voided by the GM", "Resist damage", "takes 20 physical boxes"))
    assert "That card is void." in sr5.gm.refused("correct_card", sr5.row, card=card.pk, key="attack", value=3)[""]


def test_a_roll_that_no_longer_counts_is_struck_out_and_refunded_until_it_counts_again(sr5):
    target = person(sr5)
    card = gunner(sr5).start(PISTOL, 2, target=target).answer("defence", 0).answer("soak", "2" * 7, spend="push")
    card.correct("defence", 5)
    assert (edge(target), target.boxes) == (3, (0, 0))
    assert "Resist damage: 0 hits" in log(sr5, sr5.player)
    card.correct("defence", "")
    assert (edge(target), target.boxes) == (2, (10, 0))


def test_a_point_on_a_roll_that_may_yet_count_comes_back_when_the_card_is_dropped(sr5):
    target = person(sr5)
    card = gunner(sr5).start(PISTOL, 2, target=target).answer("defence", 0).answer("soak", "2" * 7, spend="push")
    card.void("defence")
    assert edge(target) == 2
    sr5.gm.do("close_card", sr5.row, card=card.pk)
    assert edge(target) == 3


@pytest.mark.rule("SR5-CBT-21")
def test_a_correction_leaves_the_patient_stabilized_and_treated(sr5):
    target, medic = person(sr5), person(sr5, {"First Aid": 6})
    card = shot(gunner(sr5), target, 13)
    medic.start("stabilize", 3, target=target)
    card.correct("boxes", 12)
    assert (target.boxes, str(target.sheet.condition)) == ((12, 0), "Stabilized")


@pytest.mark.parametrize(("healed", "after"), [(4, [5, 0, 8, 6]), (10, [0, 0, 2, 0])])
def test_a_correction_comes_before_the_healing_since(sr5, healed, after):
    target = person(sr5)
    card = shot(gunner(sr5), target, 10)
    target.hurt("physical", -healed)
    for boxes, left in zip((9, 0, 12, 10), after, strict=True):
        card.correct("boxes", boxes)
        assert target.boxes == (left, 0)


def test_a_void_spares_wounds_taken_after_its_own_were_healed(sr5):
    target = person(sr5)
    card = shot(gunner(sr5), target, 6)
    target.hurt("physical", -6)
    target.hurt("physical", 4)
    card.void("attack")
    assert target.boxes == (4, 0)


def test_voiding_a_rest_brings_back_no_wound_that_was_voided(sr5):
    target = person(sr5)
    card, rest = shot(gunner(sr5), target, 5), target.start("rest", 3)
    card.void("attack")
    rest.void("rest")
    assert target.boxes == (0, 0)


def test_undoing_a_healing_a_refresh_or_a_drop_brings_back_nothing_that_was_voided(sr5):
    caster = mage(sr5, "Armor")
    before = caster.sheet.build
    spell, wound = caster.start("cast:Armor", "5" + "2" * 13, spend="push"), shot(gunner(sr5), caster, 3)
    sr5.player.do("remove_possession", caster, key=f"{spell.row.state.token}-sustained")
    caster.hurt("physical", -3)
    sr5.gm.do("campaigns:refresh_points", sr5.row)
    spell.void("cast")
    wound.void("attack")
    for kind in ("refresh", "damage", "spells_end"):
        sr5.gm.do("undo", sr5.row, event=sr5.row.events.get(kind=kind).pk)
    assert caster.sheet.build == before


@pytest.mark.parametrize("first", [0, 1])
def test_stun_that_overflowed_is_taken_back_in_either_order(sr5, first):
    boxer, target = gunner(sr5), person(sr5)
    blows = [shot(boxer, target, boxes, "attack:") for boxes in (6, 8)]
    assert target.boxes == (2, 10)
    blows[first].void("attack")
    assert target.boxes == (0, (8, 6)[first])
    blows[1 - first].void("attack")
    assert target.boxes == (0, 0)


@pytest.mark.rule("SR5-MAG-5")
def test_a_corrected_summoning_keeps_its_services_used_and_a_dismissed_spirit_gone(sr5):
    summoner = mage(sr5)
    sr5.script += [2] * 3
    card = summoner.start("summon:spirit", 3, force=3, sort="spirit.spirit-of-air")
    token = card.row.state.token
    summoner.start(f"service:{token}")
    card.correct("services", 4)
    assert [spirit.quantity for spirit in summoner.owned("spirit")] == [3]
    sr5.gm.do("remove_possession", summoner, key=token)
    card.correct("services", 6)
    assert summoner.owned("spirit") == []


def test_a_voided_service_does_not_bring_back_a_voided_spirit(sr5):
    summoner = mage(sr5)
    sr5.script += [2] * 3
    card = summoner.start("summon:spirit", 3, force=3, sort="spirit.spirit-of-air")
    service = summoner.start(f"service:{card.row.state.token}")
    card.void("call")
    sr5.gm.do("void", sr5.row, card=service.pk)
    assert summoner.owned("spirit") == []


@pytest.mark.rule("SR5-CBT-8")
def test_a_burst_voided_after_a_reload_goes_back_to_the_stock_and_not_into_the_gun(sr5):
    shooter = gunner(sr5, stock("ammunition", "APDS", quantity=40))
    reload = {"move": "reload:Ares Predator V", "load": shooter.key("APDS")}
    shooter.start(**reload)
    first = shooter.start(PISTOL, 0, mode="sa-burst")
    second_reload = shooter.start(**reload)
    shooter.start(PISTOL, 0, mode="sa-burst")
    first.void("attack")
    assert (rounds(shooter), shooter.owned("ammunition")[0].quantity) == (12, 37)
    sr5.player.refused("void", sr5.row, card=second_reload.pk, status=403)
    sr5.gm.do("void", sr5.row, card=second_reload.pk)
    assert rounds(shooter) == 12


@pytest.mark.rule("SR5-EDGE-2")
@pytest.mark.parametrize("audience", ["table", "private", "gm"])
@pytest.mark.parametrize(("refresh", "left"), [("stands", 2), ("none", 2), ("undone", 3)])
def test_a_void_refunds_no_point_that_was_refreshed(sr5, audience, refresh, left):
    runner = person(sr5)
    push = {"test": "test:composure", "spend": "push", "audience": audience}
    sr5.player.do("roll", runner, **push)
    first = last_roll()
    if refresh != "none":
        sr5.gm.do("campaigns:refresh_points", sr5.row)
    if refresh == "undone":
        sr5.gm.do("undo", sr5.row, event=sr5.row.events.get(kind="refresh").pk)
    else:
        sr5.player.do("roll", runner, **push)
    sr5.gm.do("void", sr5.row, roll=first.pk)
    assert edge(runner) == left


@pytest.mark.rule("SR3-POOL-6")
def test_a_void_gives_no_pool_dice_to_a_later_turn(sr3):
    shooter = people.gunner(sr3)
    people.in_order(sr3, shooter)
    card = shooter.start(people.PISTOL, 0, pool_dice=3)
    people.next_turn(sr3, shooter)
    shooter.start(people.PISTOL, 0, pool_dice=2)
    before = shooter.state
    card.void("attack")
    assert people.left(shooter) == 4
    assert {key: value for key, value in before.items() if shooter.state.get(key) != value} == {
        f"fired:{shooter.key('Ares Predator')}": 2
    }


@pytest.mark.rule("SR5-EDGE-8")
def test_a_burnt_point_that_was_bought_again_is_not_refunded_on_top(sr5):
    runner = person(sr5, karma=20)
    sr5.player.do("roll", runner, test="test:composure", spend="smackdown")
    burn = last_roll()
    sr5.gm.do("buy", runner, what="attribute", key="EDG", rating=3)
    assert "raised since" in sr5.gm.refused("void", sr5.row, roll=burn.pk)[""]
    sr5.gm.do("undo", sr5.row, event=sr5.row.events.get(kind="advance").pk)
    sr5.gm.do("void", sr5.row, roll=burn.pk)
    assert (runner.sheet.attributes["EDG"].value, runner.sheet.build.karma) == (3, 20)


@pytest.mark.rule("SR5-TEST-6")
def test_the_defender_still_wins_a_tie_after_the_first_side_is_voided(sr5):
    sneak, guard = person(sr5), person(sr5)
    two_hits = {"test": "test:composure", "dice": "55222222"}
    sr5.player.do("roll", sneak, start="opposed", **two_hits)
    first, joining = last_roll(), {"open_test": OpenTest.objects.get().pk}
    sr5.player.do("roll", guard, **joining, **two_hits)
    sr5.gm.do("void", sr5.row, roll=first.pk)
    sr5.player.do("roll", sneak, **joining, **two_hits)
    passed = {roll.character_id: roll.result.outcome.passed for roll in Roll.objects.filter(voided=False)}
    assert passed == {sneak.pk: False, guard.pk: True}


@pytest.mark.rule("SR5-EDGE-2")
def test_pushing_after_a_roll_shows_the_new_pool_with_no_limit(sr5):
    card = gunner(sr5).start(PISTOL, 1)
    assert str(card.roll("attack").result.test.notation) == "10d [7]"
    card.follow_up("attack", "push", "2 2 2")
    assert str(card.roll("attack").result.test.notation) == "13d"


def test_older_rolls_offer_only_the_edge_that_is_left(sr5):
    shooter = gunner(sr5, EDG=1)
    shooter.start(PISTOL, 1)
    sr5.player.do("roll", shooter, test="test:composure", dice="52222222")
    assert log(sr5, sr5.player).count("Second Chance") == 2
    assert "Push the Limit" in text_of(sr5.player.do("roll", shooter, test="test:composure", spend="push"))
    assert "Second Chance" not in log(sr5, sr5.player)
    sr5.gm.do("void", sr5.row, roll=last_roll().pk)
    assert log(sr5, sr5.player).count("Second Chance") == 2


def test_a_dropped_card_takes_no_more_edge(sr5):
    shooter = gunner(sr5)
    card = shooter.start(PISTOL, 1, target=person(sr5))
    sr5.gm.do("close_card", sr5.row, card=card.pk)
    assert "Second Chance" not in log(sr5, sr5.player)
    assert "dropped" in sr5.player.refused("follow_up", sr5.row, roll=card.roll("attack").pk, key="push")[""]
    assert edge(shooter) == 3


@pytest.mark.parametrize(("reveal", "name"), [("named", "Runner 2"), ("hidden", "Someone unseen")])
def test_a_correction_says_whose_card_it_is_unless_that_is_a_secret(sr5, reveal, name):
    target, shooter = person(sr5), gunner(sr5, automatic=True)
    sr5.row.characters.filter(pk=shooter.pk).update(reveal=reveal)
    shooter.start(PISTOL, 1, target=target).correct("attack", 2)
    assert f"{name} · Ares Predator V: The roll: 1 → 2" in log(sr5, sr5.player)
