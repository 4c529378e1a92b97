"""Bonuses that open Magic, Resonance or their skills to a runner."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.base.text import book_name, joined, msg
from rules.engine.catalogue.definition_checks import key_for
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.reading import Reading
from rules.files.chummer.save.node import clipped
from rules.sr5_sra.sheet.magic import targets
from rules.sr5_sra.sheet.magic.access import CRITTER_POWER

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


def open_to(bonus: Bonus, *keys: str, condition: str = "") -> None:
    for key in keys:
        bonus.switch(f"{targets.OPENS}:{key}", condition)


def _tabs(bonus: Bonus, reading: Reading) -> None:
    for tab in bonus.node.all("name"):
        if (opened := _TABS.get(tab.own_text.lower())) is None:
            bonus.by_hand(msg("can take %(what)s", what=book_name(clipped(tab.own_text))))
        elif bonus.draft.record.kind != CRITTER_POWER:
            open_to(bonus, *opened)


def _attribute(bonus: Bonus, reading: Reading) -> None:
    if (key := bonus.node.name.upper()) in targets.GIFTS:
        open_to(bonus, key)
    else:
        bonus.by_hand(msg("has Depth, which the table keeps track of"))


def _skills(bonus: Bonus, reading: Reading) -> None:
    node = bonus.node
    names = [name.strip() for name in node.own_text.split(",")]
    if (skill := key_for(node.element.get("name", ""))) in targets.SKILLS and skill in reading.core.skills:
        open_to(bonus, skill)
    elif not all(name.lower() in _UNLOCKED for name in names):
        bonus.by_hand(msg("can take %(what)s", what=book_name(clipped(node.element.get("name") or node.own_text))))
    elif len(names) == 1:
        open_to(bonus, *_UNLOCKED[names[0].lower()])
    elif bonus.ask("choice", names):
        for name in names:
            open_to(replace(bonus, only_for=(name,)), *_UNLOCKED[name.lower()])
    else:
        bonus.by_hand(msg("can take one of %(what)s", what=joined(map(book_name, names))))


READERS: Mapping[str, BonusReader] = {
    "enabletab": _tabs,
    "enableattribute": _attribute,
    "unlockskills": _skills,
}
