"""Brings a copy of a stock entry up to the catalogue. A field that its owner has changed stays."""

from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from typing import Any

from rules.engine.catalogue.revisions import STAT, digests_at, digests_of
from rules.engine.character.build import Build
from rules.engine.character.changes import Change, put
from rules.engine.character.sheet import Sheet
from rules.engine.character.sheet_rules import SheetRules
from rules.engine.content.entries import BY_RATING, Effect, Entry
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset

REMAINDER = "chummer"
"""The key of the effects that bring an imported runner's totals to those of its save."""
_RATINGS = ("min_rating", "max_rating")
_PRICES = ("karma", "nuyen", "essence", "power_points", "pack", "formulas", "open_price")
_ESSENCE = {"essence": Decimal(1), "essence_hundredths": Decimal("0.01")}


def _newer(system: SheetRules, entry_id: str, revision: int) -> Entry | None:
    stock = system.content.library.entries.get(entry_id)
    return stock if stock and stock.revision > revision else None


def corrected(system: SheetRules, item: Possession) -> Possession:
    """The possession with the catalogue's corrections. What was paid for it never changes.

    A table's own entry, or one that has left the catalogue, is returned as it is.
    """
    entry = item.entry
    if not (stock := _newer(system, entry.id or entry.replaces, entry.revision)):
        return item
    copied, held = digests_at(system.key, stock.id, entry.revision), digests_of(entry.stored())
    # A dose that has been taken keeps its drug's id, but is an effect.
    if not copied or copied["kind"] != held["kind"]:
        return item
    untouched = {name for name in (*copied, *digests_of(stock.stored())) if held.get(name) == copied.get(name)}
    untouched -= {STAT + key for key, stat in system.content.stats.items() if stat.sets_price}
    updated = _with_fields(item, stock, untouched)
    is_rated_alike = _range(entry) == _range(stock)
    # Figures by rating make sense only beside the ratings that they were written for, so those change all together.
    can_be_rated_anew = stock.lowest_rating <= item.rating <= stock.max_rating and all(
        getattr(updated.entry, name) == getattr(stock, name) for name in (*_RATINGS, *BY_RATING)
    )
    if (is_rated_alike or can_be_rated_anew) and _paid(updated) == _paid(item):
        return updated
    return _with_fields(item, stock, untouched - {*_RATINGS, *_PRICES, *(() if is_rated_alike else BY_RATING)})


def _range(entry: Entry) -> tuple[int, int]:
    return entry.min_rating, entry.max_rating


def _paid(item: Possession) -> tuple[object, ...]:
    return item.karma, item.nuyen, item.essence, item.power_points


def _with_fields(item: Possession, stock: Entry, names: Collection[str]) -> Possession:
    stats = {key: text for key, text in stock.stats.items() if STAT + key in names}
    stats |= {key: text for key, text in item.entry.stats.items() if STAT + key not in names}
    update = {name: getattr(stock, name) for name in names if not name.startswith(STAT)}
    entry = item.entry.model_copy(update={**update, "stats": stats, "revision": stock.revision})
    return item.model_copy(update={"entry": entry})


def corrected_change(system: SheetRules, change: Change) -> Change:
    """Corrects the possessions in a stored change, so that it still matches the runner and can be reversed."""
    if change.section != "possessions":
        return change
    return replace(change, before=_corrected_value(system, change.before), after=_corrected_value(system, change.after))


def _corrected_value(system: SheetRules, value: dict[str, Any] | None) -> dict[str, Any] | None:
    entry = value["entry"] if value else {}
    if not _newer(system, entry.get("id") or entry.get("replaces", ""), entry.get("revision", 0)):
        return value
    return corrected(system, Possession.model_validate(value)).stored()


def corrected_build(system: SheetRules, build: Build, rules: Ruleset) -> Build:
    possessions = {key: corrected(system, item) for key, item in build.possessions.items()}
    if possessions == build.possessions:
        return build
    return with_smaller_remainder(system, build, replace(build, possessions=possessions), rules)


def with_smaller_remainder(system: SheetRules, build: Build, after: Build, rules: Ruleset) -> Build:
    """`after`, with its “as in Chummer” remainder less what it has gained on `build`."""
    if not ((remainder := after.possessions.get(REMAINDER)) and remainder.entry.kind == "effect"):
        return after
    effects = _still_missing(remainder.entry.effects, system.sheet(build, rules), system.sheet(after, rules))
    smaller = remainder.model_copy(update={"entry": remainder.entry.model_copy(update={"effects": effects})})
    return put(after, "possessions", REMAINDER, smaller if effects or remainder.notes else None)


def _less(gap: Decimal, gained: Decimal) -> Decimal:
    """`gap` less `gained`, but never past 0 and never larger than `gap`."""
    return sorted((Decimal(0), gap - gained, gap))[1]


def _still_missing(effects: tuple[Effect, ...], before: Sheet, after: Sheet) -> tuple[Effect, ...]:
    """The effects of an “as in Chummer” remainder, less what the corrected entries now give."""
    kept = []
    for effect in effects:
        family, _, key = effect.target.partition(":")
        if family in ("total", "attribute") and key in after.attributes:
            gained = after.attributes[key].value - before.attributes[key].value
            kept.append(effect.model_copy(update={"value": int(_less(Decimal(effect.value), Decimal(gained)))}))
        elif effect.target not in _ESSENCE or "essence" not in after.figures:
            kept.append(effect)
    if "essence" in after.figures:
        was, now = (round(Decimal(sheet.figures["essence"].total.amount), 2) for sheet in (before, after))
        gap = _less(sum((e.value * _ESSENCE.get(e.target, Decimal(0)) for e in effects), Decimal(0)), now - was)
        kept[:0] = [
            Effect(target="essence", value=int(gap)),
            Effect(target="essence_hundredths", value=int(gap % 1 * 100)),
        ]
    return tuple(effect for effect in kept if effect.value)
