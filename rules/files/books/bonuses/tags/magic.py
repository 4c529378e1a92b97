"""Bonuses about mentors, foci, living personas, and the powers that something gives."""

import re
from collections.abc import Mapping
from functools import partial

from rules.engine.base import limits
from rules.engine.base.text import book_name, joined, msg, qualified
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.links.lending import LENT_QUARTERS
from rules.files.books.arms.attacks import built_in_weapon
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.bonuses.tags.talents import open_to
from rules.files.books.grants import grant, include
from rules.files.books.reading import Reading
from rules.files.chummer.save.node import clipped
from rules.sr5_sra.sheet import persona
from rules.sr5_sra.sheet.magic import targets
from rules.sr5_sra.sheet.magic.access import CRITTER_POWER

_POWERS, _CRITTER_POWERS, _SPELLS = "powers/powers", "critterpowers/powers", "spells/spells"
_FOR_A_SKILL = re.compile(r"(.+?)(?: \(skill\))? \(([^()]+)\)?")
_BURNOUT_PERCENT = "-20"


def _ask_in_words(bonus: Bonus, reading: Reading) -> None:
    if not bonus.draft.fields.get("subject"):
        bonus.ask("text")


def _weapon(bonus: Bonus, reading: Reading) -> None:
    if weapon := built_in_weapon(reading.records.find(bonus.node.name, "weapons/weapons"), reading):
        include(bonus.draft, weapon)
    else:
        bonus.by_hand(msg("comes with %(what)s, for free", what=bonus.node.name))


def _uneducated(bonus: Bonus, reading: Reading) -> None:
    grant(bonus.draft, reading, "Uneducated", "qualities/qualities")


def _mentor(bonus: Bonus, reading: Reading) -> None:
    open_to(bonus, "mentor")


def _bonding(bonus: Bonus, reading: Reading) -> None:
    node, held = bonus.node, bonus.node.line("extracontains")
    match = _FOR_A_SKILL.fullmatch(held)
    if not held:
        bonus.add(targets.BONDING, node.text("val"), condition=node.name)
    elif not match:
        words = msg("%(karma)s karma to bond %(focus)s", karma=node.line("val"), focus=book_name(node.name))
        bonus.by_hand(qualified(words, held))
    # No focus can be made for a skill that runners do not have, such as Flight.
    elif (skill := key_for(match[2])) in reading.core.skills:
        bonus.add(f"{targets.QI_BONDING}:{skill}", node.text("val"), condition=match[1])


def _power_points(bonus: Bonus, reading: Reading) -> None:
    bonus.add("power_points", bonus.node.own_text)


def _burnout(bonus: Bonus, reading: Reading) -> None:
    bonus.add(targets.STANDARD_WARE, _BURNOUT_PERCENT)


def _any_way(bonus: Bonus, reading: Reading) -> None:
    bonus.switch(targets.ANY_WAY)


def _persona(bonus: Bonus, reading: Reading) -> None:
    keys = {key.replace("-", ""): key for key in persona.NAMES}
    for tag in bonus.node.tags:
        if tag in keys:
            bonus.add(f"matrix:{keys[tag]}", bonus.node.text(tag))
        else:
            bonus.in_words()


def _free_power(bonus: Bonus, reading: Reading) -> None:
    """A mentor's reader has put in what the power is taken for."""
    node = bonus.node
    record = reading.records.find(node.name, _POWERS)
    power = record and (record.core or reading.entry_of(record))
    level = min(node.whole("val", 0, limits.RATING) or 1, power.max_rating) if power else 0
    subject = {"taken_for": node.line("subject"), "subject_name": node.line("subjectname")}
    grant(bonus.draft, reading, node.name, _POWERS, rating=level, only_for=bonus.only_for, **subject)


def _held_power(bonus: Bonus, reading: Reading) -> None:
    if bonus.draft.record.kind == "focus" and bonus.ask("power"):
        bonus.add(LENT_QUARTERS, "Rating")
    else:
        bonus.by_hand(msg("comes with an adept power of the player's choice"))


def _given(section: str, bonus: Bonus, reading: Reading) -> None:
    is_preparation = bonus.node.element.get("alchemical", "").lower() == "true"
    kind = {"kind": "preparation"} if is_preparation else {}
    grant(bonus.draft, reading, bonus.node.own_text, section, only_for=bonus.only_for, **kind)


def _critter_powers(bonus: Bonus, reading: Reading) -> None:
    for power in bonus.node.all("power"):
        marks = power.element.attrib
        rating = int(marks["rating"]) if marks.get("rating", "").isdecimal() else 0
        how = {"rating": rating, "taken_for": marks.get("select", ""), "only_for": bonus.only_for}
        grant(bonus.draft, reading, power.own_text, _CRITTER_POWERS, **how)


def _more_levels(bonus: Bonus, reading: Reading) -> None:
    for power in bonus.node.all("power"):
        grant(bonus.draft, reading, power.name, _CRITTER_POWERS, rating=power.whole("val", 0, limits.RATING))


def _optional_powers(bonus: Bonus, reading: Reading) -> None:
    for power in bonus.node.all("optionalpower"):
        subject = power.element.get("select")
        bonus.switch(targets.OPTIONAL_POWER, clipped(f"{power.own_text} ({subject})" if subject else power.own_text))


def _critter_category(bonus: Bonus, reading: Reading) -> None:
    open_to(bonus, CRITTER_POWER, condition=clipped(bonus.node.own_text))


def _ordered_metamagics(bonus: Bonus, reading: Reading) -> None:
    steps = (
        qualified(
            book_name(clipped(each.own_text)), msg("grade %(grade)s", grade=clipped(each.element.get("grade", "")))
        )
        for each in bonus.node.all("metamagic")
    )
    bonus.by_hand(msg("the first metamagics must be %(names)s", names=joined(steps)))


_IN_WORDS = {
    "allowspritefettering": msg("can fetter one sprite, as a magician fetters a spirit"),
    "cyberadeptdaemon": msg("each submersion wins back some of the Resonance that cyberware took"),
    "penaltyfreesustain": msg("sustains one complex form with no penalty for each 2 submersion grades"),
    "quickeningmetamagic": msg("can spend karma to make a sustained spell last"),
}


def _worded(bonus: Bonus, reading: Reading) -> None:
    bonus.by_hand(_IN_WORDS[bonus.node.tag])


READERS: Mapping[str, BonusReader] = {
    "selecttradition": _ask_in_words,
    "power/addweapon": _weapon,
    "uneducated": _uneducated,
    **dict.fromkeys(("selectmentorspirit", "selectparagon"), _mentor),
    "focusbindingkarmacost": _bonding,
    "adeptpowerpoints": _power_points,
    "burnoutsway": _burnout,
    "magicianswaydiscount": _any_way,
    "livingpersona": _persona,
    "specificpower": _free_power,
    "selectpowers": _held_power,
    "addspell": partial(_given, _SPELLS),
    "addcomplexform": partial(_given, "complexforms/complexforms"),
    "addmetamagic": partial(_given, "metamagic/metamagics"),
    "addart": partial(_given, "metamagic/arts"),
    "addecho": partial(_given, "echoes/echoes"),
    "critterpowers": _critter_powers,
    "critterpowerlevels": _more_levels,
    "optionalpowers": _optional_powers,
    "limitcritterpowercategory": _critter_category,
    "metamagiclimit": _ordered_metamagics,
    **dict.fromkeys(_IN_WORDS, _worded),
}
