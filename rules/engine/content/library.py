"""Packs of entries, skills and metatypes, and the library of packs that a table plays with."""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from rules.engine.base.parsing import fold
from rules.engine.base.text import FrenchNames, Label, book_name, msg
from rules.engine.content.definitions import Customs, D, Metatype, SkillDefinition
from rules.engine.content.details.creatures import Critter
from rules.engine.content.entries import Entry
from rules.engine.content.grades import Grade

T = TypeVar("T")
Keys = Callable[[Entry], Iterable[Hashable]]
"""Says under which keys an index lists an entry. It also names the index, so it must be a module's own function."""


def _by_kind(entry: Entry) -> tuple[str]:
    return (entry.kind,)


def _by_name(entry: Entry) -> set[str]:
    return {fold(name) for name in (entry.name, *entry.aliases)}


def _by_replaced(entry: Entry) -> list[str]:
    return [entry.replaces] if entry.replaces else []


@dataclass(frozen=True)
class Pack:
    """Content from one source: a core book, a loaded book or a table. Its indexes serve every library that holds it."""

    entries: Mapping[str, Entry] = field(default_factory=dict)
    skills: Mapping[str, SkillDefinition] = field(default_factory=dict)
    metatypes: Mapping[str, Metatype] = field(default_factory=dict)
    french: FrenchNames = field(default_factory=dict)
    grades: Mapping[str, Grade] = field(default_factory=dict)
    critters: Sequence[Critter] = ()
    _indexes: dict[Keys, Mapping[Hashable, Sequence[Entry]]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @classmethod
    def of(cls, customs: Customs, entries: Iterable[Entry] = ()) -> "Pack":
        return cls(
            {entry.id: entry for entry in entries},
            {skill.key: skill for skill in customs.skills},
            {metatype.key: metatype for metatype in customs.metatypes},
        )

    def __bool__(self) -> bool:
        return bool(self.entries or self.skills or self.metatypes)

    def __or__(self, later: "Pack") -> "Pack":
        return Pack(
            {**self.entries, **later.entries},
            {**self.skills, **later.skills},
            {**self.metatypes, **later.metatypes},
            french=later.french or self.french,
            grades={**self.grades, **later.grades},
        )

    def index(self, keys: Keys) -> Mapping[Hashable, Sequence[Entry]]:
        """Made the first time that it is asked for."""
        if keys not in self._indexes:
            index = defaultdict(list)
            for entry in self.entries.values():
                for key in keys(entry):
                    index[key].append(entry)
            self._indexes[keys] = dict(index)
        return self._indexes[keys]


@dataclass(frozen=True)
class Library:
    """Packs in order: the core pack first, and a table's own last. A later pack overrides an earlier one.

    It overrides by using the same id or key, or with an entry that `replaces` another. A replaced entry is no longer
    offered, but is still found by its id and its name, since cards, foci and files may name it.
    """

    stock_packs: tuple[Pack, ...]
    own: Pack = field(default_factory=Pack)
    unticked: Mapping[str, str] = field(default_factory=dict)
    """The names, by code, of its books that the table does not play with. Their content is found, but barred."""
    _stock_entries: dict[str, Entry] = field(default_factory=dict, compare=False, repr=False)
    """Filled when first needed, for all the libraries that are made from this one."""
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @cached_property
    def packs(self) -> tuple[Pack, ...]:
        return (*self.stock_packs, self.own) if self.own else self.stock_packs

    @property
    def core(self) -> Pack:
        return self.stock_packs[0]

    @cached_property
    def stock(self) -> "Library":
        """Without the table's own pack."""
        return replace(self, own=Pack()) if self.own else self

    def with_own(self, own: Pack) -> "Library":
        return replace(self, own=own) if own else self.stock

    @cached_property
    def all_ticked(self) -> "Library":
        return self.ticking(self.unticked)

    def ticking(self, codes: Collection[str]) -> "Library":
        unticked = {code: name for code, name in self.unticked.items() if code not in codes}
        return self if unticked == self.unticked else replace(self, unticked=unticked)

    @cached_property
    def skills(self) -> Mapping[str, SkillDefinition]:
        return _layered(pack.skills for pack in self.packs)

    @cached_property
    def metatypes(self) -> Mapping[str, Metatype]:
        stock = _layered(pack.metatypes for pack in self.stock_packs)
        # A copy that a runner brought stands in only for as long as the table lacks its book.
        own = {key: row for key, row in self.own.metatypes.items() if row.custom or not (row.book and key in stock)}
        return stock | {key: row.in_place_of(stock.get(key)) for key, row in own.items()}

    @cached_property
    def grades(self) -> Mapping[str, Grade]:
        """The first is the usual one."""
        return {key: grade for pack in self.packs for key, grade in pack.grades.items()}

    @cached_property
    def french(self) -> FrenchNames:
        return next((pack.french for pack in reversed(self.packs) if pack.french), {})

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        """By id. Tables that have the same books share one mapping of them."""
        if len(self.stock_packs) > 1 and not self._stock_entries:
            self._stock_entries.update({key: entry for pack in self.stock_packs for key, entry in pack.entries.items()})
        layers: list[Any] = [self.own.entries, self._stock_entries or self.core.entries]
        return ChainMap(*layers) if self.own.entries else layers[1]

    def offered(self, kind: str = "") -> list[Entry]:
        """The entries that a picker lists, of one kind or of all, in the order of their packs."""
        layers, overridden = [], set[Hashable]()
        for pack in reversed(self.packs):
            listed = pack.index(_by_kind).get(kind, ()) if kind else pack.entries.values()
            layers.append([e for e in listed if not e.hidden and e.id not in overridden and self.entries[e.id] is e])
            overridden.update(pack.index(_by_replaced))
        return [entry for layer in reversed(layers) for entry in layer]

    def playable(self, kind: str) -> Sequence[Entry]:
        """Those that are offered, without those of unticked books."""
        if (key := ("playable", kind)) not in self._derived:
            self._derived[key] = tuple(entry for entry in self.offered(kind) if not self.is_unticked(entry))
        entries: Sequence[Entry] = self._derived[key]
        return entries

    @property
    def critters(self) -> dict[str, Critter]:
        """Those of the books that are played with, by id."""
        return {each.id: each for pack in self.packs for each in pack.critters if each.book not in self.unticked}

    def is_unticked(self, entry: Entry) -> bool:
        """A table's own copy of a book's entry is the table's, whatever is ticked."""
        return entry.book in self.unticked and entry.is_stock

    def why_unticked(self, code: str) -> Label:
        """Empty unless the book with that code is loaded and unticked."""
        name = self.unticked.get(code)
        return msg("it is from %(book)s, which this table has not ticked", book=book_name(name)) if name else ""

    def find(self, keys: Keys, key: Hashable) -> list[Entry]:
        """The entries that an index lists under `key`, those of later packs first."""
        listed = (entry for pack in reversed(self.packs) for entry in pack.index(keys).get(key, ()))
        return [entry for entry in listed if self.entries.get(entry.id) is entry]

    def named(self, name: str) -> list[Entry]:
        """The entries with that name or alias, whatever its case and accents, those of later packs first."""
        return self.find(_by_name, fold(name))

    def standing_for(self, entry_id: str) -> Entry | None:
        """The entry with that id, or the table's version of it."""
        return next(iter(self.find(_by_replaced, entry_id)), None) or self.entries.get(entry_id)

    def listed_id(self, entry: Entry) -> str:
        """The id under which it has a possession's entry. Empty for one made by hand, or brought from elsewhere."""
        return next((key for key in (entry.id, entry.replaces) if key in self.entries), "")

    def derived(self, make: Callable[["Library"], T]) -> T:
        """What `make`, a module's own function, gives for this library. It is worked out once and must not change."""
        if make not in self._derived:
            self._derived[make] = make(self)
        result: T = self._derived[make]
        return result


def _layered(layers: Iterable[Mapping[str, D]]) -> dict[str, D]:
    merged: dict[str, D] = {}
    for layer in layers:
        merged |= {key: row.in_place_of(merged.get(key)) if row.custom else row for key, row in layer.items()}
    return merged
