import pytest

from rules.engine.dice.sources import TypedDice
from rules.engine.system import ruleset_of
from rules.sr3.sheet.deck import deck_of
from rules.systems import SYSTEMS
from tests.rules.helpers import prepared, pricing, rebuilt, sheet_of, summary

SR3 = SYSTEMS["sr3"]
ARCHETYPES, NPCS = SR3.content.archetypes, SR3.fighting.npcs(ruleset_of(SR3), 1)


def test_there_are_six_and_both_methods_are_shown():
    assert len(ARCHETYPES) == 6
    assert {file["choices"]["method"] for file in ARCHETYPES.values()} == {"priority", "points"}


@pytest.mark.parametrize("key", ARCHETYPES)
def test_an_archetype_has_no_findings(key):
    assert summary(sheet_of(ARCHETYPES[key]))["findings"] == []


@pytest.mark.parametrize("key", ARCHETYPES)
def test_an_archetype_enters_play_and_can_roll_its_pins(key):
    draft = sheet_of(ARCHETYPES[key])
    build, _ = SR3.creation.entering_play(draft, pricing(draft), TypedDice("1 2 3"))
    runner = rebuilt(draft, build)
    assert not build.is_draft
    assert summary(runner)["findings"] == []
    assert build.pins
    for pin in build.pins.values():
        assert prepared(runner, pin.test)


def test_the_decker_has_a_persona_and_loaded_utilities():
    deck = deck_of(sheet_of(ARCHETYPES["decker"]).build)
    assert sum(deck.persona.values()) == 3 * deck.mpcp
    for utility in ("deception", "browse", "read-write", "analyze", "sleaze", "attack", "armor", "relocate", "cloak"):
        assert deck.utility(utility)


def test_there_are_a_dozen_npcs():
    assert len(NPCS) >= 12


@pytest.mark.parametrize("key", NPCS)
def test_an_npc_is_in_play_with_no_findings(key):
    npc = sheet_of(NPCS[key])
    assert not npc.build.is_draft
    assert summary(npc)["findings"] == []
