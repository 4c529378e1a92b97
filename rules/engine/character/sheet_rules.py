"""How a system works out a sheet, and reads the possessions and effects on it."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Protocol

from rules.engine.base.fields import Field, Option
from rules.engine.base.text import Label
from rules.engine.character.build import Build
from rules.engine.character.kinds import CharacterKind
from rules.engine.character.sheet import Figure, Sheet, SheetCalculation
from rules.engine.content.definitions import (
    Metatype,
)
from rules.engine.content.entries import Entry
from rules.engine.content.ruleset import Ruleset
from rules.engine.content.system_content import Content


class SheetRules(Hashable, Protocol):
    key: str
    """The system's key, such as `sr5`."""
    content: Content
    sheets: Mapping[CharacterKind, SheetCalculation]
    """The kinds of character that the system has, each with its calculation."""

    def sheet(self, build: Build, rules: Ruleset) -> Sheet: ...

    def damaged(self, sheet: Sheet, track: str, boxes: int) -> Build:
        """The build after taking `boxes` of damage, or healing if that is negative."""

    def ruled(self, entry: Entry, rules: Ruleset) -> Entry:
        """The entry with the figures that house rules give it."""

    def describe_attack(self, sheet: Sheet, key: str) -> Label:
        """The damage of a possession, worked out for this runner."""

    def possession_figures(self, sheet: Sheet, key: str) -> Mapping[str, Figure]:
        """The figures of a weapon or a vehicle with its parts, each under the key of the stat that it stands for.

        A list of possessions shows those that have a `text`.
        """

    def target_groups(self, rules: Ruleset, sheet: Sheet | None) -> Sequence[tuple[Label, Sequence[Option]]]:
        """What an effect can change, in groups. A sheet adds its freely named skills."""

    def metatype_fields(self, rules: Ruleset, metatype: Metatype) -> Sequence[Field]:
        """What describes a metatype besides its bounds, each with its present value as the default."""


class SheetsByKind:
    """Every system inherits `sheet` from here, so that only a build's kind chooses its calculation."""

    sheets: Mapping[CharacterKind, SheetCalculation]

    def sheet(self, build: Build, rules: Ruleset) -> Sheet:
        return self.sheets[build.kind](build, rules)
