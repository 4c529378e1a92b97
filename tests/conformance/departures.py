"""Where the catalogue differs from Chummer on purpose. The tests fail on a line that no longer applies."""

_BOOKKEEPING = "Chummer's own bookkeeping, not something in the book."
_BLANK = "A blank for the player to fill in; here any entry can be written by hand."
_INFECTED = "A critter power, which only the Infected of a later book can buy."
_MOUNT = "A free default in Chummer's mount builder; our mounts are whole entries."

NOT_OPTIONS = {
    ("qualities", "Infected Advanced Optional Power: Mimicry"): _INFECTED,
    ("qualities", "Infected Advanced Optional Power: Psychokinesis"): _INFECTED,
    ("cyberware", "Essence Hole"): _BOOKKEEPING,
    ("cyberware", "Essence Antihole"): _BOOKKEEPING,
    ("commlinks and decks", "Custom Commlink"): _BLANK,
    ("gear", "Custom Item"): _BLANK,
    ("gear", "Nuyen (¥)"): _BOOKKEEPING,
    ("vehicle modifications", "External [SR5]"): _MOUNT,
    ("vehicle modifications", "Flexible [SR5]"): _MOUNT,
    ("vehicle modifications", "Remote [SR5]"): _MOUNT,
    ("metamagics", "Movement"): "A critter power, opened by a mentor spirit that is not in the core book.",
}
"""Records that cite the core book but are none of its player options, by shelf and name."""

_IN_A_GUN = "It goes in the gun, which has no capacity; Chummer passes the figure on to the limb."

FIGURES = {
    ("implant.external-clip-port", "capacity taken"): _IN_A_GUN,
    ("implant.laser-sight", "capacity taken"): _IN_A_GUN,
    ("implant.silencer-suppressor", "capacity taken"): _IN_A_GUN,
    ("gear.micro-flare-launcher", "capacity taken"): "One entry for two records, of which only one goes in armour.",
    ("ammunition.taurus-omni-6-heavy-rounds", "damage_change"): "We add 1 to the 6P that Chummer replaces with 7P.",
    ("vehicle-mod.manual-operation", "adds availability"): "Chummer adds up a mount's parts without marking them so.",
}
"""By our entry's id and the figure."""
