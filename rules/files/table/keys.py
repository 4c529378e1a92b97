"""Which key each row of a table file takes, so that it replaces an earlier version of itself and nothing else."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import quoted
from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import is_plain, key_for, long_key_for, same_name
from rules.engine.content.definitions import Metatype
from rules.engine.content.details.kits import Kit, KitLine
from rules.engine.content.details.requirements import renamed
from rules.engine.content.entries import Entry

P = TypeVar("P", Entry, Metatype)
_LISTS_OF_IDS = ("excludes", "fits", "holds", "limit_with", "suspended_by")


@dataclass(frozen=True, slots=True)
class Named:
    """A row of a file, or what a table already holds."""

    key: str
    """Empty if the file leaves it out."""
    name: str
    kind: str = ""
    written_kind: str = ""
    """An entry's kind as the file spells it, which starts its key."""

    @property
    def short_key(self) -> str:
        return key_for(f"{self.written_kind} {self.name}")

    @property
    def long_key(self) -> str:
        return long_key_for(f"{self.kind} {self.name}")

    def is_called_as(self, other: "Named") -> bool:
        return self.kind == other.kind and same_name(self.name, other.name)

    def takes_over(self, holder: "Named") -> bool:
        """Whether `holder`, which has this row's short key under another name, is this row before a renaming."""
        is_lookalike = key_for(f"{self.written_kind} {holder.name}") == self.short_key
        return self.kind == holder.kind and not is_lookalike and bool(self.key or is_plain(self.name))


def keys_for(rows: Sequence[Named], held: Sequence[Named], stock: Sequence[Named] = ()) -> list[str]:
    """`held` is all that the table has. `stock` is the system's own, whose keys mean the same at every table.

    A key that only spells out the row's name is treated as if left out: another table may have made it of another name.
    """
    holders = {key_for(each.key): each for each in held}
    usual = {each.key: each for each in stock}
    keys: dict[int, str] = {}
    taken: set[str] = set()

    def give(place: int, key: str) -> None:
        if key in taken:
            raise RuleError(msg("“%(name)s” is given twice.", name=quoted(rows[place].name)))
        taken.add(key)
        keys[place] = holders[key].key if key in holders else key

    for place, row in enumerate(rows):
        if key := _fixed_key(row, holders, usual):
            give(place, key)
    # Of two names that make one short key, the one that it spells in full has it.
    waiting = sorted(
        set(range(len(rows))) - set(keys), key=lambda at: (not rows[at].key, not is_plain(rows[at].name), at)
    )
    named: set[str] = set()
    for place in waiting:
        row = rows[place]
        key = key_for(row.key) or row.short_key
        is_free = (
            key and key not in taken and (key not in holders or (key not in usual and row.takes_over(holders[key])))
        )
        give(place, key if is_free and row.long_key not in named else row.long_key)
        if not row.key:
            taken.add(row.long_key)
            named.add(row.long_key)
    return [keys[place] for place in range(len(rows))]


def _fixed_key(row: Named, holders: Mapping[str, Named], usual: Mapping[str, Named]) -> str:
    """The key that the file's author chose, or that of an earlier version."""
    given, made = key_for(row.key), (row.short_key, row.long_key)
    if given and (given in usual or given not in made):
        return given
    for key in (given, *made):
        if any(key in known and row.is_called_as(known[key]) for known in (holders, usual)):
            return key
    return ""


def moved_keys(rows: Sequence[Named], keys: Sequence[str], stock: Collection[str] = ()) -> dict[str, str]:
    """From the key by which the file points at a row to the one that it was given, where those differ."""
    written = (key_for(row.key) or row.short_key for row in rows)
    kept = {*keys, *stock, ""}
    return {old: new for old, new in zip(written, keys, strict=True) if old not in kept}


@dataclass(frozen=True, slots=True)
class Pointers:
    """Keeps what a file says of its own skills, metatypes and entries pointing at them."""

    skills: Mapping[str, str]
    others: Mapping[str, str]
    """By `metatype:KEY` and by an entry's id."""

    def in_effects(self, holder: P) -> P:
        effects = tuple(
            effect.model_copy(
                update={
                    **{name: self._target(getattr(effect, name)) for name in ("target", "only_on", "not_on")},
                    "only_for": tuple(map(self._skill, effect.only_for)),
                }
            )
            for effect in holder.effects
        )
        return holder.model_copy(update={"effects": effects})

    def in_entry(self, entry: Entry) -> Entry:
        if not (self.skills or self.others):
            return entry
        names = {**self.others, **{f"skill:{old}": f"skill:{new}" for old, new in self.skills.items()}}
        update = {
            "skill": self._skill(entry.skill),
            "subjects": tuple(map(self._skill, entry.subjects)) if entry.subject == "skill" else entry.subjects,
            "includes": tuple(map(self.in_entry, entry.includes)),
            "kit": entry.kit and self._in_kit(entry.kit),
            **{name: tuple(map(self._other, getattr(entry, name))) for name in _LISTS_OF_IDS},
            **{name: renamed(getattr(entry, name), names) for name in ("requires", "karma_if")},
        }
        return self.in_effects(entry).model_copy(update=update)

    def _in_kit(self, kit: Kit) -> Kit:
        skills = {self._skill(key): rating for key, rating in kit.skills.items()}
        return kit.model_copy(update={"things": tuple(map(self._in_line, kit.things)), "skills": skills})

    def _in_line(self, line: KitLine) -> KitLine:
        return line.model_copy(update={"id": self._other(line.id), "parts": tuple(map(self._in_line, line.parts))})

    def _skill(self, key: str) -> str:
        return self.skills.get(key, key)

    def _other(self, name: str) -> str:
        return self.others.get(name, name)

    def _target(self, target: str) -> str:
        family, colon, key = target.partition(":")
        return (
            family + colon + self._skill(key) if family in ("skill", "skill_limit", "aptitude", "accuracy") else target
        )
