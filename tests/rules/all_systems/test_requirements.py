import pytest

from rules.all_systems.requirements import Candidate
from rules.engine.content.details.requirements import read_requires, renamed, written
from rules.sr5.sheet.gear_rules import SR5
from tests.rules.helpers import implant, skill, sr5_sheet, stock, talent


def why_not(sheet, *texts):
    return str(Candidate(SR5, sheet).why_not(read_requires(texts)))


@pytest.mark.parametrize(
    "text",
    [
        "metatype:elf|magic",
        "!(weapon.katana|talent:adept)",
        "skill:arcana=Spell Design>=5&(level:prime|!essence:>=5.0001)|grade:>=2",
        'name:"Allergy (Mild|Bad)"',
    ],
)
def test_a_requirement_is_written_as_it_was_read(text):
    assert written(read_requires((text,))) == (text,)


@pytest.mark.parametrize("text", ["a|", "(a", "a)", "wish:x", "a>=many", '"a', "!" * 500 + "a", "()"])
def test_what_cannot_be_read_is_quoted_and_never_met(text):
    assert why_not(sr5_sheet(), text) == f"needs {text}"


def test_leaves_are_renamed_at_any_depth():
    names = {"table.a": "table.b", "metatype:x": "metatype:y"}
    assert renamed(("!(table.a|metatype:x)", "magic"), names) == ("!(table.b|metatype:y)", "magic")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("metatype:human&weapon.katana&!magic", ""),
        ("metatype:human&magic&metatype:elf", "needs Magic"),
        ("metatype:elf|magic", "needs one of Elf, Magic"),
        ("metatype:elf|metatype:human&!magic", ""),
        ("metatype:elf|magic&skill:blades>=6", "needs one of Elf, Magic with Blades 6"),
        ("!(metatype:elf|weapon.katana)", "does not go with Katana"),
        ("!(metatype:elf&weapon.katana)", ""),
        ("table.gone", "needs table.gone"),
        ("quality.0e741331-d776", "needs something from another book"),
        ("name:KATANA", ""),
        ("metatypes:metahuman&level:standard", ""),
        ("metatypes:shapeshifter", "needs a shapeshifter metatype"),
        ("skill:blades=Swords>=4", ""),
        ("skill:blades=sword>=4", ""),
        ("!essence:>=5.0001", "needs Essence 5 or less"),
        ("skill:blades=Axes>=4", "needs Blades 4 (Axes)"),
        ("knowledge:zoology>=2", ""),
        ("knowledge:Zoology>=3", "needs Zoology 3"),
        ("attribute:AGI>=5&implant.muscle-toner>=2", ""),
        ("natural:AGI>=5", "needs unaugmented Agility 5"),
        ("essence:>=6", "needs Essence 6"),
        ("!essence:>=5", "needs Essence below 5"),
        ("ware:alpha,beta>=0.3", ""),
        ("ware:standard>=0.0001", "needs an implant"),
        ("grade:>=1", "needs grade 1"),
        ("a|b|c|d|e|f|g", "needs one of a, b, c, d, e, 2 others"),
    ],
)
def test_a_mundane_human_with_a_katana(text, cause):
    skills = [skill("Blades", 4, "Swords"), skill("Academic knowledge (Zoology)", 2)]
    owned = [stock("weapon", "Katana"), implant("Muscle toner", 2, grade="alpha")]
    assert why_not(sr5_sheet({"AGI": 3}, skills, owned), text) == cause


def test_a_sorcerer_with_two_combat_spells():
    spells = [stock("spell", "Fireball"), stock("spell", "Manabolt")]
    sheet = sr5_sheet(possessions=spells, choices=talent("sorcerer", "B"))
    assert why_not(sheet, "talent:aspected", "spells:Combat>=2", "spells:Elemental>=1") == ""
    assert why_not(sheet, "spells:Elemental>=2") == "needs 2 Elemental spells"
    assert why_not(sheet, "talent:magician") == "needs the magician talent"
