from dataclasses import replace
from decimal import Decimal

import pytest

from rules.engine.character.changes import put
from rules.files.chummer import read_chummer
from rules.files.chummer.save.formulas import worked_out
from rules.sr5_sra.sheet.ware import with_limbs
from tests.rules.files.chummer.saves import (
    FULL,
    PISTOLS,
    check_playable,
    improvement,
    named,
    not_computed,
    read,
    sheet_of,
    summary,
    xml,
)


def without(loaded, name):
    return sheet_of(replace(loaded, build=put(loaded.build, "possessions", named(loaded, name)[0], None)))


def test_a_save_becomes_a_runner_in_play():
    result, loaded = summary(FULL.encode()), read_chummer(FULL.encode())
    assert (result["name"], result["stage"], result["karma"], result["nuyen"]) == ("Zoë", "play", 7, "756.33")
    assert result["skills"] == {"Pistols": 3, "Disguise": 2, "Palming": 2, "Sneaking": 2}
    assert result["knowledge"] == {"Sperethiel": "native"}
    assert result["attributes"]["MAG"]["value"] == 0
    assert named(loaded, "Gremlins")[1].rating == named(loaded, "Middle")[1].quantity == 2
    assert named(loaded, "Horn")[1].nuyen == 50
    assert sheet_of(loaded).figures["armour"].total.value == 9
    assert [(line.karma, line.nuyen) for line in loaded.ledger] == [(7, 0), (0, Decimal("-20.5"))]
    assert "Owes Ñ a favour." in loaded.story
    assert "Pea Shooter" in loaded.report.custom
    assert not loaded.report.remainders
    assert not result["findings"]
    check_playable(loaded)


def test_removing_a_custom_implant_removes_its_bonus_and_its_essence():
    sheet = without(read_chummer(FULL.encode()), "Eel Muscle")
    assert (sheet.attributes["AGI"].value, sheet.figures["essence"].total.amount) == (3, 6)


def test_a_remainder_is_a_visible_term_even_beyond_the_augmentation_cap():
    loaded = read({"STR": 9, "EDG": 2, "MAG": 3}, totaless="4.75", adept=True)
    sheet = sheet_of(loaded)
    assert [sheet.attributes[key].value for key in ("STR", "EDG", "MAG")] == [9, 2, 3]
    assert sheet.figures["essence"].total.amount == Decimal("4.75")
    assert sheet.attributes["STR"].total.terms[-1].label == "as in Chummer"
    assert len(loaded.report.remainders) == 4
    check_playable(loaded)


def test_a_cyberlimb_owns_its_share_of_chummers_average():
    agility = xml("cyberware", name="Customized Agility", rating=8, ess=0)
    loaded = read({"AGI": 4}, cyberwares=[xml("cyberware", name="Obvious Full Arm", ess=1, children=[agility])])
    sheet = sheet_of(loaded)
    assert (sheet.attributes["AGI"].value, loaded.report.remainders) == (4, ())
    assert with_limbs(sheet, "AGI", sheet.attributes["AGI"].total, "all").value == 4
    assert without(loaded, "Obvious full arm").attributes["AGI"].value == 3


def test_a_metatype_and_a_skill_that_sr5_lacks_become_custom():
    loaded = read(
        metavariant="Nartaki",
        improvements=[improvement("Reach", "Nartaki", val=1, improvementsource="Metavariant")],
        newskills=[xml("skills", xml("skill", name="Juggling", skillcategory="Physical Active", base=4))],
    )
    assert loaded.rules.metatypes[loaded.build.metatype].name == "Human (Nartaki)"
    assert loaded.rules.skills["juggling"].custom
    assert sheet_of(loaded).bonuses.total("reach") == 1
    check_playable(loaded)


def test_the_oldest_saves_store_ratings_whole():
    rows = [xml("attribute", name=key, metatypemin=1, base=4, value=4) for key in ("BOD", "AGI", "REA", "STR")]
    rows += [xml("attribute", name=key, value=2) for key in ("CHA", "INT", "LOG", "WIL", "EDG")]
    build = read(attributes=rows, skills=[xml("skill", name="Pistols", rating=5, spec="Tasers")]).build
    assert (build.attributes["BOD"], build.skills["pistols"].rating) == (4, 5)


def test_free_ranks_count_and_spent_edge_and_damage_stay():
    build = read(
        newskills=[xml("skills", xml("skill", suid=PISTOLS, karma=1))],
        improvements=[improvement("SkillBase", "", "Pistols", val=4, enabled=1)],
        edgeused=2,
        stuncmfilled=3,
    ).build
    assert (build.skills["pistols"].rating, build.spent, build.damage["stun"]) == (5, {"EDG": 2}, 3)


def test_magic_comes_across():
    loaded = read(
        magician=True,
        initiategrade=1,
        tradition=[xml("name", "Shinto"), xml("drain", "{WIL} + {CHA}")],
        spells=[xml("spell", name="Frost", category="Combat", type="P", range="LOS", damage="P", dv="F-1")],
        spirits=[xml("spirit", name="Spirit of Fire", force=4, services=2, bound=True, type="Spirit")],
        gears=[xml("gear", name="Power Focus", category="Foci", rating=2, bonded=True)],
        metamagics=[xml("metamagic", name="Centering")],
    )
    assert {"talent": "magician", "tradition": "shamanic", "grade": 1}.items() <= loaded.build.choices.items()
    assert named(loaded, "Frost")[1].entry.stats["drain"] == "F-1"
    assert named(loaded, "Spirit of Fire")[1].quantity == 2
    assert sheet_of(loaded).bonuses.total("linked:MAG") == 2
    check_playable(loaded)


def test_what_no_effect_can_stand_for_is_reported_and_kept():
    loaded = read(
        qualities=[xml("quality", guid="q", name="Long Arm")], improvements=[improvement("ThrowRange", "q", val=6)]
    )
    assert not_computed(loaded) == ["Long Arm: throwing range +6"]
    assert named(loaded, "Long Arm")[1].notes == "Not computed here: throwing range +6"


def test_rtf_control_characters_and_the_main_portrait():
    loaded = read(
        background=r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}Caf\'e9\par \u1046?uk}",
        notes="a\x02b&#x1F;c",
        mainmugshotindex=1,
        mugshots=[xml("mugshot", "b25l"), xml("mugshot", "dHdv")],
    )
    assert loaded.story == "Background\nCafé\nЖuk\n\nNotes\nabc"
    assert loaded.portrait == b"two"


@pytest.mark.parametrize(
    ("formula", "value"),
    [("FixedValues(2,3,5)", 3), ("{Rating} * 0,25", 0.5), ("9**9**9", None), ("1 div 0", None), ("exit()", None)],
)
def test_formulas(formula, value):
    assert worked_out(formula, 2) == value


def test_custom_skills_with_lookalike_names_stay_apart():
    ratings = {"Juggling": 4, "Juggling+": 2}
    loaded = read(newskills=[xml("skills", *(xml("skill", name=name, base=n) for name, n in ratings.items()))])
    known = {str(line.name): line.skill.rating for line in sheet_of(loaded).skills.values() if line.definition.custom}
    assert known == ratings
