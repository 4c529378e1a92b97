"""What must survive, and what must not, when a book's entry is put in SRA's terms."""

from rules.engine.character.fitting import fits, holds_of
from rules.engine.content.definitions import Metatype
from rules.engine.content.entries import Effect, Entry
from rules.sra.content.from_sr5 import borrowed, borrowed_effects
from rules.sra.content.metatypes import borrowed_metatype
from tests.rules.helpers import SRA


def gun(name):
    return SRA.content.library.named(name)[0]


def test_a_repeated_effect_counts_again_but_two_that_merge_count_once():
    written = [("essence_hundredths", -100)] * 2 + [("maximum:BOD", -1), ("maximum:STR", -1)]
    effects = borrowed_effects(Effect(target=target, value=value) for target, value in written)
    assert sorted(effect.target for effect in effects) == ["essence_hundredths", "essence_hundredths", "maximum:CAR"]


def test_a_part_that_is_not_for_pistols_still_fits_the_guns_that_share_their_skill():
    grip = borrowed(Entry(kind="accessory", name="Grip", fits=["weapon"], fits_if=["!skill=pistols", "!skill=archery"]))
    assert [fits(grip, gun(name)) for name in ("Uzi IV", "AK-97", "Bow")] == [True, True, False]


def test_a_test_of_a_skill_that_was_split_holds_for_both_halves():
    aimed = Effect(target="weapon:dice", value=1, for_weapons="skill=automatics")
    part = borrowed(
        Entry(kind="accessory", name="Grip", fits=["weapon"], fits_if=["skill=automatics"], effects=[aimed])
    )
    guns = [gun(name) for name in ("Uzi IV", "AK-97", "Bow")]
    assert [fits(part, each) for each in guns] == [True, True, False]
    assert [holds_of(part.effects[0].for_weapons, each) for each in guns] == [True, True, False]


def test_no_metatype_pays_more_for_a_lifestyle():
    effects = [Effect(target="lifestyle_percent", value=100), Effect(target="armour", value=8)]
    serpent = borrowed_metatype(Metatype(key="serpent", name="Serpent", bounds={}, effects=effects), None)
    assert [effect.target for effect in serpent.effects] == ["armour"]
