"""Spells, spirits and critters of a made-up book, played at a table."""

import pytest

from characters.models import Character
from tests.cast import fresh
from tests.characters.books.shelf import host, tick
from tests.characters.paper.test_paper_figures import check_papers_agree_with_the_sheet, papers
from tests.moves.people import mage, notes, person
from tests.rules.books.made_up import books_of
from tests.rules.books.magical import FILES, magic_rules
from tests.rules.helpers import stock, talent


@pytest.fixture(params=["sr5", "sra"])
def table(request):
    table = request.getfixturevalue(request.param)
    host(*books_of(**FILES).books)
    tick(table.gm, table.row, "TB")
    return table


def copy(table, kind, name, **keys):
    stored = next(each for each in magic_rules(table.system.key).library.named(name) if each.kind == kind).stored()
    return {"kind": stored.pop("kind"), "name": stored.pop("name"), "entry": stored, **keys}


@pytest.mark.rule("SR5-MAG-11")
def test_an_effect_adds_drain_and_damage_to_the_spells_that_it_names(table):
    caster = mage(table, *(copy(table, "spell", name) for name in ("Jab", "Jab All")), copy(table, "quality", "Spite"))
    assert "Drain 5," in notes(caster.preview("cast:Jab", force=4))
    assert "Drain 3," in notes(caster.preview("cast:Jab All", force=4))
    target = person(table)
    card = caster.start("cast:Jab", 1, force=4, target=target).answer("resist", 0, target)
    assert card.number("harm") == card.number("net") + 2 == target.boxes[0]
    assert card.number("toll.value") == 5


def test_an_effect_lowers_the_fading_of_one_form(sr5):
    things = stock("complex-form", "Editor"), stock("complex-form", "Cleaner"), copy(sr5, "quality", "Smooth")
    runner = person(sr5, {"Software": 4}, *things, choices=talent("technomancer", "A"), RES=6)
    assert "Fading 3," in notes(runner.preview("cast:Editor", force=6))
    assert "Fading 4," in notes(runner.preview("cast:Cleaner", force=6))


def test_a_mentors_dice_are_added_to_its_category_unasked(table):
    spells = copy(table, "spell", "Soothe"), copy(table, "spell", "Jab")
    caster = mage(table, *spells, copy(table, "mentor", "Heron", subject="Magician, Swimming"))
    assert caster.preview("cast:Soothe").dice == caster.preview("cast:Jab").dice + 2


@pytest.mark.rule("SR5-MAG-10")
def test_a_traditions_spirits_come_first_and_a_limit_bars_the_others(table):
    caster = mage(table, copy(table, "tradition", "Tidal"))
    sorts = next(field for field in caster.step(move="summon:spirit").fields if field.key == "sort")
    assert [str(option.label) for option in sorts.options[:3]] == [
        *("Spirit of Water", "Reed Spirit"),
        "Spirit of Air (not of this tradition)",
    ]
    narrow = mage(table, copy(table, "quality", "Narrow", subject="Health, Spirit of Man"))
    assert "Narrow" in narrow.refused("summon:spirit", sort="spirit.spirit-of-air", force=2)
    assert not narrow.preview("summon:spirit", force=2).barred


def added(table, key, **values):
    table.gm.do("campaigns:add_npcs", table.row, npc=f"critter:{key}", **values)
    return fresh(Character.objects.latest("pk")).sheet


def test_a_gm_adds_a_critter_with_its_powers_and_weapons(table):
    hound = added(table, "bog-houn-bog-hound")
    assert (hound.build.name, str(hound.metatype)) == ("Bog Hound", "Critter")
    assert [hound.figures[key].total.value for key in ("armour", "initiative_dice")] == [4, 2]
    attacks = table.system.fighting.moves(hound)[0].moves
    assert [str(move.detail)[:2] for move in attacks if str(move.name) == "Bite"] == ["5P"]


def test_a_critter_with_a_force_comes_at_that_force(sr5):
    host(*books_of(**FILES).books)
    assert sr5.gm.refused("campaigns:add_npcs", sr5.row, npc="critter:mist-mist")
    tick(sr5.gm, sr5.row, "TB")
    mist = added(sr5, "mist-mist", force=5)
    assert (mist.attributes["BOD"].value, mist.figures["initiative"].total.value, str(mist.metatype)) == (
        7,
        13,
        "Spirit",
    )


def test_the_papers_have_a_tradition_and_critter_powers(sr5):
    runner = mage(sr5, copy(sr5, "tradition", "Tidal"), copy(sr5, "quality", "Bitten"))
    check_papers_agree_with_the_sheet(sr5.player, fresh(runner).character)
    for words in papers(sr5.player, fresh(runner).character):
        assert ("Tidal" in words, "Hide" in words) == (True, True)
