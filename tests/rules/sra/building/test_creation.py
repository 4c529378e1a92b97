from random import Random

import pytest

from rules.files.character.reading import read_character
from tests.rules.helpers import SRA, TWO_SPECIALS, broken, own, sheet, spent, stock

APTITUDE = [stock("quality", "Aptitude", subject="Handguns")]


def handguns(rating, specializations=0):
    return [{"name": "Handguns", "rating": rating, "specializations": list("abcde"[:specializations])}]


@pytest.mark.rule("SRA-GEN-1", "SRA-GEN-3")
def test_worked_example():
    built = sheet({"CAR": 3, "AGI": 5, "CHC": 2, "AUG": 1}, handguns(3, 1))
    assert (spent(built), SRA.creation.pricing(built).karma_left, broken(built)) == (132, 518, [])


@pytest.mark.rule("SRA-GEN-1")
def test_the_budget_and_what_carries_into_play():
    assert broken(sheet(skills=handguns(3), house_rules={"creation-karma": 30})) == []
    assert broken(sheet(skills=handguns(3), house_rules={"creation-karma": 29})) == ["SRA-GEN-1"]
    pricing = SRA.creation.pricing(sheet(choices={"cash_karma": 3}))
    assert (pricing.nuyen_left, pricing.opening_nuyen, pricing.opening_karma) == (6000, 5000, 7)


@pytest.mark.rule("SRA-GEN-2")
@pytest.mark.parametrize(("metatype", "cost"), [("human", 0), ("elf", 40), ("dwarf", 50), ("ork", 50), ("troll", 90)])
def test_metatype_prices(metatype, cost):
    assert spent(sheet({}, metatype=metatype)) == cost


@pytest.mark.rule("SRA-GEN-3")
def test_knowledge_is_free_up_to_twice_mental_and_intuition():
    known = [{"name": name, "kind": "knowledge", "rating": 3} for name in ("Gangs", "Opera")]
    native = {"name": "English", "kind": "language", "native": True}
    assert spent(sheet(skills=[*known, native])) == 12 - 4
    assert spent(sheet(TWO_SPECIALS | {"MEN": 2}, known)) == 10 + 12 - 6
    two_natives = [native, native | {"name": "French"}]
    assert broken(sheet(skills=two_natives)) == ["SRA-GEN-3"]
    assert broken(sheet(skills=two_natives, possessions=[stock("quality", "Bilingual")])) == []


@pytest.mark.rule("SRA-GEN-4")
@pytest.mark.parametrize(("karma", "errors"), [((25, -25), 0), ((20, 6, -25), 1), ((25, -20, -6), 1), ((26, -26), 2)])
def test_each_sign_of_quality_has_its_own_cap(karma, errors):
    built = sheet(possessions=[own("quality", karma=amount) for amount in karma])
    assert (broken(built), spent(built)) == (["SRA-GEN-4"] * errors, sum(karma))


@pytest.mark.rule("SRA-GEN-4")
def test_contacts_spells_and_forms():
    assert spent(sheet(possessions=[own("contact", connection=4, loyalty=2)])) == 6 - 3
    assert spent(sheet(possessions=[own("spell"), own("spell"), own("complex-form")])) == 14


@pytest.mark.rule("SRA-GEN-4")
@pytest.mark.parametrize(
    ("path", "bought", "used", "karma", "legal"),
    [
        ("adept", 0, 2, 0, True),
        ("adept", 3, "2.25", 0, False),
        ("mystic adept", 2, 2, 10, True),
        ("mystic adept", 1, 2, 5, False),
        ("mystic adept", 3, 1, 15, False),
    ],
)
def test_power_points(path, bought, used, karma, legal):
    choices = {"path": path, "power_points": bought}
    built = sheet({"MAG": 2, "CHC": 1}, possessions=[own("power", power_points=used)], choices=choices)
    assert (spent(built), broken(built)) == (karma, [] if legal else ["SRA-GEN-4"])


@pytest.mark.rule("SRA-GEN-5")
@pytest.mark.parametrize(
    ("price", "karma", "left"), [(2000, 1, 0), (2001, 2, 1999), (400_000, 200, 0), (400_001, 201, 1999)]
)
def test_karma_pays_for_gear(price, karma, left):
    built = sheet(possessions=[own("gear", nuyen=price)])
    assert (spent(built), SRA.creation.pricing(built).nuyen_left) == (karma, left)
    assert broken(built) == ["SRA-GEN-5"] * (karma > 200)


@pytest.mark.rule("SRA-GEN-5")
def test_availability_and_attributes_at_their_maximum():
    assert broken(sheet(possessions=[own("gear", availability=12)])) == []
    assert broken(sheet(possessions=[stock("implant", "Muscle toner", rating=3)])) == ["SRA-GEN-5"]
    assert broken(sheet({"AGI": 6, "CHC": 7, "AUG": 6})) == []
    assert broken(sheet(TWO_SPECIALS | {"AGI": 6, "CAR": 6})) == ["SRA-GEN-5"]
    assert broken(sheet(TWO_SPECIALS | {"AGI": 6, "CAR": 6}, stage="play")) == []


@pytest.mark.rule("SRA-SKL-1")
def test_a_rating_of_four_needs_consent():
    assert broken(sheet(skills=handguns(3)), "consent") == []
    assert broken(sheet(skills=handguns(4)), "consent") == ["SRA-SKL-1"]
    assert broken(sheet(skills=handguns(5))) == []


@pytest.mark.rule("SRA-SKL-2", "SRA-TEST-9")
@pytest.mark.parametrize(("rating", "cap"), [(0, 0), (1, 1), (2, 1), (3, 2), (5, 3), (7, 4)])
def test_specialization_cap(rating, cap):
    assert "SRA-SKL-2" not in broken(sheet(skills=handguns(rating, cap)))
    assert "SRA-SKL-2" in broken(sheet(skills=handguns(rating, cap + 1)))


@pytest.mark.rule("SRA-TEST-9")
def test_aptitude():
    assert broken(sheet(skills=handguns(6))) == ["SRA-TEST-9"]
    assert broken(sheet(skills={"Archery": 6}, possessions=APTITUDE)) == ["SRA-TEST-9"]
    built = sheet(skills=handguns(6), possessions=APTITUDE)
    assert (broken(built), spent(built)) == ([], 105 + 14)
    assert broken(sheet(skills=handguns(7), possessions=APTITUDE)) == ["SRA-TEST-9"]
    assert broken(sheet(skills=handguns(7), possessions=APTITUDE, stage="play")) == []
    assert broken(sheet(skills=handguns(8), possessions=APTITUDE, stage="play")) == ["SRA-TEST-9"]


def test_six_archetypes_are_legal_and_waste_nothing():
    assert len(SRA.content.archetypes) == 6
    for file in SRA.content.archetypes.values():
        loaded = read_character(file)
        built = SRA.sheet(loaded.build, loaded.rules)
        assert SRA.creation.findings(built, SRA.creation.pricing(built)) == []


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_purchases_changes_nothing(seed):
    entries = [entry for entry in SRA.content.library.entries.values() if not (entry.subject or entry.kit)]
    Random(seed).shuffle(entries)

    def numbers(ordered):
        built = sheet(possessions=[stock(entry.kind, entry.name) for entry in ordered])
        figures = {key: figure.total.amount for key, figure in built.figures.items()}
        return spent(built), figures, [line.value for line in built.attributes.values()], sorted(broken(built))

    assert numbers(entries) == numbers(sorted(entries, key=lambda entry: entry.id))
