"""What the catalogue picker shows, for a runner or for a GM who copies an entry."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from django.http import QueryDict

from characters.catalogue import Search, entries_of, goes_in
from characters.facts import Facts
from characters.models import Table
from characters.web import Typed
from rules.core.entries import Entry
from rules.core.nesting import comes_only_built_in, is_built_in
from rules.core.possessions import Possession
from rules.core.sheet import Sheet
from rules.core.system import System
from rules.core.text import Label, joined, msg
from rules.core.typed import alphabetical

_PAGE = 40
_MOST_FACTS = 6


@dataclass(frozen=True, slots=True)
class Offered:
    entry: Entry
    summary: Label
    price: Label
    barred: Label


def picker_context(table: Table, parameters: QueryDict, sheet: Sheet | None, host: Possession | None) -> dict[str, Any]:
    system, typed = table.system, Typed(parameters)
    kinds = system.content.kinds
    entries = [entry for entry in entries_of(table) if not host or goes_in(system, entry, host.entry)]
    if sheet:
        entries = [entry for entry in entries if not comes_only_built_in(entry, system.content.catalogue)]
    kind = typed.text("kind") if typed.text("kind") in kinds else ""
    categories = {e.category: e.worded(e.category) for e in entries if e.category and kind in ("", e.kind)}
    search = Search(typed.text("q"), kind, typed.text("category") if typed.text("category") in categories else "")
    found = search.among(system, entries)
    is_widened = bool(search.words and not found and (search.kind or search.category))
    if is_widened:
        found = replace(search, kind="", category="").among(system, entries)
    rows = ((entry, _why_barred(system, sheet, entry, host)) for entry in found)
    only_allowed, shown = typed.switch("allowed"), typed.integer("shown", _PAGE, 10_000, default=_PAGE)
    listed = list(islice(((entry, cause) for entry, cause in rows if not (cause and only_allowed)), shown + 1))
    facts = Facts(system, table.rules, sheet)
    return {
        "search": search,
        "kind": kinds.get(kind),
        "kinds": [kinds[key] for key in kinds if any(entry.kind == key for entry in entries)],
        "categories": sorted(categories.items(), key=lambda pair: alphabetical(pair[1])),
        "only_allowed": only_allowed,
        "is_widened": is_widened and found,
        "offered": [_offered(facts, entry, cause, name_kind=is_widened or not kind) for entry, cause in listed[:shown]],
        "more": shown + 2 * _PAGE if len(listed) > shown else 0,
        "host": host,
    }


def _why_barred(system: System, sheet: Sheet | None, entry: Entry, host: Possession | None) -> Label:
    if host and is_built_in(entry, host.entry):
        return msg("already built in")
    return system.why_barred(sheet, entry) if sheet else ""


def _offered(facts: Facts, entry: Entry, barred: Label, *, name_kind: bool) -> Offered:
    system, sheet = facts.system, facts.sheet
    item = Possession(entry=entry, rating=entry.lowest_rating, quantity=entry.pack)
    price = system.price_of(sheet, item) if sheet else ""
    if price and (len(entry.nuyen) > 1 or len(entry.karma) > 1 or len(entry.power_points) > 1 or entry.open_price):
        price = msg("from %(price)s", price=price)
    sort = [*([system.content.kinds[entry.kind].name] if name_kind else []), entry.worded(entry.category)]
    summary = joined([*(name for name in sort if name), *facts.of(item)[:_MOST_FACTS]])
    return Offered(entry, summary, msg("as its host") if entry.price_of_host else price, barred)
