"""The figures that both systems let a table change. Each system gives its own rule id, and may give its own default."""

from rules.engine.base.text import Label, msg
from rules.engine.content.house_rules import Setting, SettingGroup

DRONE_MODS = "drone-mods"
PRICE = (0, 1000)
_FACTOR = (0, 50)
_BY_RATING, _EACH = msg("Times the new rating."), msg("For each one.")

# fmt: off
_FIGURES: dict[str, tuple[int, tuple[int, int], Label, Label]] = {
    "karma-carry-over": (7, (0, 10_000), msg("Karma carried into play"), msg("Unspent karma above this is lost.")),
    "nuyen-carry-over": (5_000, (0, 10_000_000), msg("Nuyen carried into play"),
                         msg("Unspent nuyen above this is lost.")),
    "native-languages": (1, (0, 10), msg("Native languages"), msg("How many a runner speaks for free.")),
    "nuyen-per-karma": (2_000, (1, 100_000), msg("Nuyen for one karma"), msg("The exchange rate at creation.")),
    "attributes-at-maximum": (1, (0, 8), msg("Attributes at their maximum"),
                              msg("How many standard attributes may start there.")),
    "attribute-cost": (5, _FACTOR, msg("Attribute step"),
                       msg("Times the new rating, for standard and special attributes.")),
    "skill-cost": (2, _FACTOR, msg("Active skill step"), _BY_RATING),
    "knowledge-cost": (1, _FACTOR, msg("Knowledge or language step"), _BY_RATING),
    "specialization-cost": (7, PRICE, msg("Specialization"), _EACH),
    "spell-cost": (5, PRICE, msg("Spell, ritual or preparation"), _EACH),
    "complex-form-cost": (4, PRICE, msg("Complex form"), _EACH),
    "power-point-cost": (5, PRICE, msg("Power point"), msg("For a mystic adept.")),
    "wound-step": (3, (1, 10), msg("Boxes for each wound penalty"),
                   msg("Each full run on a track costs a die and a point of initiative.")),
    "stun-overflow-ratio": (2, (1, 10), msg("Stun overflow"),
                            msg("How many stun boxes past the end of the track make one physical box.")),
}
# fmt: on


def shared(section: SettingGroup, key: str, rule: str, default: int | None = None) -> Setting:
    usual, bounds, label, meaning = _FIGURES[key]
    return section.number(key, rule, usual if default is None else default, bounds, label, meaning)


def drone_mods(section: SettingGroup, rule: str) -> Setting:
    return section.switch(
        DRONE_MODS,
        rule,
        msg("Rigger 5's drone modifications"),
        off=msg("A drone is modified like any vehicle, with slots in each category."),
        on=msg("A drone has mod points instead, can take the drone modifications, and has no cap on its Armour."),
    )
