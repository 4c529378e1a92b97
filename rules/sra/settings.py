"""SRA's house rules: the source's options, the other side of our readings, and every default figure."""

from rules.core.house_rules import Setting, Status
from rules.core.text import Label, msg

OPTIONS = msg("Optional rules")
READINGS = msg("Where the source is unclear")
CREATION = msg("Creation")
PRICES = msg("Prices in karma")
PLAY = msg("Tests and damage")


def _switch(key: str, rule: str, status: Status, label: Label, *, off: Label, on: Label) -> Setting:
    group = OPTIONS if status is Status.PRINTED else READINGS
    return Setting(
        key=key, rules=(rule,), status=status, group=group, label=label, type="switch", default=False, off=off, on=on
    )


def _number(
    key: str, rule: str, group: Label, default: int, bounds: tuple[int, int], label: Label, meaning: Label
) -> Setting:
    return Setting(
        key=key,
        rules=(rule,),
        status=Status.READING if group is READINGS else Status.DEFAULT,
        group=group,
        label=label,
        type="number",
        default=default,
        minimum=bounds[0],
        maximum=bounds[1],
        help=meaning,
    )


_METATYPE_PRICE = msg("Paid once, at creation.")
_PRICE = (0, 1000)

# fmt: off
_DECLARED = (
    _switch("three-special-attributes", "SRA-ATT-3", Status.PRINTED, msg("Three special attributes"),
            off=msg("A runner has two of Augmentation, Edge and Magic; the third stays at 0."),
            on=msg("The third can be bought too, from 0 up to 6.")),
    _switch("augmentation-hinders-magic", "SRA-ATT-4", Status.PRINTED, msg("Augmentation hinders magic"),
            off=msg("Implants do not affect Magic tests."),
            on=msg("Every Magic test loses as many dice as the Augmentation score.")),
    _switch("uncanny-valley", "SRA-ATT-6", Status.PRINTED, msg("Uncanny valley"),
            off=msg("Very high special attributes do not affect social tests."),
            on=msg("Social tests lose a die for each special-attribute point above 6, or above 7 for a human.")),
    _switch("untrained-first-one-counts", "SRA-TEST-3", Status.READING, msg("An untrained roll keeps its first 1"),
            off=msg("Untrained, only 1s hit and the first of them is discarded."),
            on=msg("Untrained, every 1 hits.")),
    _switch("fumble-needs-no-hits", "SRA-TEST-7", Status.READING, msg("A fumble needs a roll with no hits"),
            off=msg("A mishap on any failed test is a fumble."),
            on=msg("A mishap on a failed test that scored a hit is only a complication.")),
    _switch("human-specials-both-seven", "SRA-ATT-2", Status.READING, msg("Both of a human's specials reach 7"),
            off=msg("One of a human's two special attributes runs from 2 to 7, the other from 1 to 6."),
            on=msg("Both can reach 7. One still starts at 2.")),
    _number("surpass-cap", "SRA-SPD-6", READINGS, 4, (2, 5), msg("Highest rating with Surpass"),
            msg("Surpass adds 2 to a skill, up to this.")),

    _number("creation-karma", "SRA-GEN-1", CREATION, 650, (0, 10_000), msg("Starting karma"),
            msg("The budget that buys everything.")),
    _number("karma-carry-over", "SRA-GEN-1", CREATION, 7, (0, 10_000), msg("Karma carried into play"),
            msg("Unspent karma above this is lost.")),
    _number("nuyen-carry-over", "SRA-GEN-1", CREATION, 5_000, (0, 10_000_000), msg("Nuyen carried into play"),
            msg("Unspent nuyen above this is lost.")),
    _number("free-knowledge-factor", "SRA-GEN-3", CREATION, 2, (0, 20), msg("Free knowledge"),
            msg("Times Mental + Intuition, in karma for knowledge and languages.")),
    _number("native-languages", "SRA-GEN-3", CREATION, 1, (0, 10), msg("Native languages"),
            msg("How many a runner speaks for free.")),
    _number("positive-quality-cap", "SRA-GEN-4", CREATION, 25, _PRICE, msg("Positive qualities"),
            msg("The most karma that they may cost.")),
    _number("negative-quality-cap", "SRA-GEN-4", CREATION, 25, _PRICE, msg("Negative qualities"),
            msg("The most karma that they may give.")),
    _number("free-contact-factor", "SRA-GEN-4", CREATION, 3, (0, 20), msg("Free contacts"),
            msg("Times Charisma, in karma for contacts.")),
    _number("nuyen-per-karma", "SRA-GEN-5", CREATION, 2_000, (1, 100_000), msg("Nuyen for one karma"),
            msg("The exchange rate at creation.")),
    _number("karma-to-nuyen-cap", "SRA-GEN-5", CREATION, 200, (0, 10_000), msg("Karma turned into nuyen"),
            msg("The most that a new runner may convert.")),
    _number("availability-cap", "SRA-GEN-5", CREATION, 12, (0, 100), msg("Highest availability"),
            msg("For anything bought at creation.")),
    _number("attributes-at-maximum", "SRA-GEN-5", CREATION, 1, (0, 6), msg("Attributes at their maximum"),
            msg("How many standard attributes may start there.")),
    _number("aptitude-creation-cap", "SRA-TEST-9", CREATION, 6, (5, 12), msg("Highest rating with Aptitude"),
            msg("At creation.")),

    _number("human-cost", "SRA-GEN-2", PRICES, 0, _PRICE, msg("Human"), _METATYPE_PRICE),
    _number("elf-cost", "SRA-GEN-2", PRICES, 40, _PRICE, msg("Elf"), _METATYPE_PRICE),
    _number("dwarf-cost", "SRA-GEN-2", PRICES, 50, _PRICE, msg("Dwarf"), _METATYPE_PRICE),
    _number("ork-cost", "SRA-GEN-2", PRICES, 50, _PRICE, msg("Ork"), _METATYPE_PRICE),
    _number("troll-cost", "SRA-GEN-2", PRICES, 90, _PRICE, msg("Troll"), _METATYPE_PRICE),
    _number("attribute-cost", "SRA-GEN-3", PRICES, 5, (0, 50), msg("Attribute step"),
            msg("Times the new rating, for standard and special attributes.")),
    _number("skill-cost", "SRA-GEN-3", PRICES, 5, (0, 50), msg("Active skill step"), msg("Times the new rating.")),
    _number("knowledge-cost", "SRA-GEN-3", PRICES, 1, (0, 50), msg("Knowledge or language step"),
            msg("Times the new rating.")),
    _number("specialization-cost", "SRA-GEN-3", PRICES, 7, _PRICE, msg("Specialization"), msg("For each one.")),
    _number("aptitude-cost", "SRA-TEST-9", PRICES, 14, _PRICE, msg("Aptitude"),
            msg("The quality that lets one skill pass 5.")),
    _number("spell-cost", "SRA-GEN-4", PRICES, 5, _PRICE, msg("Spell"), msg("For each one.")),
    _number("complex-form-cost", "SRA-GEN-4", PRICES, 4, _PRICE, msg("Complex form"), msg("For each one.")),
    _number("power-point-cost", "SRA-GEN-4", PRICES, 5, _PRICE, msg("Power point"), msg("For a mystic adept.")),
    _number("grade-cost", "SRA-ATT-5", PRICES, 10, _PRICE, msg("Gene therapy, investment or initiation"),
            msg("For each special-attribute point past the usual maximum, before adding its grade.")),
    _number("grade-step-cost", "SRA-ATT-5", PRICES, 3, (0, 50), msg("Grade of a therapy, investment or initiation"),
            msg("Times the new grade.")),

    _number("attribute-hit-number", "SRA-TEST-4", PLAY, 3, (1, 5), msg("Hit number of a bare attribute roll"),
            msg("A die at or under it is a hit.")),
    _number("derived-hit-number", "SRA-DRV-2", PLAY, 3, (1, 5), msg("Hit number of composure and the like"),
            msg("Also for judging intentions, memory and lifting.")),
    _number("resistance-hit-number", "SRA-CBT-1", PLAY, 2, (1, 5), msg("Hit number when resisting damage"),
            msg("A die at or under it is a hit.")),
    _number("aptitude-cap", "SRA-TEST-9", PLAY, 7, (5, 12), msg("Highest rating with Aptitude, in play"),
            msg("After creation.")),
    _number("physical-boxes", "SRA-DRV-1", PLAY, 8, (1, 30), msg("Physical boxes"), msg("Before adding Build.")),
    _number("stun-boxes", "SRA-DRV-1", PLAY, 8, (1, 30), msg("Stun boxes"), msg("Before adding half of Mental.")),
    _number("wound-step", "SRA-DRV-1", PLAY, 3, (1, 10), msg("Boxes for each wound penalty"),
            msg("Each full run on a track costs a die and a point of initiative.")),
    _number("stun-overflow-ratio", "SRA-DRV-1", PLAY, 2, (1, 10), msg("Stun overflow"),
            msg("How many stun boxes past the end of the track make one physical box.")),
    _number("initiative-dice", "SRA-DRV-2", PLAY, 1, (1, 5), msg("Initiative dice"), msg("Before any bonus.")),
)
# fmt: on

SETTINGS = {setting.key: setting for setting in _DECLARED}
