"""A character's choices, with no totals. Everything else is worked out from a Build."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from rules.core.fields import Value
from rules.core.possessions import Possession
from rules.core.schema import Schema
from rules.core.typed import fold

DRAFT = "draft"
PLAY = "play"
BUILT_IN = "~"
"""In a built-in weapon's key, between its host's key and its number."""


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
    name: str = ""
    concept: str = ""
    stage: str = DRAFT
    attributes: Mapping[str, int] = field(default_factory=dict)
    """Natural values. One that is left out is at its minimum."""
    skills: Mapping[str, Skill] = field(default_factory=dict)
    possessions: Mapping[str, Possession] = field(default_factory=dict)
    choices: Mapping[str, Value] = field(default_factory=dict)
    damage: Mapping[str, int] = field(default_factory=dict)
    spent: Mapping[str, int] = field(default_factory=dict)
    """Points used from each pool, so that a pool that grows gains a point."""
    state: Mapping[str, Value] = field(default_factory=dict)
    """What play has left on it besides damage, such as rounds fired and an initiative roll. See `turns.py`."""
    pins: Mapping[str, Pin] = field(default_factory=dict)
    karma: int = 0
    nuyen: Decimal = Decimal(0)
    """The ledger's balances. A draft has none: it is priced from its choices."""

    @property
    def is_draft(self) -> bool:
        return self.stage == DRAFT

    def owned(self, kind: str) -> Iterator[Possession]:
        return (item for item in self.possessions.values() if item.entry.kind == kind)

    def held(self, key: str) -> Possession | None:
        """A possession, or a weapon that is built into one."""
        return self.possessions.get(key) or self._built_into(key.rpartition(BUILT_IN)[0]).get(key)

    def with_built_in(self) -> dict[str, Possession]:
        """The possessions, each followed by its built-in weapons, but for those that are owned in their own right."""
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
        """They are never stored, so they cannot be sold, moved or left behind."""
        if not (host := self.possessions.get(key)):
            return {}
        parts = enumerate((part for part in host.entry.includes if part.skill), start=1)
        return {
            f"{key}{BUILT_IN}{number}": Possession(entry=part, host=key, active=host.active, wireless=host.wireless)
            for number, part in parts
        }
