"""What each kind of character's sheet is, and how a file says the kind."""

import pytest

from rules.engine.base.errors import RuleError
from rules.engine.character.build import Build
from rules.engine.character.kinds import CharacterKind
from rules.engine.system import ruleset_of
from rules.files.character.reading import read_character
from rules.files.character.writing import write_character
from rules.files.conversion import convert
from rules.systems import SYSTEMS
from tests.rules.helpers import HEADER, bonus, broken, sheet, summary

BOTH = pytest.mark.parametrize("system", ["sr5", "sra"])


def test_every_kind_has_a_label_and_a_sheet_in_some_system():
    assert {kind for system in SYSTEMS.values() for kind in system.sheets} == set(CharacterKind)
    for system in SYSTEMS.values():
        for kind in system.sheets:
            build = Build(system.key, "human" if kind.is_person else "", kind=kind)
            built = system.sheet(build, ruleset_of(system))
            assert str(built.metatype) == ("Human" if kind.is_person else str(kind.label))
            assert summary(built)["kind"] == kind


@BOTH
@pytest.mark.parametrize(
    ("kind", "tracks", "condition"),
    [
        ("runner", 2, "Dead"),
        ("npc", 2, "Dead"),
        ("grunt", 1, "Dead"),
        ("spirit", 2, "Disrupted"),
        ("drone", 1, "Destroyed"),
    ],
)
def test_the_kind_chooses_the_tracks_and_the_end(system, kind, tracks, condition):
    built = sheet(system=system, kind=kind, damage={"physical": 30})
    assert (len(built.tracks), str(built.condition)) == (tracks, condition)


@BOTH
def test_a_spirit_is_not_held_to_a_humans_bounds(system):
    human, spirit = (
        sheet({"AGI": 11}, possessions=[bonus("attribute:AGI", 2)], system=system, kind=kind, stage="play")
        for kind in ("runner", "spirit")
    )
    assert "over" in human.attributes["AGI"].pips
    line = spirit.attributes["AGI"]
    assert (line.value, line.bounds_text, line.pips) == (13, "", ["free", *["bought"] * 10])
    assert len(broken(spirit)) < len(broken(human))
    assert (summary(spirit)["metatype"], str(spirit.metatype)) == ("", "Spirit")


def test_a_spirit_keeps_the_figures_that_it_leaves_out_or_borrows():
    assert sheet(system="sr5", kind="spirit").points["EDG"].size == 2
    troll = sheet(system="sr5", kind="spirit", metatype="troll")
    assert (troll.attributes["BOD"].value, troll.figures["armour"].total.value, str(troll.metatype)) == (5, 1, "Spirit")


@BOTH
@pytest.mark.parametrize(
    ("nature", "kind"), [("", "runner"), ("grunt", "grunt"), ("Spirit", "spirit"), ("machine", "drone")]
)
def test_the_choice_nature_still_gives_the_kind(system, nature, kind):
    loaded = read_character(HEADER | {"system": system, "choices": {"Nature": nature}})
    assert (loaded.build.kind, "nature" in loaded.build.choices) == (kind, False)
    file = write_character(loaded)
    assert file.get("kind", "runner") == kind
    assert read_character(file).build == loaded.build


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"kind": "ghost"}, "Unknown kind"),
        ({"kind": "host"}, "Unknown kind"),
        ({"system": "sr3", "kind": "grunt"}, "Unknown kind"),
        ({"choices": {"nature": "ghost"}}, "Unknown choice"),
        ({"kind": "drone", "choices": {"nature": "spirit"}}, "cannot be both"),
        ({"kind": "grunt", "metatype": ""}, "Unknown metatype"),
    ],
)
def test_a_kind_that_makes_no_sense_is_refused(keys, fault):
    with pytest.raises(RuleError, match=fault):
        read_character(HEADER | keys)


def test_a_spirit_converts_with_its_attributes():
    file = HEADER | {"system": "sr5", "kind": "spirit", "stage": "play", "attributes": {"BOD": 12, "STR": 12, "MAG": 9}}
    build = convert(read_character(file)).loaded.build
    assert (build.kind, build.metatype, build.attributes["CAR"]) == ("spirit", "", 12)


def test_a_spirit_is_not_named_after_the_talent_that_gives_it_magic():
    assert not sheet(system="sr5", kind="spirit", choices={"talent": "adept"}).role
