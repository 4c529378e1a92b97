import pytest

from tests.rules.helpers import SR5, SRA, implant, prepared, sheet, stock

SOAK = "test:resist-damage"


@pytest.mark.parametrize("system", ["sr5", "sra"])
@pytest.mark.parametrize(("metal", "dice"), [("plastic", 2), ("aluminum", 4), ("titanium", 6)])
def test_bone_lacing_gives_both_its_dice_and_its_armour(system, metal, dice):
    laced = sheet(possessions=[implant(f"Bone lacing ({metal})")], system=system)
    assert prepared(laced, SOAK).dice - prepared(sheet(system=system), SOAK).dice == dice


@pytest.mark.parametrize("system", [SR5, SRA], ids=["sr5", "sra"])
def test_no_stock_entry_beats_itself_in_the_pool(system):
    entries = [
        entry for entry in system.content.library.entries.values() if any(effect.group for effect in entry.effects)
    ]
    protective = [entry for entry in entries if any(effect.target in (SOAK, "armour") for effect in entry.effects)]
    assert len(protective) > 10
    for entry in protective:
        built = sheet(possessions=[stock(entry.kind, entry.name, rating=entry.max_rating)], system=system.key)
        assert not [term for term in prepared(built, SOAK).pool.terms if term.ignored], entry.name
