"""What the sheet works out for itself is not taken from the save as well."""

import pytest

from tests.rules.files.chummer.saves import (
    PISTOLS,
    check_playable,
    improvement,
    named,
    not_computed,
    notes,
    read,
    sheet_of,
    xml,
)
from tests.rules.files.chummer.test_figures import changed


def pool(loaded, skill):
    return loaded.system.rolling.prepare(sheet_of(loaded), f"skill:{skill}", {}).pool.value


def adept(focus, bought):
    """With Improved Reflexes at one level more than was bought, as Chummer stores it."""
    return read(
        {"REA": 4 + bought},
        adept=True,
        gears=[xml("gear", guid="f", name=focus, category="Foci", rating=4 if bought else 6, bonded=True)],
        powers=[
            xml(
                "power",
                guid="p",
                name="Improved Reflexes",
                rating=bought,
                levels=True,
                pointsperlevel=1,
                extrapointcost="0.5",
            )
        ],
        improvements=[
            improvement("AdeptPowerFreePoints", "f", "Improved Reflexes", rating=4 if bought else 6),
            improvement("Attribute", "p", "REA", aug=bought + 1, unique="precedence0"),
            improvement("InitiativeDice", "p", val=bought + 1, unique="precedence0"),
        ],
    )


@pytest.mark.rule("SR5-MAG-7")
@pytest.mark.parametrize("focus", ["Qi Focus", "Qi Focus, Individualized, Partial"])
@pytest.mark.parametrize("bought", [0, 1])
def test_a_qi_focus_lends_its_level_once(focus, bought):
    loaded = adept(focus, bought)
    (held,) = loaded.build.owned("focus")
    assert sheet_of(loaded).bonuses.total("initiative_dice") == bought + 1
    assert sheet_of(changed(loaded, held.entry.name, active=False)).bonuses.total("initiative_dice") == bought
    assert (loaded.report.remainders, not_computed(loaded), notes(loaded)) == ((), [], "")
    check_playable(loaded)


def test_a_qi_focus_for_a_power_that_is_taken_for_a_skill():
    name = "Improved Ability (skill)"
    loaded = read(
        adept=True,
        newskills=[xml("skills", xml("skill", suid=PISTOLS, base=6))],
        gears=[xml("gear", guid="f", name="Qi Focus", category="Foci", rating=2, bonded=True)],
        powers=[xml("power", name=name, extra="Pistols", rating=0, levels=True, pointsperlevel="0.5")],
        improvements=[
            improvement("AdeptPowerFreePoints", "f", name, unique="Pistols", rating=2),
            improvement("AdeptPowerFreeLevels", "m", name, unique="Pistols", rating=1),
        ],
    )
    assert pool(loaded, "pistols") == 3 + 6 + 2


def test_a_mentors_free_level_counts_once():
    loaded = read(
        adept=True,
        mentorspirits=[xml("mentorspirit", guid="m", name="Mountain")],
        powers=[xml("power", name="Mystic Armor", rating=1, levels=True, pointsperlevel="0.5")],
        improvements=[improvement("AdeptPowerFreeLevels", "m", "Mystic Armor", rating=1)],
    )
    assert (sheet_of(loaded).figures["armour"].total.value, named(loaded, "Mountain")[1].entry.book) == (2, "SR5")


@pytest.mark.rule("SR5-WARE-4")
def test_skillsofts_and_hardwires_give_their_rating():
    hardwires = xml("cyberware", name="Active Hardwires", rating=5, extra="Blades", bonus=[xml("hardwires", "Rating")])
    loaded = read(
        cyberwares=[
            *(xml("cyberware", guid=name, name=name, rating=4) for name in ("Skilljack", "Skillwires")),
            hardwires,
        ],
        gears=[xml("gear", guid="a", name="Activesoft", category="Skillsofts", rating=4, extra="Pistols")],
        improvements=[
            improvement("SkillsoftAccess", "Skilljack", val=4),
            improvement("Skillwire", "Skillwires", val=4),
            improvement("Activesoft", "a", "Pistols", val=4),
        ],
    )
    assert (pool(loaded, "pistols"), pool(loaded, "blades"), not_computed(loaded)) == (3 + 4, 3 + 5, [])
    assert not loaded.build.skills
    check_playable(loaded)


def test_another_books_skin_replaces_a_trolls_own():
    loaded = read(
        metatype="Troll",
        cyberwares=[xml("cyberware", guid="w", name="Smartskin", rating=2, ess=0)],
        improvements=[
            improvement("Armor", "Troll", val=1, unique="group0", improvementsource="Metatype"),
            improvement("Armor", "w", val=2, unique="group0"),
        ],
    )
    assert sheet_of(loaded).figures["armour"].total.value == 2


@pytest.mark.parametrize("name", ["Uncouth", "Boorish"])
def test_doubled_prices_are_doubled_once(name):
    sorts = ("SkillCategoryKarmaCostMultiplier", "SkillGroupCategoryKarmaCostMultiplier")
    loaded = read(
        qualities=[xml("quality", guid="q", name=name)],
        improvements=[improvement(sort, "q", "Social Active", val=200) for sort in sorts],
    )
    assert ([bonus.value for bonus in sheet_of(loaded).bonuses.on(["rank_cost:social"])], not_computed(loaded)) == (
        [1],
        [],
    )
    check_playable(loaded)
