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


FIGURES = {
    ("gear.micro-flare-launcher", "capacity taken"): "One entry for two records, of which only one goes in armour.",
    ("ammunition.taurus-omni-6-heavy-rounds", "damage_change"): "We add 1 to the 6P that Chummer replaces with 7P.",
    ("vehicle-mod.manual-operation", "adds availability"): "Chummer adds up a mount's parts without marking them so.",
}
"""By our entry's id and the figure."""

_PROMPT = "It only asks for words, and changes no figure. Any possession has notes."

UNREAD = {
    **dict.fromkeys(("selecttext", "selecttradition", "selectrestricted", "selectweapon"), _PROMPT),
    "addspirit": "It offers the minion in Chummer's list of spirits; here a spirit can be written by hand.",
    "disablebioware": "Checked with the exclusions: each piece of bioware excludes the quality.",
    "disablequality": "It suspends a metatype's eyesight, which has no figure here, or a quality of a later book.",
    "quickeningmetamagic": "It opens Chummer's form for spending karma on a spell.",
    "selectmentorspirit": "A mentor is an entry of its own, which requires this quality.",
}
"""The tags of Chummer's bonuses that no effect stands for, on any entry."""

_SHIELD = "Chummer asks whether it is being carried; here that is the shield's own In use switch."
_BARE_HANDS = "The unarmed attack is a weapon in Chummer, and a figure of its own here."
_SIM = "Chummer gives it a capacity in armour, yet offers it only in a commlink."
_WHOLE_MOUNT = "It limits Chummer's mount builder; our mounts are whole entries."

EFFECTS = {
    ("armour.ballistic-shield", "limitmodifier"): _SHIELD,
    ("armour.riot-shield", "limitmodifier"): _SHIELD,
    ("echo.overclocking", "matrixinitiativediceadd"): "We give the die in hot-sim only, and Chummer in any mode.",
    ("mentor.dog", "specificpower"): "Improved Sense has no figure.",
    ("mentor.raven", "specificpower"): "Traceless Walk has no figure. The level of Voice Control is there.",
    ("mentor.wolf", "specificpower"): "Attribute Boost is a roll, not a figure, and the table makes this one.",
    ("mentor.thunderbird", "our unarmed_damage"): _BARE_HANDS,
    ("power.critical-strike", "our unarmed_damage"): _BARE_HANDS,
    ("power.voice-control", "specificskill"): "The dice are behind a switch, since not every impersonation is a voice.",
    ("quality.addiction-severe", "our category:social"): "Chummer gives the lasting penalty only at Burnout.",
    ("quality.ambidextrous", "limit"): "Chummer writes it as the number of arms less one, which is our 1.",
    ("accessory.smartgun-system-external", "hosts"): "A melee weapon has no mount for it, which is a finding too.",
    ("accessory.spare-clip", "hosts"): "We offer it by category of gun. It changes no figure.",
    (
        "gear.spatial-recognizer",
        "hosts",
    ): "It fits the whole category, a table's own devices and the laser microphone too.",
    ("gear.sim-module", "hosts"): _SIM,
    ("gear.hot-sim-module", "hosts"): f"{_SIM} We offer it in a cyberdeck too.",
    ("vehicle-mod.standard-weapon-mount", "weaponmountdetails"): _WHOLE_MOUNT,
    ("vehicle-mod.heavy-weapon-mount", "weaponmountdetails"): _WHOLE_MOUNT,
}
"""By our entry's id, and the tag of the bonus or the sort of condition."""

_HELMET = "A helmet is an accessory here, which counts up to Strength."
_NAMED_SKILLS = "We put it on the limit of the skills that it helps; the data only names a wording."
_DRUG = "Ours are model-written, and Chummer's list of drugs differs. Neither is checked against the book."
_MULTIPLE = "Ours says the same in whole multiples of the price, with one target for both sorts of knowledge."

READ_FROM_BOOKS = {
    ("armour-mod.full-body-armor-helmet", "armour"): _HELMET,
    ("armour-mod.urban-explorer-jumpsuit-helmet", "armour"): _HELMET,
    ("armour.ballistic-shield", "limit:physical"): _SHIELD,
    ("armour.riot-shield", "limit:physical"): _SHIELD,
    **{(f"drug.{name}", "attribute:REA"): _DRUG for name in ("bliss", "deepweed", "kamikaze")},
    ("drug.deepweed", "initiative_dice"): _DRUG,
    ("drug.novacoke", "limit:social"): _DRUG,
    ("echo.overclocking", "matrix_initiative_dice"): EFFECTS["echo.overclocking", "matrixinitiativediceadd"],
    ("gear.autopicker", "limit:physical"): _NAMED_SKILLS,
    ("implant.hydraulic-jacks", "limit:physical"): _NAMED_SKILLS,
    **{
        ("implant.mnemonic-enhancer", f"skill:{sort}"): "Ours is one bonus to the whole category."
        for sort in ("academic", "interest", "language", "professional", "street")
    },
    ("power.astral-perception", "opens:assensing"): "Ours opens it through `astral_sight`.",
    ("power.voice-control", "skill:impersonation"): EFFECTS["power.voice-control", "specificskill"],
    ("quality.analytical-mind", "linked_skills:LOG"): "Ours also helps a Logic test that has no skill.",
    ("quality.mentor-spirit", "opens:mentor"): "Each of our mentors requires this quality.",
    ("quality.sensitive-system", "no_bioware"): "Each piece of bioware excludes the quality.",
    **{("quality.uncouth", f"{price}_percent:social"): _MULTIPLE for price in ("point", "rank")},
    **{("quality.uneducated", f"no_default:{sort}"): _MULTIPLE for sort in ("academic", "professional")},
    **{
        ("quality.uneducated", f"{price}_percent:{sort}"): _MULTIPLE
        for price in ("rank", "specialization")
        for sort in ("academic", "professional", "technical")
    },
}
"""Where the reader of books gives a core record other effects than ours has, by our id and the target."""
