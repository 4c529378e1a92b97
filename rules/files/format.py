"""The shape of a character file. docs/files.md describes it for people."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field, model_validator

from rules.core import limits
from rules.core.entries import Key, Name, Note, Rating, Switch
from rules.core.schema import Schema, decimal, whole
from rules.core.typed import fold, once

FORMAT = "safehouse-character"
VERSION = 1


class Written(Schema):
    """Written by a person: keys may be in any case, and null means left out."""

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        return tidy_keys(data) if isinstance(data, dict) else data


def tidy_keys(data: dict[str, Any]) -> dict[str, Any]:
    return once((fold(key).replace(" ", "_"), value) for key, value in data.items() if value is not None)


class WrittenSkill(Written):
    name: Key
    kind: Name = ""
    rating: Rating = 0
    specializations: Annotated[tuple[Name, ...], Field(max_length=limits.SPECIALIZATIONS)] = ()
    attribute: Name = ""
    native: Switch = False


class WrittenPossession(Written):
    kind: Name
    name: Key
    rating: Rating = 0
    quantity: Annotated[int, whole(1, limits.QUANTITY)] = 1
    subject: Key = ""
    active: Switch = True
    notes: Note = ""
    entry: dict[str, Any] | None = None

    def own_entry(self) -> dict[str, Any]:
        """The fields of the `Entry` that it carries."""
        entry = {"kind": self.kind, "name": self.name, **tidy_keys(self.entry or {})}
        if isinstance(effects := entry.get("effects"), list):
            entry["effects"] = [tidy_keys(effect) if isinstance(effect, dict) else effect for effect in effects]
        return entry


class CharacterFile(Written):
    format: Name
    version: Annotated[int, whole(1, 1_000_000)]
    system: Name
    metatype: Name
    name: Name = ""
    concept: Name = ""
    stage: Name = "draft"
    story: Note = ""
    attributes: dict[str, Rating] = Field(default_factory=dict)
    skills: Annotated[tuple[WrittenSkill, ...], Field(max_length=limits.SKILLS)] = ()
    possessions: Annotated[tuple[WrittenPossession, ...], Field(max_length=limits.POSSESSIONS)] = ()
    choices: dict[str, Any] = Field(default_factory=dict)
    damage: dict[str, Annotated[int, whole(0, limits.DAMAGE)]] = Field(default_factory=dict)
    spent: dict[str, Rating] = Field(default_factory=dict)
    pinned: Annotated[tuple[Key, ...], Field(max_length=limits.PINS)] = ()
    house_rules: dict[str, Any] = Field(default_factory=dict)
    karma: Annotated[int, whole(-limits.KARMA, limits.KARMA)] = 0
    nuyen: Annotated[Decimal, decimal(-limits.NUYEN, limits.NUYEN, 2)] = Decimal(0)
