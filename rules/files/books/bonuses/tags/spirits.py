"""Bonuses about which spirits and sprites can be called."""

from collections.abc import Mapping

from rules.engine.base.text import msg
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
    else:
        bonus.by_hand(msg("one more sort of spirit, of the player's choice"))


def _sprite(bonus: Bonus, reading: Reading) -> None:
    if not bonus.ask("choice", (record.name for record in reading.records.of("streams/spirits"))):
        bonus.by_hand(msg("goes with one sort of sprite, of the player's choice"))


READERS: Mapping[str, BonusReader] = {
    "selectsprite": _sprite,
    "limitspiritcategory": _only_spirits,
    **dict.fromkeys(("addspirit", "addsprite"), _more_spirits),
}
