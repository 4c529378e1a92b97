"""Magic, Resonance and critters, on Chummer's own data."""

import pytest

from rules.engine.catalogue.entry_checks import EntryChecker, target_names
from rules.files.character.reading import read_character
from rules.systems import SYSTEMS
from tests.conformance.books import book_rules, loaded_books
from tests.rules.books.armed import faults, runner, thing

pytestmark = pytest.mark.conformance
KINDS = ("spell", "ritual", "preparation", "power", "mentor", "tradition", "metamagic", "art", "echo", "complex-form")
KINDS += ("spirit", "sprite", "critter-power")


def critter(system, name, force=4):
    rules, game = book_rules(system), SYSTEMS[system]
    found = next(each for each in rules.library.critters.values() if each.name == name)
    file = game.fighting.critter(rules, target_names(game, rules), found, force)
    return game.sheet(read_character(file, rules).build, rules)


@pytest.mark.parametrize("system", ["sr5", "sra"])
@pytest.mark.slow
def test_every_critter_can_be_an_npc(system):
    rules, game = book_rules(system), SYSTEMS[system]
    targets, critters = target_names(game, rules), rules.library.critters.values()
    assert len(critters) >= 269
    for each in critters:
        file = game.fighting.critter(rules, targets, each, 6)
        sheet = game.sheet(read_character(file, rules).build, rules)
        assert game.fighting.initiative(sheet).dice >= 1, each.name
        assert game.fighting.moves(sheet), each.name


def test_a_hell_hound_has_its_figures():
    hound = critter("sr5", "Hell Hound")
    assert [hound.attributes[key].value for key in ("BOD", "REA", "MAG", "EDG")] == [6, 5, 5, 3]
    assert [hound.figures[key].total.value for key in ("armour", "initiative_dice", "run")] == [2, 3, 24]
    bite = next(key for key, item in hound.build.possessions.items() if item.entry.name == "Bite")
    assert str(SYSTEMS["sr5"].describe_attack(hound, bite)).startswith("7P")


@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_every_magical_entry_is_in_its_systems_terms(system):
    rules = book_rules(system)
    checker = EntryChecker.under(SYSTEMS[system], rules)
    for entry in (entry for kind in KINDS for entry in rules.library.offered(kind)):
        assert checker.checked(entry).effects == entry.effects, entry.name


def test_no_magical_entry_is_a_twin_of_ours():
    core = SYSTEMS["sr5"].content.library
    ours = {(entry.kind, entry.name.casefold()) for entry in core.entries.values()}
    loaded = (entry for book in loaded_books().books for entry in book.entries if entry.kind in KINDS)
    assert [entry.name for entry in loaded if (entry.kind, entry.name.casefold()) in ours and not entry.hidden] == []


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Apprentice", {"B": (5, 1, 4), "C": (3, 1, 2), "D": (2, 0, 0)}),
        ("Aware", {"D": (3, 1, 4)}),
        ("Enchanter", {"C": (5, 1, 4)}),
        ("Explorer", {"C": (5, 2, 6)}),
    ],
)
def test_forbidden_arcanas_talents_have_their_rows(name, rows):
    (talent,) = (entry.talent for entry in book_rules().library.named(name) if entry.talent)
    assert {letter: (row.rating, row.skills, row.skill_rating) for letter, row in talent.rows.items()} == rows
    assert set(talent.skills) <= set(book_rules().skills)


def test_every_mentor_has_an_option_for_a_runner_who_is_neither_adept_nor_magician():
    for mentor in book_rules().library.offered("mentor"):
        assert not mentor.subjects or not all(each.startswith(("Adept", "Magician")) for each in mentor.subjects)


def test_an_explorer_gets_what_a_mentor_gives_to_all():
    qualities = (thing("quality", "Explorer"), thing("quality", "Mentor Spirit"))
    built = runner(book_rules(), "sr5", *qualities, thing("mentor", "Cat", subject="Other talent, Sneaking"))
    assert (built.bonuses.total("skill:sneaking"), built.bonuses.total("skill:gymnastics"), faults(built)) == (2, 0, [])
