"""SRA's house rules: the source's options, the other side of our readings, and every default figure."""

from rules.engine.base.status import Status
from rules.engine.base.text import msg
from rules.engine.content.house_rules import SettingGroup
from rules.sr5_sra.settings.house_rules import PRICE, drone_mods, shared

OPTIONS = SettingGroup(msg("Optional rules"), Status.PRINTED)
READINGS = SettingGroup(msg("Where the source is unclear"), Status.READING)
CREATION = SettingGroup(msg("Creation"), Status.DEFAULT)
PRICES = SettingGroup(msg("Prices in karma"), Status.DEFAULT)
PLAY = SettingGroup(msg("Tests and damage"), Status.DEFAULT)
_METATYPE_PRICE = msg("Paid once, at creation.")

# fmt: off
_DECLARED = (
    OPTIONS.switch("three-special-attributes", "SRA-ATT-3", msg("Three special attributes"),
            off=msg("A runner has two of Augmentation, Edge and Magic; the third stays at 0."),
            on=msg("The third can be bought too, from 0 up to 6.")),
    OPTIONS.switch("augmentation-hinders-magic", "SRA-ATT-4", msg("Augmentation hinders magic"),
            off=msg("Implants do not affect Magic tests."),
            on=msg("Every Magic test loses as many dice as the Augmentation score.")),
    OPTIONS.switch("uncanny-valley", "SRA-ATT-6", msg("Uncanny valley"),
            off=msg("Very high special attributes do not affect social tests."),
            on=msg("Social tests lose a die for each special-attribute point above 6, or above 7 for a human.")),
    READINGS.switch("untrained-first-one-counts", "SRA-TEST-3", msg("An untrained roll keeps its first 1"),
            off=msg("Untrained, only 1s hit and the first of them is discarded."),
            on=msg("Untrained, every 1 hits.")),
    READINGS.switch("fumble-needs-no-hits", "SRA-TEST-7", msg("A fumble needs a roll with no hits"),
            off=msg("A mishap on any failed test is a fumble."),
            on=msg("A mishap on a failed test that scored a hit is only a complication.")),
    READINGS.switch("human-specials-both-seven", "SRA-ATT-2", msg("Both of a human's specials reach 7"),
            off=msg("One of a human's two special attributes runs from 2 to 7, the other from 1 to 6."),
            on=msg("Both can reach 7. One still starts at 2.")),
    READINGS.number("surpass-cap", "SRA-SPD-6", 4, (2, 5), msg("Highest rating with Surpass"),
            msg("Surpass adds 2 to a skill, up to this.")),

    CREATION.number("creation-karma", "SRA-GEN-1", 650, (0, 10_000), msg("Starting karma"),
            msg("The budget that buys everything.")),
    shared(CREATION, "karma-carry-over", "SRA-GEN-1"),
    shared(CREATION, "nuyen-carry-over", "SRA-GEN-1"),
    CREATION.number("free-knowledge-factor", "SRA-GEN-3", 2, (0, 20), msg("Free knowledge"),
            msg("Times Mental + Intuition, in karma for knowledge and languages.")),
    shared(CREATION, "native-languages", "SRA-GEN-3"),
    CREATION.number("positive-quality-cap", "SRA-GEN-4", 25, PRICE, msg("Positive qualities"),
            msg("The most karma that they may cost.")),
    CREATION.number("negative-quality-cap", "SRA-GEN-4", 25, PRICE, msg("Negative qualities"),
            msg("The most karma that they may give.")),
    CREATION.number("free-contact-factor", "SRA-GEN-4", 3, (0, 20), msg("Free contacts"),
            msg("Times Charisma, in karma for contacts.")),
    shared(CREATION, "nuyen-per-karma", "SRA-GEN-5"),
    CREATION.number("karma-to-nuyen-cap", "SRA-GEN-5", 200, (0, 10_000), msg("Karma turned into nuyen"),
            msg("The most that a new runner may convert.")),
    CREATION.number("availability-cap", "SRA-GEN-5", 12, (0, 100), msg("Highest availability"),
            msg("For anything bought at creation.")),
    shared(CREATION, "attributes-at-maximum", "SRA-GEN-5"),
    CREATION.number("aptitude-creation-cap", "SRA-TEST-9", 6, (5, 12), msg("Highest rating with Aptitude"),
            msg("At creation.")),

    PRICES.number("human-cost", "SRA-GEN-2", 0, PRICE, msg("Human"), _METATYPE_PRICE),
    PRICES.number("elf-cost", "SRA-GEN-2", 40, PRICE, msg("Elf"), _METATYPE_PRICE),
    PRICES.number("dwarf-cost", "SRA-GEN-2", 50, PRICE, msg("Dwarf"), _METATYPE_PRICE),
    PRICES.number("ork-cost", "SRA-GEN-2", 50, PRICE, msg("Ork"), _METATYPE_PRICE),
    PRICES.number("troll-cost", "SRA-GEN-2", 90, PRICE, msg("Troll"), _METATYPE_PRICE),
    shared(PRICES, "attribute-cost", "SRA-GEN-3"),
    shared(PRICES, "skill-cost", "SRA-GEN-3", 5),
    shared(PRICES, "knowledge-cost", "SRA-GEN-3"),
    shared(PRICES, "specialization-cost", "SRA-GEN-3"),
    PRICES.number("aptitude-cost", "SRA-TEST-9", 14, PRICE, msg("Aptitude"),
            msg("The quality that lets one skill pass 5.")),
    shared(PRICES, "spell-cost", "SRA-GEN-4"),
    shared(PRICES, "complex-form-cost", "SRA-GEN-4"),
    shared(PRICES, "power-point-cost", "SRA-GEN-4"),
    PRICES.number("grade-cost", "SRA-ATT-5", 10, PRICE, msg("Gene therapy, investment or initiation"),
            msg("For each special-attribute point past the usual maximum, before adding its grade.")),
    PRICES.number("grade-step-cost", "SRA-ATT-5", 3, (0, 50), msg("Grade of a therapy, investment or initiation"),
            msg("Times the new grade.")),

    PLAY.number("attribute-hit-number", "SRA-TEST-4", 3, (1, 5), msg("Hit number of a bare attribute roll"),
            msg("A die at or under it is a hit.")),
    PLAY.number("derived-hit-number", "SRA-DRV-2", 3, (1, 5), msg("Hit number of composure and the like"),
            msg("Also for judging intentions, memory and lifting.")),
    PLAY.number("resistance-hit-number", "SRA-CBT-1", 2, (1, 5), msg("Hit number when resisting damage"),
            msg("A die at or under it is a hit.")),
    PLAY.number("aptitude-cap", "SRA-TEST-9", 7, (5, 12), msg("Highest rating with Aptitude, in play"),
            msg("After creation.")),
    PLAY.number("physical-boxes", "SRA-DRV-1", 8, (1, 30), msg("Physical boxes"), msg("Before adding Build.")),
    PLAY.number("stun-boxes", "SRA-DRV-1", 8, (1, 30), msg("Stun boxes"), msg("Before adding half of Mental.")),
    drone_mods(PLAY, "SRA-VEH-1"),
    shared(PLAY, "wound-step", "SRA-DRV-1"),
    shared(PLAY, "stun-overflow-ratio", "SRA-DRV-1"),
    PLAY.number("initiative-dice", "SRA-DRV-2", 1, (1, 5), msg("Initiative dice"), msg("Before any bonus.")),
)
# fmt: on

SETTINGS = {setting.key: setting for setting in _DECLARED}
