"""The records of Chummer's lists, and the id of the entry that each one is."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, SubElement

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
    is_repeat: bool = False
    """An earlier record has both its id and its name."""

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def title(self) -> str:
        """What a person can find it by, even if it has no name."""
        file, _, listed = self.section.partition("/")
        clue = self.node.line("id") or " ".join(filter(None, map(self.node.line, ("category", "source", "page"))))
        return self.name or f"{file}.xml, {listed}: {clue or '?'}"

    @property
    def book(self) -> str:
        return self.node.line("source") or _BOOKS.get(self.section, "")

    @property
    def is_hidden(self) -> bool:
        return self.node.has("hide")


class Records:
    def __init__(self, files: DataFiles, kinds: Mapping[str, str], core: Library) -> None:
        """`kinds` has the kind of possession of each section, or nothing where that goes by the record's category."""
        taken: dict[str, Record] = {}
        self._sections = {path: list(_records(files, path, kind, core, taken)) for path, kind in kinds.items()}
        self._named = {
            (record.section, reference): record
            for records in self._sections.values()
            for record in reversed(records)
            for reference in (record.node.word("name"), record.node.word("id"))
            if reference
        }
        self.files = files
        self._derived: dict[object, Any] = {}

    def derived(self, make: Callable[..., T], *more: Hashable) -> T:
        """What `make`, a module's own function, gives for these records and `more`. It is worked out once."""
        if (key := (make, *more)) not in self._derived:
            self._derived[key] = make(self, *more)
        result: T = self._derived[key]
        return result

    def of(self, section: str) -> list[Record]:
        return self._sections.get(section, [])

    def find(self, reference: str, *sections: str) -> Record | None:
        """The record with that name or Chummer id, in the first of these sections that has one."""
        key = fold(reference)
        return next(filter(None, (self._named.get((section, key)) for section in sections)), None)


def with_texts(node: Node, texts: dict[str, str]) -> Node:
    """A creature or a variant of one, without its variants and with what it inherits."""
    element = Element(node.tag)
    element.extend(child for child in node.element if child.tag not in (*texts, "metavariants"))
    for tag, text in texts.items():
        SubElement(element, tag).text = text
    return Node(element)


def _records(
    files: DataFiles, section: str, section_kind: str, core: Library, taken: dict[str, Record]
) -> Iterator[Record]:
    file, _, listed = section.partition("/")
    rows = files.root(file).first(listed)
    for node in (node for tag in rows.tags for node in rows.all(tag)):
        kind = section_kind or kind_of(node)
        ours = stock_for(core, node, kind) if node.line("source") == CORE else None
        # Chummer's id outlasts a change of name, but a few records share one.
        key = key_for(node.line("id")) or key_for(node.name)
        ids = (f"{kind}.{key}", f"{kind}.{key_for(f'{key[:8]} {node.name}')}")
        free = next((each for each in ids if each not in core.entries and _is_free(taken.get(each), section, node)), "")
        if ours:
            record = Record(section, node, ours.kind, ours.id, ours)
        else:
            record = Record(section, node, kind, free or ids[1], None, is_repeat=not free)
        taken[free] = record
        yield record


def _is_free(holder: Record | None, section: str, node: Node) -> bool:
    """Drugs and programs are listed in two files under one id, and are one entry."""
    return not holder or (holder.section != section and holder.node.word("name") == node.word("name"))
