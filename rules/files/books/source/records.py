"""The records of Chummer's lists, and the id of the entry that each one is."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.engine.base.parsing import fold
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.files.books.source.folder import CORE, DataFiles
from rules.files.chummer.goods.matching import kind_of, stock_for
from rules.files.chummer.save.node import Node

T = TypeVar("T")
_BOOKS = {"packs/packs": "RF"}
"""For the sections whose records name no book."""


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    section: str
    """Its file and its list, such as `armor/mods`."""
    node: Node
    kind: str
    id: str
    core: Entry | None
    """The entry of our own catalogue that stands for it. Ours is used, and `id` is ours."""

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def book(self) -> str:
        return self.node.line("source") or _BOOKS.get(self.section, "")

    @property
    def is_hidden(self) -> bool:
        return self.node.has("hide")


class Records:
    def __init__(self, files: DataFiles, kinds: Mapping[str, str], core: Library) -> None:
        """`kinds` has the kind of possession of each section, or nothing where that goes by the record's category."""
        self._sections = {section: list(_records(files, section, kind, core)) for section, kind in kinds.items()}
        self._named = {
            (record.section, reference): record
            for records in self._sections.values()
            for record in reversed(records)
            for reference in (record.node.word("name"), record.node.word("id"))
            if reference
        }
        self._derived: dict[object, Any] = {}

    def derived(self, make: Callable[["Records"], T]) -> T:
        """What `make`, a module's own function, gives for these records. It is worked out once."""
        if make not in self._derived:
            self._derived[make] = make(self)
        result: T = self._derived[make]
        return result

    def of(self, section: str) -> list[Record]:
        return self._sections.get(section, [])

    def find(self, reference: str, *sections: str) -> Record | None:
        """The record with that name or Chummer id, in the first of these sections that has one."""
        key = fold(reference)
        return next(filter(None, (self._named.get((section, key)) for section in sections)), None)


def _records(files: DataFiles, section: str, section_kind: str, core: Library) -> Iterator[Record]:
    file, _, listed = section.partition("/")
    rows = files.root(file).first(listed)
    taken = set()
    for node in (node for tag in rows.tags for node in rows.all(tag)):
        kind = section_kind or kind_of(node)
        ours = stock_for(core, node, kind) if node.line("source") == CORE else None
        # Chummer's id outlasts a change of name, but a few records share one.
        key = key_for(node.line("id")) or key_for(node.name)
        key = key_for(f"{key[:8]} {node.name}") if (kind, key) in taken else key
        taken.add((kind, key))
        yield Record(section, node, ours.kind if ours else kind, ours.id if ours else f"{kind}.{key}", ours)
