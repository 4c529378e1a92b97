"""Bonuses about which spirits and sprites can be called."""

from collections.abc import Mapping

from rules.engine.base.text import book_name, msg
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.bonuses.tags.spells import CATEGORIES
from rules.files.books.reading import Reading
from rules.files.chummer.save.node import clipped
from rules.sr5_sra.sheet.magic import targets


def _named_spirits(bonus: Bonus, reading: Reading) -> list[str]:
    names = (clipped(spirit.own_text) for spirit in bonus.node.all("spirit"))
    return [found.name if (found := reading.records.find(name, "traditions/spirits")) else name for name in names]


def _only_spirits(bonus: Bonus, reading: Reading) -> None:
    fields = bonus.draft.fields
    if names := _named_spirits(bonus, reading):
        for name in names:
            bonus.switch(targets.ONLY_SPIRITS, name)
        return
    usual = [entry.name for entry in reading.core.offered("spirit")]
    if tuple(fields.get("subjects", ())) == CATEGORIES:
        fields["subjects"] = tuple(f"{category}, {name}" for category in CATEGORIES for name in usual)
    elif not bonus.ask("choice", usual):
        bonus.by_hand(msg("only one sort of spirit, of the player's choice"))
        return
    bonus.switch(targets.ONLY_SPIRITS)


def _more_spirits(bonus: Bonus, reading: Reading) -> None:
    names = _named_spirits(bonus, reading)
    if len(names) == 1:
        bonus.switch(targets.CALLS, names[0])
    elif bonus.ask("choice" if names else "text", names):
        bonus.switch(targets.CALLS)
        _how_many(bonus)
    else:
        bonus.by_hand(msg("one more sort of spirit, of the player's choice"))


def _how_many(bonus: Bonus) -> None:
    """One subject names them all, and nothing counts them."""
    marks, count = bonus.node.element.attrib, len(bonus.holder.all(bonus.node.tag))
    if skill := clipped(marks.get("skill", "")):
        words = msg(
            "one more sort of spirit for each %(ranks)s ranks in %(skill)s: name them with commas between",
            ranks=clipped(marks.get("ratingdivisor", "1")),
            skill=book_name(skill),
        )
        bonus.by_hand(words)
    elif count > 1 and not bonus.node.is_filled:
        bonus.by_hand(msg("%(count)s more sorts of spirit: name them with commas between", count=count))


def _sprite(bonus: Bonus, reading: Reading) -> None:
    if not bonus.ask("choice", (record.name for record in reading.records.of("streams/spirits"))):
        bonus.by_hand(msg("goes with one sort of sprite, of the player's choice"))


READERS: Mapping[str, BonusReader] = {
    "selectsprite": _sprite,
    "limitspiritcategory": _only_spirits,
    **dict.fromkeys(("addspirit", "addsprite"), _more_spirits),
}
