"""Goes through a record's bonuses, and hands each to the reader of its tag."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from rules.engine.content.entries import Effect
from rules.files.books.bonuses import tags
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.node import Node

HOLDERS = ("bonus", "firstlevelbonus", "naturalweapons", "wirelessbonus", "pairbonus", "wirelesspairbonus")


@cache
def readers() -> Mapping[str, BonusReader]:
    modules = (import_module(f"{tags.__name__}.{module.name}") for module in iter_modules(tags.__path__))
    return {tag: read for module in modules for tag, read in module.READERS.items()}


def has_bonuses(draft: Draft) -> bool:
    return any(draft.node.first(holder).is_filled for holder in HOLDERS)


def read_bonuses(draft: Draft, reading: Reading) -> None:
    if draft.has_read_bonuses:
        return
    first = len(draft.effects)
    for holder in (draft.node.first(name) for name in HOLDERS):
        before = len(draft.effects)
        read_holder(holder, draft, reading)
        if holder.element.get("mode") == "replace":
            draft.effects[first:] = _replaced(draft.effects[first:before], draft.effects[before:])


def _replaced(usual: list[Effect], wireless: list[Effect]) -> list[Effect]:
    """The effects of a record whose wireless bonuses count in place of its usual ones."""
    if linked := {effect.target for effect in wireless if effect.linked}:
        # The same bonuses, which wireless lets add up with those of other implants.
        return [effect.model_copy(update={"linked": effect.target in linked}) for effect in usual]
    return [*(effect.model_copy(update={"wireless_off": True}) for effect in usual), *wireless]


def read_holder(holder: Node, draft: Draft, reading: Reading, only_for: tuple[str, ...] = ()) -> None:
    """Reads one list of bonuses. `only_for` ties them to some of the entry's subjects."""
    for node in (node for tag in holder.tags for node in holder.all(tag)):
        bonus = Bonus(node, holder, draft, only_for)
        if read := readers().get(f"{draft.record.kind}/{node.tag}") or readers().get(node.tag):
            read(bonus, reading)
        else:
            bonus.in_words()
