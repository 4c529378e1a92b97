"""Where a catalogue entry stands in for a thing, says what the save has that the entry lacks."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules.engine.base.text import Label, nuyen_text, rated
from rules.engine.character.bonus import bonuses_of
from rules.engine.content.definitions import Metatype
from rules.engine.content.entries import Effect, Entry
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.files.chummer.effects.words import worded
from rules.files.chummer.goods.figures import EntryFigures
from rules.files.chummer.goods.unused import written
from rules.sr5_sra.content.possession_kinds import DAMAGE, STATS
from rules.sr5_sra.sheet import softs

# The catalogue often aims a bonus more exactly than Chummer does.
_ALIKE = {
    **dict.fromkeys(("skill", "group", "category", "linked", "tests"), "dice"),
    **dict.fromkeys((softs.KNOW, softs.LINGUA), softs.KNOW),
    **dict.fromkeys(("limit", "skill_limit", "accuracy"), "limit"),
    **dict.fromkeys(("attribute", "total"), "attribute"),
    **dict.fromkeys(("armour", "armour_accessory", "test:resist-damage"), "armour"),
    **dict.fromkeys(("ignored_boxes", "ignored_stun_boxes"), "ignored_boxes"),
    **dict.fromkeys(("physical_boxes", "half_boxes"), "physical_boxes"),
}


def adapted(item: Possession, **fields: Any) -> Possession:
    """The possession with its own altered copy of the entry, which still counts as the stock one."""
    entry = item.entry
    identity = {"id": "", "replaces": entry.id or entry.replaces}
    return item.model_copy(update={"entry": entry.model_copy(update=identity | fields)})


def stock_id(entry: Entry) -> str:
    """Empty for a custom entry."""
    return entry.id or entry.replaces


def is_from_a_book(library: Library, entry: Entry) -> bool:
    return stock_id(entry) in library.entries and stock_id(entry) not in library.core.entries


def as_inborn(quality: Possession, metatype: Metatype) -> Possession:
    """It is free, and gives nothing that the metatype does. Chummer makes a quality of a dwarf's resistance."""
    inborn = {effect.target for effect in metatype.effects}
    return adapted(
        quality, karma=(), effects=tuple(each for each in quality.entry.effects if each.target not in inborn)
    )


def _family(target: str) -> str:
    return _ALIKE.get(target) or _ALIKE.get(target.partition(":")[0]) or target


def lacking(item: Possession, effects: Iterable[Effect]) -> list[Effect]:
    """Those of `effects` that the possession's entry has no counterpart for."""
    families = {_family(bonus.target) for bonus in bonuses_of("", item)}
    return [effect for effect in effects if _family(effect.target) not in families]


def differences(
    item: Possession,
    figures: EntryFigures,
    effects: Iterable[Effect],
    targets: Mapping[str, Label],
    *,
    with_price: bool,
) -> Iterator[Label]:
    """The save's figures, where the entry has others."""
    entry = item.entry
    ours = entry.stats | ({DAMAGE.key: entry.damage} if entry.damage else {})
    for key, text in (figures.stats | {DAMAGE.key: figures.fields.get("damage", "")}).items():
        if text and key in ours and _plain(item.figure(text)) != _plain(item.figure(ours[key])):
            yield rated(STATS.get(key, DAMAGE).label, written(item.figure(text)))
    if with_price and (prices := figures.fields.get("nuyen")):
        price = round(prices[0] * entry.pack / figures.fields["pack"], 2)
        if price != item.list_price and item.price is None and "nuyen" not in entry.formulas:
            yield nuyen_text(price)
    bonuses = bonuses_of("", item)
    # Older saves give a smartlink no value.
    for effect in (effect for effect in effects if effect.target != "smartlink"):
        values = [bonus.value for bonus in bonuses if bonus.target == effect.target]
        value = effect.value_at(item.rating)
        if values and value not in (*values, sum(values)):
            yield worded(effect, targets, item.rating)


def _plain(text: str) -> str:
    return text.casefold().replace(" ", "").removeprefix("+")
