"""What the readers of records work on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from rules.engine.base.text import Label
from rules.engine.content.entries import Effect, Entry
from rules.engine.content.library import Library
from rules.files.books.source.folder import DataFiles
from rules.files.books.source.records import Record, Records
from rules.files.chummer.save.node import Node


class Reading(Protocol):
    """One pass over a set of files."""

    files: DataFiles
    records: Records
    core: Library

    def entry_of(self, record: Record) -> Entry | None:
        """For a record that includes or grants another. None if that one is skipped, or is still being read."""


@dataclass(slots=True)
class Draft:
    """An entry, while its record is read. A reader raises `RuleError` to skip the record."""

    record: Record
    fields: dict[str, Any]
    """Of `Entry`, apart from those below."""
    stats: dict[str, str] = field(default_factory=dict)
    effects: list[Effect] = field(default_factory=list)
    by_hand: list[Label] = field(default_factory=list)
    """What no rule here computes, in words that tell the table what to apply."""
    has_read_bonuses: bool = False
    """Its kind's reader has dealt with them."""

    @property
    def node(self) -> Node:
        return self.record.node


Reader = Callable[[Draft, Reading], None]


@dataclass(frozen=True, slots=True)
class Section:
    """One of Chummer's lists whose records become entries."""

    path: str
    """Its file and its list, such as `armor/mods`."""
    kind: str
    """Of possession; empty where that goes by the record's category."""
    read: Reader
    """Fills in the figures. Bonuses and conditions are read after it, in the same way for every section."""
    reads_bonuses: bool = False
    """`read` deals with the bonuses itself: a mentor's go by its choices, and a spirit's are not the runner's."""
