"""The catalogue as one table has it, and searching it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from characters.models import Table
from rules.core.entries import Entry
from rules.core.errors import RuleError
from rules.core.nesting import fits, names_as_host
from rules.core.possessions import Possession
from rules.core.system import System
from rules.core.text import msg
from rules.core.typed import fold


def own_entries(table: Table) -> dict[str, Entry]:
    return {key: Entry.model_validate(value) for key, value in table.entries.order_by("pk").values_list("key", "value")}


def entries_of(table: Table) -> list[Entry]:
    own = own_entries(table)
    replaced = {entry.replaces for entry in own.values()}
    return [*own.values(), *(entry for key, entry in table.system.content.catalogue.items() if key not in replaced)]


def entry_at(table: Table, entry_id: str) -> Entry:
    if stock := table.system.content.catalogue.get(entry_id):
        return stock
    if row := table.entries.filter(key=entry_id).first():
        return Entry.model_validate(row.value)
    raise RuleError(msg("The catalogue has no such entry any more. Search again."))


def goes_in(system: System, part: Entry, host: Entry) -> bool:
    return system.content.kinds[part.kind].nests and fits(part, host)


@cache
def _host_names(system: System) -> set[str]:
    kinds, entries = system.content.kinds, system.content.catalogue.values()
    return {name.casefold() for entry in entries if kinds[entry.kind].nests for name in entry.fits}


def takes_parts(system: System, item: Possession) -> bool:
    return bool(item.capacity or item.entry.mounts) or not names_as_host(item.entry).isdisjoint(_host_names(system))


_folded = lru_cache(maxsize=8192)(fold)


@dataclass(frozen=True, slots=True)
class Search:
    words: str
    kind: str
    category: str

    def among(self, system: System, entries: Iterable[Entry]) -> list[Entry]:
        """Matches in the name come before those in the category or kind."""
        words, kinds = fold(self.words).split(), system.content.kinds
        found = []
        for entry in entries:
            if self.kind in ("", entry.kind) and self.category in ("", entry.category):
                name = _folded(" ".join((str(entry.label), entry.name, *entry.aliases)))
                sort = (entry.category, entry.worded(entry.category), kinds[entry.kind].heading) if words else ()
                text = " ".join((name, *(_folded(str(label)) for label in sort)))
                if all(word in text for word in words):
                    found.append((not all(word in name for word in words), name, entry.id, entry))
        return [entry for *_, entry in sorted(found, key=lambda row: row[:3])]
