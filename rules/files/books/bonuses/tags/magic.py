"""Bonuses about talents, spells, spirits, foci, Resonance and critter powers."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rules.engine.base import limits
from rules.engine.base.text import book_name, joined, msg, qualified
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.lending import LENT_QUARTERS
from rules.files.books.arms.attacks import built_in_weapon
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.grants import grant, include
from rules.files.books.reading import Reading
from rules.files.chummer.save.node import Node, clipped
from rules.sr5_sra.content.possession_kinds import SPIRIT_ROLES
from rules.sr5_sra.sheet import persona
from rules.sr5_sra.sheet.magic import targets
from rules.sr5_sra.sheet.magic.access import CRITTER_POWER
from rules.sr5_sra.sheet.magic.spellwork import sort_of_spell

_POWERS, _CRITTER_POWERS, _SPELLS = "powers/powers", "critterpowers/powers", "spells/spells"
_CASTING = ("spellcasting", "ritual-spellcasting", "alchemy")
_CATEGORIES = tuple(name.key for name in SPIRIT_ROLES.values())
_TABS = {
    "magician": (targets.AWAKENED,),
    "adept": (targets.AWAKENED, "power"),
    "technomancer": ("all-tasking",),
    # Its powers are listed by themselves, and `limitcritterpowercategory` says which can be bought.
    "critter": (),
}
_ASTRAL = ("assensing", "astral-combat")
_ASPECTS = ("sorcery", "conjuring", "enchanting")
_UNLOCKED = {
    **{aspect: (*_ASTRAL, f"all-{aspect}") for aspect in _ASPECTS},
    "magician": (*_ASTRAL, *(f"all-{aspect}" for aspect in _ASPECTS)),
    "adept": ("astral-combat",),
    **dict.fromkeys(("aware", "explorer"), (*_ASTRAL, targets.AWAKENED)),
    "technomancer": ("all-tasking",),
}
_FOR_A_SKILL = re.compile(r"(.+?)(?: \(skill\))? \(([^()]+)\)")
_BURNOUT_PERCENT = "-20"


def _switch(bonus: Bonus, target: str, condition: str = "") -> None:
    """An effect that is only on or off, once however many tags ask for it."""
    if not any((e.target, e.condition, e.only_for) == (target, condition, bonus.only_for) for e in bonus.draft.effects):
        bonus.add(target, condition=condition, per_rating=False)


def _open(bonus: Bonus, *keys: str, condition: str = "") -> None:
    for key in keys:
        _switch(bonus, f"{targets.OPENS}:{key}", condition)


def _tabs(bonus: Bonus, reading: Reading) -> None:
    for tab in bonus.node.all("name"):
        if (opened := _TABS.get(tab.own_text.lower())) is None:
            bonus.by_hand(msg("can take %(what)s", what=book_name(clipped(tab.own_text))))
        elif bonus.draft.record.kind != CRITTER_POWER:
            _open(bonus, *opened)


def _attribute(bonus: Bonus, reading: Reading) -> None:
    if (key := bonus.node.name.upper()) in targets.GIFTS:
        _open(bonus, key)
    else:
        bonus.by_hand(msg("has Depth, which the table keeps track of"))


def _skills(bonus: Bonus, reading: Reading) -> None:
    node = bonus.node
    names = [name.strip() for name in node.own_text.split(",")]
    if (skill := key_for(node.element.get("name", ""))) in targets.SKILLS and skill in reading.core.skills:
        _open(bonus, skill)
    elif not all(name.lower() in _UNLOCKED for name in names):
        bonus.by_hand(msg("can take %(what)s", what=book_name(clipped(node.element.get("name") or node.own_text))))
    elif len(names) == 1:
        _open(bonus, *_UNLOCKED[names[0].lower()])
    elif bonus.ask("choice", names):
        for name in names:
            _open(replace(bonus, only_for=(name,)), *_UNLOCKED[name.lower()])
    else:
        bonus.by_hand(msg("can take one of %(what)s", what=joined(map(book_name, names))))


def _ask_in_words(bonus: Bonus, reading: Reading) -> None:
    if not bonus.draft.fields.get("subject"):
        bonus.ask("text")


def _own_spell(bonus: Bonus, reading: Reading) -> None:
    if bonus.ask("text"):
        _switch(bonus, targets.OWN_SPELL)
    else:
        bonus.by_hand(msg("comes with a spell of the player's choice"))


def _weapon(bonus: Bonus, reading: Reading) -> None:
    if weapon := built_in_weapon(reading.records.find(bonus.node.name, "weapons/weapons"), reading):
        include(bonus.draft, weapon)
    else:
        bonus.by_hand(msg("comes with %(what)s, for free", what=bonus.node.name))


def _uneducated(bonus: Bonus, reading: Reading) -> None:
    grant(bonus.draft, reading, "Uneducated", "qualities/qualities")


def _mentor(bonus: Bonus, reading: Reading) -> None:
    _open(bonus, "mentor")


def _category_dice(bonus: Bonus, reading: Reading) -> None:
    # A focus that adds to a category is a spellcasting focus.
    for skill in _CASTING[:1] if bonus.draft.record.kind == "focus" else _CASTING:
        group = {"group": "focus"} if bonus.draft.record.kind == "focus" else {}
        bonus.add(f"skill:{skill}", bonus.node.text("val"), condition=sort_of_spell(bonus.node.name), **group)


def _spell_dice(bonus: Bonus, reading: Reading) -> None:
    spell = reading.records.find(bonus.node.line("id", "name"), _SPELLS, "complexforms/complexforms")
    skill = "software" if spell and spell.kind == "complex-form" else "spellcasting"
    if name := spell.name if spell else bonus.node.name:
        bonus.add(f"skill:{skill}", bonus.node.text("val"), condition=name)
    else:
        bonus.by_hand(msg("%(dice)s dice with a spell of another book", dice=bonus.node.line("val")))


def _sort_in(node: Node) -> str | None:
    """The condition for a category or a list of descriptors. None for one that we have no name for."""
    words = [word.strip() for word in node.line("category", "descriptor").split(",") if word.strip()]
    plain = [word for word in words if word != "NOT(Area)"]
    if len(plain) != 1 or "(" in plain[0]:
        return None if words else ""
    return sort_of_spell(plain[0], is_single=plain != words)


def _for_some_spells(target: str, bonus: Bonus, reading: Reading) -> None:
    if (sort := _sort_in(bonus.node)) is None:
        bonus.in_words()
    else:
        bonus.add(target, bonus.node.text("val"), condition=sort)


def _plain(target: str, bonus: Bonus, reading: Reading) -> None:
    bonus.add(target, bonus.node.own_text, condition=clipped(bonus.node.element.get("specific", "")))


def _spell_karma(bonus: Bonus, reading: Reading) -> None:
    if bonus.node.element.get("type", "Spells") == "Spells":
        bonus.add(targets.SPELL_KARMA, bonus.node.own_text)
    else:
        bonus.in_words()


def _free_spells(bonus: Bonus, reading: Reading) -> None:
    marks = bonus.node.element.attrib
    limit = marks.get("limit", "").split(",")
    sort = sort_of_spell("touch") if "touchonly" in limit else ""
    if marks.get("skill") == "Spellcasting" and "half" not in limit:
        bonus.add(f"{targets.FREE_SPELLS}:skill", condition=sort)
    elif marks.get("attribute") == "MAG" and "half" in limit:
        bonus.add(f"{targets.FREE_SPELLS}:magic", condition=sort)
    else:
        bonus.by_hand(msg("some spells are free, as its page says"))


def _only_spells(bonus: Bonus, reading: Reading) -> None:
    if name := bonus.node.own_text:
        _switch(bonus, targets.ONLY_SPELLS, sort_of_spell(clipped(name)))
    elif bonus.ask("choice", _CATEGORIES):
        _switch(bonus, targets.ONLY_SPELLS)
    else:
        bonus.by_hand(msg("only one category of spells, of the player's choice"))


def _no_spells(bonus: Bonus, reading: Reading) -> None:
    _switch(bonus, targets.NO_SPELLS, sort_of_spell(clipped(bonus.node.own_text)))


def _more_spells(bonus: Bonus, reading: Reading) -> None:
    name = clipped(bonus.node.own_text)
    if name == "Rituals":
        _open(bonus, "ritual")
    else:
        _open(bonus, "spell", condition=sort_of_spell(name))


def _spells_by_range(bonus: Bonus, reading: Reading) -> None:
    reach = {"T": "touch", "S": "self"}.get(bonus.node.own_text.removesuffix(" (A)"), "LOS")
    _open(bonus, "spell", condition=sort_of_spell(reach))
    _open(bonus, "spellcasting")
    bonus.by_hand(msg("the roll, Force and Drain of its spells are as its page says"))


def _named_spirits(bonus: Bonus, reading: Reading) -> list[str]:
    names = (clipped(spirit.own_text) for spirit in bonus.node.all("spirit"))
    return [found.name if (found := reading.records.find(name, "traditions/spirits")) else name for name in names]


def _only_spirits(bonus: Bonus, reading: Reading) -> None:
    fields = bonus.draft.fields
    if names := _named_spirits(bonus, reading):
        for name in names:
            _switch(bonus, targets.ONLY_SPIRITS, name)
        return
    usual = [entry.name for entry in reading.core.offered("spirit")]
    if tuple(fields.get("subjects", ())) == _CATEGORIES:
        fields["subjects"] = tuple(f"{category}, {name}" for category in _CATEGORIES for name in usual)
    elif not bonus.ask("choice", usual):
        bonus.by_hand(msg("only one sort of spirit, of the player's choice"))
        return
    _switch(bonus, targets.ONLY_SPIRITS)


def _more_spirits(bonus: Bonus, reading: Reading) -> None:
    names = _named_spirits(bonus, reading)
    if len(names) == 1:
        _switch(bonus, targets.CALLS, names[0])
    elif bonus.ask("choice" if names else "text", names):
        _switch(bonus, targets.CALLS)
    else:
        bonus.by_hand(msg("one more sort of spirit, of the player's choice"))


def _sprite(bonus: Bonus, reading: Reading) -> None:
    if not bonus.ask("choice", (record.name for record in reading.records.of("streams/spirits"))):
        bonus.by_hand(msg("goes with one sort of sprite, of the player's choice"))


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


def _burnout(bonus: Bonus, reading: Reading) -> None:
    bonus.add(targets.STANDARD_WARE, _BURNOUT_PERCENT)


def _any_way(bonus: Bonus, reading: Reading) -> None:
    _switch(bonus, targets.ANY_WAY)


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
        _switch(bonus, targets.OPTIONAL_POWER, clipped(f"{power.own_text} ({subject})" if subject else power.own_text))


def _critter_category(bonus: Bonus, reading: Reading) -> None:
    _open(bonus, CRITTER_POWER, condition=clipped(bonus.node.own_text))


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
    "enabletab": _tabs,
    "enableattribute": _attribute,
    "unlockskills": _skills,
    "selecttradition": _ask_in_words,
    "selectspell": _own_spell,
    "power/addweapon": _weapon,
    "uneducated": _uneducated,
    **dict.fromkeys(("selectmentorspirit", "selectparagon"), _mentor),
    "selectsprite": _sprite,
    "spellcategory": _category_dice,
    "spelldicepool": _spell_dice,
    **dict.fromkeys(("spellcategorydrain", "spelldescriptordrain"), partial(_for_some_spells, targets.DRAIN)),
    **dict.fromkeys(("spellcategorydamage", "spelldescriptordamage"), partial(_for_some_spells, targets.SPELL_DAMAGE)),
    "drainvalue": partial(_plain, targets.DRAIN),
    "fadingvalue": partial(_plain, targets.FADING),
    "drainresist": partial(_plain, "test:resist-drain"),
    "fadingresist": partial(_plain, "test:resist-fading"),
    "adeptpowerpoints": partial(_plain, "power_points"),
    "newspellkarmacost": _spell_karma,
    "freespells": _free_spells,
    "limitspellcategory": _only_spells,
    "blockspelldescriptor": _no_spells,
    "allowspellcategory": _more_spells,
    "allowspellrange": _spells_by_range,
    "limitspiritcategory": _only_spirits,
    **dict.fromkeys(("addspirit", "addsprite"), _more_spirits),
    "focusbindingkarmacost": _bonding,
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
