"""Stock weapons' ranges, and what comes built in, against Chummer's data."""

import pytest

from rules.engine.base.parsing import fold
from rules.engine.character.nesting import comes_only_built_in
from rules.sr5.sheet.gear_rules import SR5
from rules.sr5_sra.moves.strikes import range_options
from rules.systems import SYSTEMS
from tests.conformance.chummer_data import records
from tests.conformance.readers.shelves import SHELVES, pairs
from tests.rules.helpers import changed, sr5_sheet, stock

ENTRIES = SYSTEMS["sr5"].content.library.entries
pytestmark = pytest.mark.conformance
STRENGTH = 4


def named(section):
    return {record.findtext("name"): record for record in reversed(records(section))}


def matched():
    return [pair for shelf in SHELVES for pair in pairs(shelf) if pair.entry]


def attacks():
    """Each of our entries that has an attack, with Chummer's record of that attack."""
    weapons = named("weapons/weapons")
    for pair in matched():
        added = weapons.get(pair.text("addweapon"))
        if pair.entry.skill:
            yield pair.entry, pair.record if added is None else added
        for record in (*(weapons[each.text] for each in pair.record.findall("underbarrels/underbarrel")), added):
            if record is not None and (not pair.entry.skill or record is not added) and pair.entry.kind != "ammunition":
                parts = [part for part in pair.entry.includes if fold(part.name) == fold(record.findtext("name"))]
                assert parts, f"{pair.entry.name} lacks {record.findtext('name')}"
                yield ENTRIES[parts[0].id], record


def their_bands(name):
    record = named("ranges/ranges")[name]
    written = (record.findtext(band).replace("{STR}", str(STRENGTH)) for band in ("short", "medium", "long", "extreme"))
    ends = [int(first) * int(times or 1) for first, _, times in (text.partition("*") for text in written)]
    starts = (int(record.findtext("min")), *(end + 1 for end in ends[:-1]))
    return [f"{start}–{end:,} m" for start, end in zip(starts, ends, strict=True)]


def our_bands(entry, *load):
    gun = stock(entry.kind, entry.name, key="gun", rating=min(STRENGTH, entry.max_rating))
    rounds = [stock("ammunition", name, key="load") for name in load]
    sheet = changed(sr5_sheet({"STR": STRENGTH}, (), [gun, *rounds]), "state", "load:gun", "load" if load else None)
    return [str(option.detail) for option in range_options(SR5, sheet, "gun")]


@pytest.mark.rule("SR5-CBT-14")
def test_every_ranged_weapon_has_chummers_bands():
    checked = set()
    for entry, record in attacks():
        if record.findtext("type") == "Ranged":
            assert our_bands(entry) == their_bands(record.findtext("range") or record.findtext("category")), entry.name
            if other := record.findtext("alternaterange"):
                assert our_bands(entry, "Flechette rounds") == their_bands(other), entry.name
            checked.add(entry.id)
    # Chummer gives the implanted grapple gun no attack.
    assert checked | {"implant.grapple-gun"} == {entry.id for entry in ENTRIES.values() if "range" in entry.stats}


def test_a_weapon_that_chummer_hides_is_not_sold_alone():
    hidden = {entry.id for entry, record in attacks() if record.find("hide") is not None and not entry.nuyen}
    unsold = {entry.id for entry in ENTRIES.values() if entry.skill and comes_only_built_in(entry, ENTRIES)}
    assert hidden == unsold
    assert "weapon.ares-alpha-grenade-launcher" in unsold
