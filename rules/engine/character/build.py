"""A character's choices, with no totals. Everything else is worked out from a Build."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rules.engine.base.fields import Value
from rules.engine.base.parsing import fold
from rules.engine.base.schema import Schema
from rules.engine.character.kinds import CharacterKind
from rules.engine.content.possessions import Possession

DRAFT = "draft"
PLAY = "play"
BUILT_IN = "~"
"""Separates the host's key from the weapon's number, in the key of a built-in weapon."""


class Skill(Schema):
    base: str
    """The key of its definition."""
    detail: str = ""
    """The free name of a knowledge skill, a language or an exotic weapon."""
    rating: int = 0
    specializations: tuple[str, ...] = ()
    attribute: str = ""
    native: bool = False

    @property
    def key(self) -> str:
        return f"{self.base}:{fold(self.detail)}" if self.detail else self.base


class Pin(Schema):
    """A test kept at hand, with the options it was pinned with."""

    test: str
    options: dict[str, Value] = {}
    position: int = 0


@dataclass(frozen=True, slots=True)
class Build:
    system: str
    metatype: str
    """Empty if it has none, which is possible unless it is a person. Read it with `metatype_of`."""
    name: str = ""
    concept: str = ""
    stage: str = DRAFT
    kind: CharacterKind = CharacterKind.RUNNER
    """A stored character keeps its kind for life, so this is never part of a `Change`."""
    attributes: Mapping[str, int] = field(default_factory=dict)
    """Natural values. One that is left out is at its minimum."""
    skills: Mapping[str, Skill] = field(default_factory=dict)
    possessions: Mapping[str, Possession] = field(default_factory=dict)
    choices: Mapping[str, Value] = field(default_factory=dict)
    damage: Mapping[str, int] = field(default_factory=dict)
    spent: Mapping[str, int] = field(default_factory=dict)
    """Points used from each pool, so that a pool that grows gains a point."""
    state: Mapping[str, Value] = field(default_factory=dict)
    """What play has left on it besides damage, such as rounds fired and an initiative roll. See `state.py`."""
    pins: Mapping[str, Pin] = field(default_factory=dict)
    karma: int = 0
    nuyen: Decimal = Decimal(0)
    """The ledger's balances. A draft has none: it is priced from its choices."""

    @property
    def is_draft(self) -> bool:
        return self.stage == DRAFT

    def as_npc(self) -> "Build":
        """For a copy that will belong to the table. Only a runner changes its kind."""
        return replace(self, kind=CharacterKind.NPC) if self.kind is CharacterKind.RUNNER else self

    def as_runner(self) -> "Build":
        """For a copy that will belong to a player. A grunt, a spirit or a drone stays one."""
        return replace(self, kind=CharacterKind.RUNNER) if self.kind is CharacterKind.NPC else self

    def owned(self, kind: str) -> Iterator[Possession]:
        return (item for item in self.possessions.values() if item.entry.kind == kind)

    def held(self, key: str) -> Possession | None:
        """A possession, or a weapon that is built into one."""
        return self.possessions.get(key) or self._built_into(key.rpartition(BUILT_IN)[0]).get(key)

    def with_built_in(self) -> dict[str, Possession]:
        """The possessions, each followed by its built-in weapons.

        A built-in weapon that is also owned is listed once.
        """
        if not any(part.skill for item in self.possessions.values() for part in item.entry.includes):
            return dict(self.possessions)
        weapons = {(item.host, fold(item.entry.name)) for item in self.possessions.values() if item.entry.skill}
        found = {}
        for key, item in self.possessions.items():
            found[key] = item
            for part_key, part in self._built_into(key).items():
                if weapons.isdisjoint((host, fold(part.entry.name)) for host in (key, "")):
                    found[part_key] = part
        return found

    def _built_into(self, key: str) -> dict[str, Possession]:
        """The weapons built into a possession. They are never stored, so they cannot be sold, moved or left behind."""
        if not (host := self.possessions.get(key)):
            return {}
        parts = enumerate((part for part in host.entry.includes if part.skill), start=1)
        return {
            f"{key}{BUILT_IN}{number}": Possession(entry=part, host=key, active=host.active, wireless=host.wireless)
            for number, part in parts
        }
