"""A card is played under the rules and the procedure that it began with, or not at all."""

import json
from dataclasses import replace

import pytest

from characters.models import Card
from rules.engine.play.cards import CardState
from rules.systems import SYSTEMS
from tests.moves.people import PISTOL, gunner, person
from tests.moves.recording import FOLDER, gist, path_of, replay

PATHS = [
    path_of(system.key, key, procedure.version)
    for system in SYSTEMS.values()
    for key, procedure in system.procedures.by_key.items()
    if (system.key, key) != ("sr5", "improvise")  # No SR5 sheet offers it.
]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_a_stored_card_replays_as_it_did(path):
    """If this fails, raise the procedure's version and record a new card: see `recording.py`."""
    fixture = json.loads(path.read_text(encoding="utf-8"))
    run = replay(fixture, to_its_end=False)
    assert gist(run.card) == gist(CardState.restored(fixture["card"]))
    assert run.builds == {who: party.build for who, party in run.parties.items()}
    assert gist(replay(fixture, to_its_end=True).card) == fixture["end"]


def test_no_stored_card_is_of_a_former_version():
    assert set(FOLDER.iterdir()) <= set(PATHS)


@pytest.mark.rule("SR5-CBT-6")
@pytest.mark.parametrize(("at_first", "boxes"), [(False, (7, 0)), (True, (0, 7))])
def test_a_correction_keeps_the_house_rules_of_its_card(sr5, at_first, boxes):
    sr5.house_rule("equal-armour-is-stun", at_first)
    target = person(sr5, armour=11)
    card = gunner(sr5).start(PISTOL, 2, target=target).answer("defence", 0).answer("soak", 3)
    sr5.house_rule("equal-armour-is-stun", not at_first)
    card.correct("attack", 2)
    assert target.boxes == boxes


@pytest.fixture
def new_version(monkeypatch):
    procedures = SYSTEMS["sr5"].procedures.by_key
    return lambda: monkeypatch.setitem(procedures, "attack", replace(procedures["attack"], version=99))


def refusals(table, card):
    roll = card.roll("attack").pk
    yield table.gm.refused("correct_card", table.row, card=card.pk, key="attack", value=1)
    yield table.gm.refused("undo_on_card", table.row, card=card.pk, key=card.line("harm", "effect").key)
    yield table.gm.refused("void", table.row, roll=roll)
    yield table.gm.refused("void", table.row, card=card.pk)
    yield table.player.refused("follow_up", table.row, roll=roll, key="second-chance")


def test_a_card_of_another_version_keeps_its_lines_and_effects_and_is_read_only(sr5, new_version):
    target = person(sr5)
    card = gunner(sr5).start(PISTOL, 2, target=target).answer("defence", 0).answer("soak", 3)
    buttons = ("Correct", "Void this roll", "Second Chance")
    assert all(text in sr5.gm.read("campaigns:log", sr5.row) for text in buttons)
    new_version()
    assert all("another version" in errors[""] for errors in refusals(sr5, card))
    page = sr5.gm.read("campaigns:log", sr5.row)
    assert "takes 7 physical boxes" in page
    assert "Read-only" in page
    assert not any(text in page for text in buttons)
    assert target.boxes == (7, 0)


def test_a_step_renamed_with_no_new_version_loses_no_damage(sr5):
    target = person(sr5)
    card = gunner(sr5).start(PISTOL, 2, target=target).answer("defence", 0).answer("soak", 3)
    stored = card.row.stored
    stored["answers"][f"{target.pk}.resist"] = stored["answers"].pop(f"{target.pk}.soak")
    Card.objects.update(stored=stored)
    assert all("another version" in errors[""] for errors in refusals(sr5, card))
    assert target.boxes == (7, 0)


def test_the_gm_is_told_of_a_waiting_card_of_another_version(sr5, new_version):
    target = person(sr5)
    card = gunner(sr5).start(PISTOL, 2, target=target)
    new_version()
    assert "another version" in card.refused("defence")
    assert "This card cannot go on" in sr5.gm.read("campaigns:fight", sr5.row)
    assert "Full Defence" not in sr5.player.read("sheet", target)
    assert "This card cannot go on" in sr5.player.read("campaigns:log", sr5.row)
    sr5.gm.do("close_card", sr5.row, card=card.pk)
    assert "This card cannot go on" not in sr5.gm.read("campaigns:fight", sr5.row)
