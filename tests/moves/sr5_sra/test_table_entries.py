"""A table's own entries reach the moves as the stock ones do."""

from tests.characters.helpers import add, edit, own_entries
from tests.moves.people import mage, person
from tests.rules.helpers import talent

AIR = "spirit.spirit-of-air"


def new_entry(table, changes, **form):
    edit(table.gm, table.row, "entry", changes, **form)
    return list(own_entries(table.row))[-1]


def sorts_offered(table, summoner):
    return table.player.read("roll_options", summoner, move="summon:spirit")


def test_a_tables_spirit_is_summoned(sr5):
    summoner = mage(sr5)
    assert "Spirit of Rust" not in sorts_offered(sr5, summoner)
    rust = new_entry(sr5, {"name": "Spirit of Rust"}, kind="spirit")
    assert "Spirit of Rust" in sorts_offered(sr5, summoner)
    sr5.script += [2] * 3
    summoner.start("summon:spirit", 2, force=3, sort=rust)
    assert [(str(spirit.label), spirit.quantity) for spirit in summoner.owned("spirit")] == [("Spirit of Rust 3", 2)]


def test_a_card_outlives_the_spirit_that_it_summoned(sr5):
    summoner, rust = mage(sr5), new_entry(sr5, {"name": "Spirit of Rust"}, kind="spirit")
    sr5.script += [2] * 3
    card = summoner.start("summon:spirit", 2, force=3, sort=rust)
    sr5.gm.do("remove_entry", sr5.row, entry=rust)
    assert not own_entries(sr5.row)
    card.correct("services", 4)
    assert [(spirit.entry.name, spirit.quantity) for spirit in summoner.owned("spirit")] == [("Spirit of Rust", 4)]


def test_a_replaced_spirit_is_no_longer_summoned(sr5):
    summoner = mage(sr5)
    new_entry(sr5, {"name": "Spirit of Smog", "replace": "on"}, entry=AIR)
    assert "Spirit of Air" not in sorts_offered(sr5, summoner)
    assert summoner.refused("summon:spirit", force=3, sort=AIR)


def test_a_tables_spell_is_improvised(sra):
    caster, target = mage(sra), person(sra)
    lullaby = new_entry(sra, {"name": "Lullaby"}, entry="spell.stunbolt")
    card = caster.start("improvise:spell", entry=lullaby).answer("cast", 3, force=2, target=target)
    card.answer("resist", 0, target)
    assert target.boxes == (0, 3)


def test_editing_a_tables_power_does_not_change_a_sheet_through_its_focus(sr5):
    adept = person(sr5, choices=talent("adept", "B"), MAG=6)
    add(sr5.gm, adept, "focus.qi-focus", subject="Mystic Armor", rating=4, bonded="on", active="on", gift="on")
    assert adept.sheet.figures["armour"].total.value == 2
    new_entry(sr5, {"effect_value": 3}, entry="power.mystic-armor")
    assert adept.sheet.figures["armour"].total.value == 2
