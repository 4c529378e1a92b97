"""The catalogue as one table has it, and searching it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from characters.models import Table
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.base.text import msg
from rules.engine.character.nesting import fits, names_as_host
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.engine.system import System


def entry_at(table: Table, entry_id: str) -> Entry:
    if entry := table.library.entries.get(entry_id):
        return entry
    raise RuleError(msg("The catalogue has no such entry any more. Search again."))


def goes_in(system: System, part: Entry, host: Entry) -> bool:
    return system.content.possession_kinds[part.kind].nests and fits(part, host)


def _by_host(entry: Entry) -> set[str]:
    return {name.casefold() for name in entry.fits}


def takes_parts(system: System, library: Library, item: Possession) -> bool:
    kinds = system.content.possession_kinds
    parts = (part for name in names_as_host(item.entry) for part in library.find(_by_host, name))
    return bool(item.capacity or item.entry.mounts) or any(kinds[part.kind].nests for part in parts)


_folded = lru_cache(maxsize=8192)(fold)


@dataclass(frozen=True, slots=True)
class Search:
    words: str
    kind: str
    category: str

    def among(self, system: System, entries: Iterable[Entry]) -> list[Entry]:
        """Matches in the name come before those in the category or kind."""
        words, kinds = fold(self.words).split(), system.content.possession_kinds
        found = []
        for entry in entries:
            if self.kind in ("", entry.kind) and self.category in ("", entry.category):
                name = _folded(" ".join((str(entry.label), entry.name, *entry.aliases)))
                sort = (entry.category, entry.worded(entry.category), kinds[entry.kind].heading) if words else ()
                text = " ".join((name, *(_folded(str(label)) for label in sort)))
                if all(word in text for word in words):
                    found.append((not all(word in name for word in words), name, entry.id, entry))
        return [entry for *_, entry in sorted(found, key=lambda row: row[:3])]
