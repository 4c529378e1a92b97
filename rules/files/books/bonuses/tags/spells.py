"""Bonuses about casting: dice, drain and prices, and which spells can be learnt."""

from collections.abc import Mapping
from functools import partial

from rules.engine.base.text import msg
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.bonuses.tags.talents import open_to
from rules.files.books.reading import Reading
from rules.files.chummer.save.node import Node, clipped
from rules.sr5_sra.content.possession_kinds import SPIRIT_ROLES
from rules.sr5_sra.sheet.magic import targets
from rules.sr5_sra.sheet.magic.spellwork import sort_of_spell

_SPELLS = "spells/spells"
_CASTING = ("spellcasting", "ritual-spellcasting", "alchemy")
CATEGORIES = tuple(name.key for name in SPIRIT_ROLES.values())


def _own_spell(bonus: Bonus, reading: Reading) -> None:
    if bonus.ask("text"):
        bonus.switch(targets.OWN_SPELL)
    else:
        bonus.by_hand(msg("comes with a spell of the player's choice"))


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
        bonus.switch(targets.ONLY_SPELLS, sort_of_spell(clipped(name)))
    elif bonus.ask("choice", CATEGORIES):
        bonus.switch(targets.ONLY_SPELLS)
    else:
        bonus.by_hand(msg("only one category of spells, of the player's choice"))


def _no_spells(bonus: Bonus, reading: Reading) -> None:
    bonus.switch(targets.NO_SPELLS, sort_of_spell(clipped(bonus.node.own_text)))


def _more_spells(bonus: Bonus, reading: Reading) -> None:
    name = clipped(bonus.node.own_text)
    if name == "Rituals":
        open_to(bonus, "ritual")
    else:
        open_to(bonus, "spell", condition=sort_of_spell(name))


def _spells_by_range(bonus: Bonus, reading: Reading) -> None:
    reach = {"T": "touch", "S": "self"}.get(bonus.node.own_text.removesuffix(" (A)"), "LOS")
    open_to(bonus, "spell", condition=sort_of_spell(reach))
    open_to(bonus, "spellcasting")
    bonus.by_hand(msg("the roll, Force and Drain of its spells are as its page says"))


READERS: Mapping[str, BonusReader] = {
    "selectspell": _own_spell,
    "spellcategory": _category_dice,
    "spelldicepool": _spell_dice,
    **dict.fromkeys(("spellcategorydrain", "spelldescriptordrain"), partial(_for_some_spells, targets.DRAIN)),
    **dict.fromkeys(("spellcategorydamage", "spelldescriptordamage"), partial(_for_some_spells, targets.SPELL_DAMAGE)),
    "drainvalue": partial(_plain, targets.DRAIN),
    "fadingvalue": partial(_plain, targets.FADING),
    "drainresist": partial(_plain, "test:resist-drain"),
    "fadingresist": partial(_plain, "test:resist-fading"),
    "newspellkarmacost": _spell_karma,
    "freespells": _free_spells,
    "limitspellcategory": _only_spells,
    "blockspelldescriptor": _no_spells,
    "allowspellcategory": _more_spells,
    "allowspellrange": _spells_by_range,
}
