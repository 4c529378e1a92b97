from decimal import Decimal

import pytest

from tests.rules.helpers import TWO_SPECIALS, bonus, broken, findings, own, sheet, spent, stock, terms

BOUNDS = {
    "human": "1/6/8 1/6/8 1/6/8 1/6/8 1/6/8 1/6/8",
    "elf": "1/6/8 2/7/10 1/6/8 1/6/8 1/6/8 3/8/11",
    "dwarf": "3/8/11 1/6/8 1/5/7 2/7/10 1/6/8 1/6/8",
    "ork": "4/9/12 1/6/8 1/6/8 1/6/8 1/6/8 1/5/7",
    "troll": "5/10/14 1/5/7 1/6/8 1/6/8 1/6/8 1/4/6",
}


@pytest.mark.rule("SRA-ATT-1")
@pytest.mark.parametrize("metatype", BOUNDS)
def test_bounds_and_starting_values(metatype):
    lines = [line for line in sheet(metatype=metatype).attributes.values() if not line.special]
    assert " ".join(f"{a.minimum}/{a.maximum}/{a.augmented_maximum}" for a in lines) == BOUNDS[metatype]
    assert all(line.natural == line.minimum for line in lines)


@pytest.mark.rule("SRA-ATT-1")
@pytest.mark.parametrize(("charisma", "errors"), [(2, ["SRA-ATT-1"]), (3, []), (8, []), (9, ["SRA-ATT-1"])])
def test_a_value_out_of_bounds_is_kept_and_found(charisma, errors):
    built = sheet(TWO_SPECIALS | {"CHA": charisma}, metatype="elf")
    assert (built.attributes["CHA"].value, broken(built)) == (charisma, errors)


@pytest.mark.rule("SRA-ATT-1")
def test_bonuses_stop_at_the_augmented_maximum_and_the_cap_is_a_term():
    built = sheet({"AGI": 6}, possessions=[bonus("attribute:AGI", 2, "Toner"), bonus("attribute:AGI", 2, "Spell")])
    assert terms(built.attributes["AGI"].total) == [
        ("Agility", 6),
        ("Toner", 2),
        ("Spell", 2),
        ("Augmented maximum of 8", -2),
    ]


@pytest.mark.rule("SRA-ATT-1")
def test_a_raised_maximum_raises_the_augmented_one():
    line = sheet(possessions=[bonus("maximum:AGI", 1)]).attributes["AGI"]
    assert (line.maximum, line.augmented_maximum) == (7, 10)


@pytest.mark.rule("SRA-ATT-2", "SRA-ATT-3")
@pytest.mark.parametrize(
    ("metatype", "specials", "favoured", "rules", "legal"),
    [
        ("elf", {}, "", "", False),
        ("elf", {"CHC": 3}, "", "", False),
        ("elf", {"CHC": 6, "AUG": 6}, "", "", True),
        ("elf", {"CHC": 7, "AUG": 1}, "CHC", "", False),
        ("elf", {"CHC": 1, "AUG": 1, "MAG": 1}, "", "", False),
        ("elf", {"CHC": 1, "AUG": 1, "MAG": 1}, "", "three-special-attributes", True),
        ("elf", {"CHC": 7, "AUG": 1}, "", "human-specials-both-seven", False),
        ("human", {"CHC": 1, "AUG": 1}, "", "", False),
        ("human", {"CHC": 6, "AUG": 7}, "", "", True),
        ("human", {"CHC": 6, "AUG": 7}, "CHC", "", False),
        ("human", {"CHC": 7, "AUG": 7}, "", "", False),
        ("human", {"CHC": 7, "AUG": 7}, "", "human-specials-both-seven", True),
        ("human", {"CHC": 7, "AUG": 7, "MAG": 6}, "", "human-specials-both-seven three-special-attributes", True),
        ("human", {"CHC": 7, "AUG": 7, "MAG": 7}, "", "human-specials-both-seven three-special-attributes", False),
    ],
)
def test_which_special_attributes_are_legal(metatype, specials, favoured, rules, legal):
    house_rules = dict.fromkeys(rules.split(), True)
    built = sheet(specials, metatype=metatype, choices={"favoured_special": favoured}, house_rules=house_rules)
    assert ("SRA-ATT-2" not in broken(built)) == legal


@pytest.mark.rule("SRA-ATT-3")
def test_the_third_special_attribute_is_bought_from_zero():
    assert spent(sheet({"CHC": 1, "AUG": 1}, metatype="elf")) == 40
    assert spent(sheet({"CHC": 2, "AUG": 2, "MAG": 2}, metatype="elf")) == 40 + 10 + 10 + 15


@pytest.mark.rule("SRA-PATH-1", "SRA-PATH-2")
def test_magic_needs_a_path_and_the_path_decides_what_can_be_learned():
    magic, spell = {"MAG": 3, "CHC": 1}, [stock("spell", "Heal")]
    assert broken(sheet(magic)) == ["SRA-PATH-1"]
    assert broken(sheet(magic, {"Sorcery": 2}, spell, choices={"path": "Magician"})) == []
    assert broken(sheet(magic, {"Sorcery": 2}, spell, choices={"path": "adept"})) == ["SRA-PATH-2"] * 2
    assert broken(sheet(skills={"Sorcery": 2, "Arcana": 2})) == ["SRA-PATH-2"]


@pytest.mark.rule("SRA-DRV-3")
def test_implants_use_capacity_in_exact_decimals():
    ten = [own("implant", essence="0,1")] * 10
    assert broken(sheet(possessions=ten)) == []
    assert sheet(possessions=ten[:3]).figures["capacity"].total.amount == Decimal("0.7")
    (finding,) = findings(sheet(possessions=[*ten, ten[0]]))
    assert str(finding.message) == "Implants use 1.1 capacity, and Augmentation gives 1"
    assert "SRA-DRV-3" in broken(sheet({"CHC": 2, "MAG": 1}, possessions=[own("implant")]))
