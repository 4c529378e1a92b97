"""SR5's house rules: the primer's toggles, the rules that tables dispute, and the creation numbers."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.base.fields import Option
from rules.engine.base.status import Status
from rules.engine.base.text import msg, qualified
from rules.engine.building.priorities import LETTERS
from rules.engine.content.house_rules import Preset, Setting, SettingGroup
from rules.sr5_sra.settings.house_rules import PRICE, drone_mods, shared

PRIMER = SettingGroup(msg("Where the GM's primer differs"), Status.READING)
DISPUTED = SettingGroup(msg("Rules that tables dispute"), Status.READING)
CREATION = SettingGroup(msg("Creation"), Status.PRINTED)
BY_LEVEL = SettingGroup(msg("Power levels"), Status.PRINTED)
BY_PRIORITY = SettingGroup(msg("The priority table"), Status.PRINTED)
KARMA_METHOD = SettingGroup(msg("The karma method"), Status.PRINTED)
PRICES = SettingGroup(msg("Prices in karma"), Status.PRINTED)
PLAY = SettingGroup(msg("In play"), Status.PRINTED)

STANDARD_LEVEL = "standard"
LEVELS = {"street": msg("Street"), STANDARD_LEVEL: msg("Standard"), "prime": msg("Prime")}
LEVEL_OPTIONS = tuple(Option(key, name) for key, name in LEVELS.items())
REQUIRED_NEGATIVE_KARMA = 10


def at_level(level: str, key: str) -> str:
    return key if level == STANDARD_LEVEL else f"{level}-{key}"


# fmt: off
def _level_settings() -> Iterator[Setting]:
    for key, defaults, label, meaning in (
        ("creation-karma", (13, 25, 35), msg("Starting karma"), msg("On top of the priorities.")),
        ("quality-cap", (13, 25, 35), msg("Qualities"), msg("The most karma of positive ones, and of negative ones.")),
        ("availability-cap", (10, 12, 15), msg("Highest availability"), msg("For anything bought at creation.")),
        ("device-cap", (4, 6, 6), msg("Highest device rating"), msg("For anything bought at creation.")),
        ("karma-to-nuyen-cap", (5, 10, 25), msg("Karma turned into nuyen"),
         msg("The most that a new runner may convert.")),
        ("free-contact-factor", (3, 3, 6), msg("Contact points"), msg("Times Charisma.")),
    ):
        for (level, name), default in zip(LEVELS.items(), defaults, strict=True):
            is_read = key == "quality-cap" and level != STANDARD_LEVEL
            section = replace(BY_LEVEL, status=Status.READING) if is_read else BY_LEVEL
            yield section.number(at_level(level, key), "SR5-GEN-4", default, PRICE, qualified(label, name), meaning)


def _karma_method_settings() -> Iterator[Setting]:
    ours = replace(KARMA_METHOD, status=Status.DEFAULT)
    for key, defaults, label, meaning in (
        ("karma-method-budget", (600, 800, 1000), msg("Karma to build with"), msg("It pays for everything.")),
        ("karma-method-nuyen-cap", (42, 235, 275), msg("Karma that buys nuyen"),
         msg("The most that a new runner may convert.")),
    ):
        for (level, name), default in zip(LEVELS.items(), defaults, strict=True):
            section = KARMA_METHOD if level == STANDARD_LEVEL else ours
            yield section.number(at_level(level, key), "SR5-GEN-17", default, (0, 10_000), qualified(label, name),
                                 meaning)
    for key, default, label in (
        ("adept-cost", 20, msg("Adept")),
        ("magician-cost", 30, msg("Magician")),
        ("mystic-adept-cost", 35, msg("Mystic adept")),
        ("talent-cost", 15, msg("Any other talent")),
    ):
        yield KARMA_METHOD.number(key, "SR5-GEN-17", default, PRICE, label, msg("In karma. It gives a rating of 1."))


def _priority_settings() -> Iterator[Setting]:
    for key, defaults, most, label in (
        ("attribute-points", (24, 20, 16, 14, 12), 100, msg("Attribute points")),
        ("skill-points", (46, 36, 28, 22, 18), 200, msg("Skill points")),
        ("group-points", (10, 5, 2, 0, 0), 100, msg("Group points")),
        ("street-nuyen", (75_000, 50_000, 25_000, 15_000, 6_000), 10_000_000, msg("Nuyen at street level")),
        ("nuyen", (450_000, 275_000, 140_000, 50_000, 6_000), 10_000_000, msg("Nuyen")),
        ("prime-nuyen", (500_000, 325_000, 210_000, 150_000, 100_000), 10_000_000, msg("Nuyen at prime level")),
    ):
        for letter, default in zip(LETTERS, defaults, strict=True):
            yield BY_PRIORITY.number(f"{key}-{letter.lower()}", "SR5-GEN-1", default, (0, most),
                                     qualified(label, letter), msg("At priority %(letter)s.", letter=letter))


_DECLARED = (
    PRIMER.switch("groups-from-skill-points", "SR5-HR-1", msg("Groups are paid from skill points"),
                  off=msg("Group points come on top of the skill points."),
                  on=msg("Each rank in a group also uses a skill point. The group points only cap them.")),
    PRIMER.switch("required-negative-karma", "SR5-HR-2", msg("Negative qualities are required"),
                  off=msg("A runner need not take any."),
                  on=msg("A new runner takes at least 10 karma of them.")),
    PRIMER.switch("no-deckers", "SR5-HR-3", msg("No deckers"),
                  off=msg("Anyone may own a cyberdeck."), on=msg("No runner may own a cyberdeck.")),
    PRIMER.switch("no-technomancers", "SR5-HR-3", msg("No technomancers"),
                  off=msg("Technomancers are allowed."), on=msg("No runner may be a technomancer.")),
    PRIMER.switch("composure-uses-intuition", "SR5-HR-4", msg("Composure uses Intuition"),
                  off=msg("Composure is Charisma + Willpower."), on=msg("Composure is Charisma + Intuition.")),
    PRIMER.switch("critical-glitch-on-failure", "SR5-HR-5", msg("A glitch on any failure is critical"),
                  off=msg("A glitch is critical only with no hits."),
                  on=msg("A glitch is critical whenever the test fails.")),
    PRIMER.switch("equal-armour-is-stun", "SR5-HR-6", msg("Damage equal to armour is stun"),
                  off=msg("Physical damage stays physical when it at least equals the armour after AP."),
                  on=msg("Physical damage stays physical only when it is above the armour after AP.")),
    PRIMER.switch("indirect-counts-all-hits", "SR5-HR-7", msg("Indirect spells count all hits"),
                  off=msg("An indirect combat spell deals Force + net hits."),
                  on=msg("An indirect combat spell that beats the defence deals Force + all its counted hits.")),
    PRIMER.switch("hybrid-talents", "SR5-HR-8", msg("Hybrid talents"),
                  off=msg("A runner learns only what their one talent opens."),
                  on=msg("A runner with Magic may learn from another magical talent, with the GM's consent.")),

    DISPUTED.number("astral-initiative-dice", "SR5-DER-2", 2, (1, 5), msg("Astral initiative dice"),
                    msg("The book gives 2 on page 101 and 3 on page 314.")),
    DISPUTED.switch("exploded-dice-glitch", "SR5-EDGE-2", msg("Dice brought by 6s count towards a glitch"),
                    off=msg("A glitch is judged on the pool and the Edge dice."),
                    on=msg("A glitch is judged on every die thrown.")),
    DISPUTED.switch("second-edge-use", "SR5-EDGE-1", msg("A second use of Edge on one test"),
                    off=msg("A test takes one use of Edge."), on=msg("A test can take two different uses of Edge.")),
    DISPUTED.switch("essence-loss-lowers-maximum-only", "SR5-GEN-16", msg("Ware at creation lowers only the maximum"),
                    off=msg("Essence lost at creation lowers Magic or Resonance, and its maximum."),
                    on=msg("Essence lost at creation lowers only the maximum. Later losses lower both.")),
    DISPUTED.switch("first-printing-technomancers", "SR5-GEN-2", msg("Technomancers as first printed"),
                    off=msg("They get the errata's free skills and forms, and know Resonance × 2 forms at most."),
                    on=msg("They get the first printing's fewer skills and forms, and know Logic forms at most.")),

    CREATION.choice("power-level", "SR5-GEN-4", STANDARD_LEVEL, msg("Power level"),
                    msg("A runner built at another level needs the GM's consent."), *LEVEL_OPTIONS),
    CREATION.switch("no-sum-to-ten", "SR5-GEN-3", msg("No Sum-to-Ten"),
                    off=msg("A player may build with Sum-to-Ten."), on=msg("No runner may repeat a letter.")),
    CREATION.switch("no-karma-method", "SR5-GEN-17", msg("No karma method"),
                    off=msg("A player may build with karma alone."), on=msg("Every runner is built with priorities.")),
    CREATION.number("priority-sum", "SR5-GEN-3", 10, (0, 20), msg("Sum-to-Ten total"),
                    msg("A counts 4, and so on down to 0 for E.")),
    shared(CREATION, "attributes-at-maximum", "SR5-GEN-7"),
    CREATION.number("creation-skill-cap", "SR5-GEN-8", 6, (1, 20), msg("Highest skill rating"),
                    msg("At creation, before Aptitude.")),
    CREATION.number("free-knowledge-factor", "SR5-GEN-12", 2, (0, 10), msg("Knowledge points"),
                    msg("Times Intuition + Logic.")),
    shared(CREATION, "native-languages", "SR5-GEN-12"),
    CREATION.number("contact-cap", "SR5-GEN-13", 7, (2, 18), msg("Dearest contact"),
                    msg("Connection + Loyalty, at creation.")),
    CREATION.number("spell-cap-factor", "SR5-GEN-14", 2, (0, 10), msg("Spells, forms and foci at creation"),
                    msg("Times Magic or Resonance, for each sort.")),
    shared(CREATION, "nuyen-per-karma", "SR5-GEN-10"),
    shared(CREATION, "karma-carry-over", "SR5-GEN-11"),
    shared(CREATION, "nuyen-carry-over", "SR5-GEN-11"),
    *_level_settings(),
    *_priority_settings(),
    *_karma_method_settings(),

    shared(PRICES, "attribute-cost", "SR5-ADV-1"),
    shared(PRICES, "skill-cost", "SR5-ADV-1"),
    PRICES.number("group-cost", "SR5-ADV-1", 5, (0, 50), msg("Skill group step"), msg("Times the new rating.")),
    shared(PRICES, "knowledge-cost", "SR5-ADV-1"),
    shared(PRICES, "specialization-cost", "SR5-ADV-1"),
    shared(PRICES, "spell-cost", "SR5-ADV-1"),
    shared(PRICES, "complex-form-cost", "SR5-ADV-1"),
    shared(PRICES, "power-point-cost", "SR5-GEN-15"),
    PRICES.number("grade-cost", "SR5-ADV-1", 10, PRICE, msg("Initiation or submersion"),
                  msg("Before adding its grade.")),
    PRICES.number("grade-step-cost", "SR5-ADV-1", 3, (0, 50), msg("Grade of an initiation or submersion"),
                  msg("Times the new grade.")),
    PRICES.number("quality-factor", "SR5-ADV-1", 2, (1, 10), msg("Qualities in play"),
                  msg("Times its value, to gain a positive one or shed a negative one.")),

    PLAY.number("skill-cap", "SR5-GEN-8", 12, (1, 20), msg("Highest skill rating, in play"), msg("Before Aptitude.")),
    PLAY.number("augmentation-cap", "SR5-GEN-7", 4, (0, 20), msg("Most that augmentation adds"),
                msg("To one attribute.")),
    drone_mods(PLAY, "SR5-VEH-10"),
    shared(PLAY, "wound-step", "SR5-DER-4"),
    shared(PLAY, "stun-overflow-ratio", "SR5-CBT-13"),
)
# fmt: on

SETTINGS = {setting.key: setting for setting in _DECLARED}

_IN_THE_PRESET = {f"SR5-HR-{number}" for number in (1, 2, 3, 5, 6, 7)}
PRESETS = (
    Preset(
        "primer",
        msg("GM's primer"),
        msg("Ticks all the rules under “Where the GM's primer differs” but composure and hybrid talents."),
        {key: True for key, setting in SETTINGS.items() if setting.rules[0] in _IN_THE_PRESET},
    ),
)
