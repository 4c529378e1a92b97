"""Puts a library's entries in place of a runner's custom ones. Nothing is paid or refunded."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from decimal import Decimal

from rules.all_systems.gear_rules import GearRules
from rules.engine.base import limits
from rules.engine.base.parsing import fold
from rules.engine.catalogue.corrections import with_smaller_remainder
from rules.engine.character.build import Build
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.nesting import refigured
from rules.engine.character.ratings import former_minimums, held_at
from rules.engine.character.sheet import Sheet
from rules.engine.content.definitions import Metatype
from rules.engine.content.entries import Effect, Entry
from rules.engine.content.links.lending import POWER
from rules.engine.content.possessions import Possession
from rules.engine.system import System
from rules.files.chummer.body import metatype_named, tradition_named
from rules.files.chummer.drafts.prices import priced_at, quality_at
from rules.files.chummer.goods import placing, ware
from rules.files.chummer.goods.given import Untwinned, with_notes_of
from rules.files.chummer.goods.matching import entry_for
from rules.files.chummer.goods.powers import prices_by_level, with_way_discounts
from rules.files.chummer.goods.stock import adapted, as_inborn, stock_id
from rules.files.chummer.goods.subjects import Clues, taken
from rules.files.chummer.save.node import Node
from rules.files.chummer.save.prose import paragraphs
from rules.sr5.building.talents import with_found_talent
from rules.sr5_sra.building.lifestyles import BASE_PERCENT, PERCENT
from rules.sr5_sra.building.prices import possession_nuyen
from rules.sr5_sra.content.possession_kinds import POSSESSION_KINDS
from rules.sr5_sra.sheet.magic.traditions import TRADITION
from rules.sr5_sra.system import Sr5SraSystem

_NO_ENTRY = ("contact", "effect")
# The elements of a save that an import kept as a plainer kind, by their kind and category here.
_TAGS = {
    ("quality", "Critter power"): "critterpower",
    ("quality", "Martial art"): "martialart",
    ("quality", "Technique"): "martialarttechnique",
}
_GEAR = ("gear", "ammunition", "electronics", "program", "drug", "focus")
_MASK = ("mentor", "power_points")
_KEPT = ("quantity", "grade", "host", "socket", "active", "wireless", "bonded", "price", "tenancy")
# As an import wrote them, in either language.
_NOT_COMPUTED = re.compile(r"^(?:Not computed here|Non calculé ici)\s?: .*\n?", re.MULTILINE)
_TRADITION = re.compile(r"^Tradition: (.+)$", re.MULTILINE)


def has_matches(sheet: Sheet) -> bool:
    return bool(_metatype_for(sheet) or next(_possessions_for(sheet), None))


def _metatype_for(sheet: Sheet) -> Metatype | None:
    own = metatype_of(sheet.build, sheet.rules)
    found = metatype_named(sheet.rules.library, own.name) if own.custom and not own.book else None
    return found if found and found.key != own.key else None


def _possessions_for(sheet: Sheet) -> Iterator[tuple[str, Possession]]:
    """What each custom one becomes, by key."""
    for key, item in sheet.build.possessions.items():
        if is_custom(item) and (found := _matched(sheet, item)):
            yield key, found


def is_custom(item: Possession) -> bool:
    return not (stock_id(item.entry) or item.entry.kind in _NO_ENTRY or item.link)


def _entries(sheet: Sheet, item: Possession) -> Iterator[Entry | None]:
    own, library = item.entry, sheet.rules.library
    texts = {"name": own.name, "category": own.category, "source": own.book, "page": str(own.page)}
    if tag := _TAGS.get((own.kind, own.category)):
        yield entry_for(library, Node.of(tag, **texts))
        return
    yield entry_for(library, Node.of("gear" if own.kind in _GEAR else "thing", **texts), own.kind)
    if own.kind in ("metamagic", "spell"):
        yield entry_for(library, Node.of("thing", **texts), "art" if own.kind == "metamagic" else "preparation")
    if own.kind == "vehicle-mod" and (host := sheet.build.possessions.get(item.host)):
        ware = entry_for(library, Node.of("cyberware", **texts))
        limb = next(filter(None, _entries(sheet, host)), None) if is_custom(host) else host.entry
        yield ware if ware and limb and placing.is_drone_ware(ware, limb) else None


def _matched(sheet: Sheet, item: Possession) -> Possession | None:
    entry = next(filter(None, _entries(sheet, item)), None)
    # An import added what such a focus lends to the power itself.
    if not entry or entry.kit or (entry.subject == POWER and item.entry.subject != POWER):
        return None
    words = sheet.derived(_what_may_be_given)
    has_power = any(part.kind == POWER and fold(part.name) in words for part in entry.includes)
    clues = Clues(item.subject, item.entry.effects, words, has_power)
    if not (new := taken(sheet, entry, item.rating, clues)):
        return None
    notes = _NOT_COMPUTED.sub("", item.notes).strip()
    if item.subject and not entry.subject:
        notes = f"{item.subject_name}\n{notes}".strip()[: limits.NOTE]
    kept = {name: getattr(item, name) for name in _KEPT}
    kept["host"] = item.host if POSSESSION_KINDS[entry.kind].nests else ""
    kept["active"] = item.active or not POSSESSION_KINDS[entry.kind].switchable
    return _as_paid(sheet, new.model_copy(update=kept | {"notes": notes}), item)


def _what_may_be_given(sheet: Sheet) -> set[str]:
    owned = (*sheet.build.owned(POWER), *sheet.build.owned("quality"))
    return {fold(name) for each in owned for name in (each.entry.name, each.subject_name)}


def _as_paid(sheet: Sheet, new: Possession, old: Possession) -> Possession:
    """It keeps what it cost in Essence, power points and rent."""
    entry = new.entry
    if entry.kind == "lifestyle":
        return _as_rented(new, old)
    if old.host and not old.nuyen and (new.nuyen or "nuyen" in entry.formulas):
        new = new.model_copy(update={"price": Decimal(0)})  # It came with its host.
    if entry.open_price and new.price is None:
        new = new.model_copy(update={"price": max(old.list_price, new.list_price)})
    if entry.kind == "quality" and entry.karma and not old.karma:
        new = as_inborn(new, metatype_of(sheet.build, sheet.rules))
    if entry.kind == POWER and new.power_points != old.power_points:
        new = adapted(new, power_points=prices_by_level(new, old.power_points))
    if entry.kind == "implant" and new.essence != old.essence:
        new = adapted(new, essence=old.entry.essence, takes=() if old.essence else entry.takes)
    if own := [effect for effect in old.entry.effects if _is_not_the_entry_s(effect, entry)]:
        new = adapted(new, effects=(*new.entry.effects, *own)[: limits.EFFECTS])
    return new


def _is_not_the_entry_s(effect: Effect, entry: Entry) -> bool:
    """A limb's share of the average, or the power points of a mentor's mask."""
    if any(each.target == effect.target for each in entry.effects):
        return False
    return effect.target.startswith("total:") if "limb" in entry.stats else (entry.kind, effect.target) == _MASK


def _as_rented(new: Possession, old: Possession) -> Possession:
    """An earlier version put the options' prices into their lifestyle's, so they must not be added again."""
    rent = (PERCENT, BASE_PERCENT)
    effects = (
        *(effect for effect in new.entry.effects if effect.target not in rent),
        *(effect for effect in old.entry.effects if effect.target in rent),
    )
    stock = new.entry.stats
    kept = {"option": stock["option"], "repeats": "yes"} if "option" in stock else {}
    stats = (kept or {key: text for key, text in stock.items() if key != "period"}) | old.entry.stats
    return adapted(new, nuyen=old.entry.nuyen, effects=effects[: limits.EFFECTS], stats=stats)


def rematched(system: System, sheet: Sheet, story: str) -> tuple[Build, str]:
    """An import left the runner's tradition in its `story`, which gains the notes on what the metatype now gives."""
    old, rules, found, metatype = sheet.build, sheet.rules, dict(_possessions_for(sheet)), _metatype_for(sheet)
    listed = {**old.possessions, **found}
    repeats = _repeated_attacks(old, listed, found)
    for key, item in listed.items():
        host = repeats.get(item.host, item.host)
        if host in listed and (key in found or host in found):
            listed[key] = _placed(listed, item.model_copy(update={"host": host}), is_matched=key in found)
    for key, giver in repeats.items():
        listed[giver] = with_notes_of(listed.pop(key), listed[giver])
    listed, levels = _in_levels(listed, found.keys())
    left = Untwinned(rules.library, listed, metatype, found.keys())
    build = replace(old, possessions=refigured(left.possessions), metatype=metatype.key if metatype else old.metatype)
    build = _with_tradition(sheet, replace(build, possessions=with_way_discounts(system.sheet(build, rules))), story)
    build = with_found_talent(sheet, build)
    build = ware.with_usual_essence(system, build, rules, ware.essence_of(sheet))
    build = held_at(build, former_minimums(sheet, system.sheet(build, rules)))
    if build.is_draft and isinstance(system, Sr5SraSystem):
        build = _at_former_prices(
            system.gear_rules, sheet, system.sheet(build, rules), repeats | levels | left.folded_into
        )
    moved = {f"possession:{key}": f"possession:{giver}" for key, giver in repeats.items()}
    pins = {key: pin.model_copy(update={"test": moved.get(pin.test, pin.test)}) for key, pin in old.pins.items()}
    inborn = (listed[key] for key, giver in left.folded_into.items() if not giver and listed[key].notes)
    story = paragraphs([story, *(f"{item.entry.name}\n{item.notes}" for item in inborn)], "\n\n")
    return with_smaller_remainder(system, old, replace(build, pins=pins), rules), story


def _at_former_prices(gear_rules: GearRules, before: Sheet, after: Sheet, gone: Mapping[str, str]) -> Build:
    """A draft is priced afresh each time. `gone` has, by the key of what is now part of another thing, that one's."""
    old, possessions = before.build.possessions, dict(after.build.possessions)
    stands_for = defaultdict(list)
    for key, item in old.items():
        while key in gone:
            key = gone[key]
        stands_for[key].append(item)
    for key, item in after.build.possessions.items():
        if not (items := stands_for[key]) or items == [item]:
            continue
        item = priced_at(after, item, sum((possession_nuyen(before, each) for each in items), Decimal(0)))
        if item.entry.kind == "quality" and is_custom(old[key]):
            karma = sum(each.karma for each in items if each.entry.kind == "quality")
            item = quality_at(gear_rules, after, item, karma, {"metagenic": old[key].entry.metagenic})
        possessions[key] = item
    return replace(after.build, possessions=possessions)


def _repeated_attacks(old: Build, listed: dict[str, Possession], found: dict[str, Possession]) -> dict[str, str]:
    """By the key of a weapon that was listed for an implant or a grenade, that thing's, which is now rolled itself."""
    return {
        key: item.host
        for key, item in old.possessions.items()
        if item.host in found
        and (item.entry.kind == "weapon" or stock_id(item.entry) == stock_id(found[item.host].entry))
        and old.possessions[item.host].entry.kind != "weapon"
        and placing.is_rolled_itself(listed[item.host].entry)
    }


def _in_levels(listed: dict[str, Possession], matched: Set[str]) -> tuple[dict[str, Possession], dict[str, str]]:
    """An earlier version listed a custom quality once for each of its levels.

    Also returns, by the key of each later level, that of the first.
    """
    later: dict[str, str] = {}
    merged: dict[str, Possession] = {}
    firsts: dict[tuple[str, str], str] = {}
    hosts = {item.host for item in listed.values()}
    for key, item in listed.items():
        has_levels = key in matched and key not in hosts and item.entry.kind == "quality" and item.entry.max_rating
        first = merged.get(firsts.setdefault((stock_id(item.entry), item.subject), key)) if has_levels else None
        if first and first.rating + item.rating <= item.entry.max_rating:
            update = {
                "rating": first.rating + item.rating,
                "notes": paragraphs(dict.fromkeys((first.notes, item.notes))),
            }
            later[key] = firsts[stock_id(item.entry), item.subject]
            merged[later[key]] = first.model_copy(update=update)
        else:
            merged[key] = item
    return merged, later


def _placed(listed: dict[str, Possession], part: Possession, *, is_matched: bool) -> Possession:
    part = placing.fitted(part, listed[part.host], came_with_it=is_matched and part.price == 0)
    return placing.aboard(part) if placing.is_aboard(listed, part) else part


def _with_tradition(sheet: Sheet, build: Build, story: str) -> Build:
    written = _TRADITION.search(story)
    if not written or any(build.owned(TRADITION)) or build.choices.get("talent") in (None, "adept"):
        return build
    # The spirits that it calls may follow its name, in brackets.
    names = (written[1], written[1].rpartition(" (")[0])
    if not (tradition := next(filter(None, (tradition_named(sheet.rules.library, name) for name in names)), None)):
        return build
    choices = {key: value for key, value in build.choices.items() if key != TRADITION}
    return replace(build, possessions={**build.possessions, f"{TRADITION}-of-a-save": tradition}, choices=choices)
