"""Talents from a made-up book."""

from dataclasses import replace

import pytest

from rules.engine.system import ruleset_of
from rules.files.character.loaded import LoadedCharacter
from rules.files.character.reading import read_character
from rules.files.character.writing import write_character
from rules.files.chummer import read_chummer
from rules.files.conversion import convert
from tests.rules.books.made_up import rules_with
from tests.rules.books.owning import faults, owner, record
from tests.rules.files.chummer.saves import improvement, sheet_of, xml
from tests.rules.files.chummer.test_drafts import attributes, unfinished_save
from tests.rules.helpers import SR5, budget, changed, findings, priorities, skill, spent, stock

MAGIC = "<enableattribute><name>MAG</name></enableattribute>"
CASTS = f"{MAGIC}<enabletab><name>magician</name></enabletab>"


def quality(name, bonus):
    return record("quality", name, karma=15, category="Positive", onlyprioritygiven="", bonus=bonus)


def row(name, magic, more=""):
    return f"<talent><qualities><quality>{name}</quality></qualities><magic>{magic}</magic>{more}</talent>"


def letter(value, *rows):
    return f"<priority><value>{value}</value><category>Talent</category><talents>{''.join(rows)}</talents></priority>"


def groups(rating, *names):
    listed = "".join(f"<skillgroup>{name}</skillgroup>" for name in names)
    figures = f"<skillgroupqty>1</skillgroupqty><skillgroupval>{rating}</skillgroupval>"
    return f"<skillgroupchoices>{listed}</skillgroupchoices>{figures}"


SIGHT = "<skillchoices><skill>Arcana</skill><skill>Assensing</skill><skill>Astral Combat</skill></skillchoices>"
QUALITIES = (
    quality("Seer", f"{MAGIC}<unlockskills>Aware</unlockskills>"),
    quality(
        "Pupil",
        f"{CASTS}<limitspellcategory/><unlockskills>Sorcery</unlockskills><unlockskills>Conjuring</unlockskills>",
    ),
    quality("Enchanter", f"{CASTS}<unlockskills>Enchanting</unlockskills>"),
)
LETTERS = (
    letter("B", row("Pupil", 4, groups(3, "Sorcery", "Conjuring") + "<spells>2</spells>")),
    letter(
        "C",
        row("Seer", 4, f"{SIGHT}<skillqty>2</skillqty><skillval>5</skillval>"),
        row("Pupil", 2, groups(0, "Sorcery", "Conjuring")),
        row("Enchanter", 4, groups(3, "Enchanting")),
    ),
)
FILES = {
    "qualities": f"<qualities>{''.join(QUALITIES)}</qualities>",
    "priorities": f"<priorities>{''.join(LETTERS)}</priorities>",
}
RULES = rules_with(**FILES)


def asked(built, key):
    return next((choice for choice in SR5.creation.choices(built) if choice.key == key), None)


def picking(built, name):
    return changed(built, "choices", "talent", asked(built, "talent").read(name))


def talented(name, magic="C", method="priority", **keys):
    return picking(owner(RULES, choices=priorities(magic=magic) | {"method": method}, **keys), name)


@pytest.mark.parametrize("method", ["priority", "sum-to-ten"])
def test_a_letter_gives_its_magic_and_its_free_skills(method):
    built = talented("Seer", method=method)
    assert [each.value for each in asked(built, "free_skill_1").options] == ["arcana", "assensing", "astral-combat"]
    built = changed(changed(built, "choices", "free_skill_1", "assensing"), "choices", "free_skill_2", "arcana")
    assert (str(built.role), built.attributes["MAG"].value, built.skills["assensing"].skill.rating) == ("Seer", 4, 5)
    assert (spent(built), budget(built, "special").spent.value, budget(built, "skills").spent.value) == (0, 0, 0)
    assert findings(built) == findings(built, "consent") == []
    assert built.skills["spellcasting"].barred
    assert not asked(built, "tradition")


def test_the_options_say_what_the_letter_gives():
    options = {str(each.label): each for each in asked(talented("Seer"), "talent").options}
    assert str(options["Seer"].detail) == "Magic 4, 2 skills at 5"
    assert str(options["Enchanter"].detail) == "Magic 4, a skill group at 3"
    assert str(options["Pupil"].detail) == "Magic 2"
    moved = changed(talented("Seer"), "choices", "priorities.magic", "B")
    assert "Seer is not offered at priority B" in [str(each.message) for each in findings(moved)]


def test_one_group_of_two_is_picked_and_a_lone_one_is_given():
    built = changed(talented("Pupil", "B"), "choices", "free_skill_1", "group-conjuring")
    assert (built.skills["binding"].skill.rating, built.skills["spellcasting"].skill.rating) == (3, 0)
    assert (budget(built, "spells").size, budget(built, "groups").spent.value, spent(built)) == (2, 0, 0)
    alone = talented("Enchanter")
    assert (alone.skills["alchemy"].skill.rating, asked(alone, "free_skill_1")) == (3, None)


def test_a_free_group_that_is_not_picked_goes_to_the_best():
    built = talented("Pupil", "B", skills=[skill("group-sorcery", 3)])
    assert (budget(built, "groups").spent.value, spent(built)) == (0, 0)


def test_what_it_is_for_is_asked_beside_it():
    built = changed(talented("Pupil"), "choices", "talent_for", "Health")
    barred = {name: SR5.creation.why_barred(built, RULES.library.named(name)[0]) for name in ("Heal", "Manabolt")}
    assert (asked(built, "talent_for").default, "talent_for" in built.build.choices) == ("Health", False)
    assert (barred["Heal"], str(barred["Manabolt"])) == ("", "does not go with Pupil (Health)")
    assert asked(built, "tradition")


def test_another_talent_takes_its_place():
    built = picking(talented("Seer"), "Pupil")
    assert [item.entry.name for item in built.build.possessions.values()] == ["Pupil"]
    built = picking(built, "Adept")
    assert (built.build.possessions, built.build.choices["talent"], built.attributes["MAG"].value) == ({}, "adept", 4)
    assert "talent" not in changed(talented("Seer"), "possessions", "talent", None).build.choices


def test_the_karma_method_prices_it_once():
    built = talented("Seer", method="karma")
    assert (spent(built), built.attributes["MAG"].value, budget(built, "positive").spent.value) == (15, 1, 0)


def test_it_is_not_bought_as_a_quality():
    built = owner(RULES, stock("quality", "Seer"), choices=priorities(magic="C") | {"talent": "adept"})
    assert faults(built) == ["Seer: is a talent, which is picked under Priorities"]
    assert SR5.creation.why_barred(owner(RULES), RULES.library.named("Seer")[0])
    assert faults(picking(built, "Seer")) == []


def test_an_unticked_book_offers_none():
    built = SR5.sheet(owner(RULES).build, replace(RULES, library=replace(RULES.library, unticked={"TB": "Test Book"})))
    assert "Seer" not in [str(each.label) for each in asked(built, "talent").options]


def test_it_outlasts_its_book_and_goes_through_a_file():
    built = changed(talented("Pupil", "B"), "choices", "free_skill_1", "group-sorcery")
    loaded = read_character(write_character(LoadedCharacter(SR5, built.build, built.rules, "")))
    again = SR5.sheet(loaded.build, ruleset_of(SR5))
    assert (str(again.role), again.attributes["MAG"].value, again.skills["spellcasting"].skill.rating) == (
        "Pupil",
        4,
        3,
    )


def test_in_sra_it_is_a_quality():
    built = talented("Seer")
    converted = convert(LoadedCharacter(SR5, built.build, built.rules, "")).loaded.build
    assert (converted.choices.get("path"), converted.possessions["talent"].entry.talent) == (None, None)
    assert rules_with("sra", **FILES).library.named("Seer")[0].karma == (15,)


def imported(name, origin="Metatype", **fields):
    listed = [xml("quality", name=name, bp=15, qualitysource=origin, source="TB")]
    save = unfinished_save(**{"magician": True, "attributes": attributes(4), "qualities": listed} | fields)
    return sheet_of(read_chummer(save, lambda _: RULES.library, as_draft=True))


@pytest.mark.parametrize(("name", "priority", "group"), [("Pupil", "B", "Sorcery"), ("Enchanter", "C", "Enchanting")])
def test_a_saves_free_group_needs_no_consent(name, priority, group):
    built = imported(
        name,
        priorityspecial=priority,
        newskills=[xml("groups", xml("group", name=group, base=0, karma=0))],
        improvements=[improvement("SkillGroupBase", "", group, val=3, improvementsource="Heritage")],
    )
    assert (str(built.role), built.skills[f"group-{group.lower()}"].skill.rating, spent(built)) == (name, 3, 0)
    assert findings(built, "consent") == []


def test_a_save_by_the_karma_method_pays_once():
    assert spent(imported("Pupil", "Selected", buildmethod="Karma", attributes=attributes(1))) == 15
