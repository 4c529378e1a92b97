"""What the product asks a system about fights, magic and the other moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from rules.core.build import Build
from rules.core.fields import Field, Option
from rules.core.hosts import Hosts
from rules.core.moves import MoveGroup
from rules.core.sheet import Sheet
from rules.core.turns import Initiative

if TYPE_CHECKING:
    from rules.core.run import Run


@dataclass(frozen=True, slots=True)
class Procedure:
    play: Callable[[Run], None]
    version: int = 1
    """Raise it when a stored card would replay differently. Cards of other versions are then read-only."""


def versioned(plays: Mapping[str, Callable[[Run], None]], versions: Mapping[str, int]) -> dict[str, Procedure]:
    """`versions` has those that are past their first."""
    return {key: Procedure(play) for key, play in plays.items()} | {
        key: Procedure(plays[key], version) for key, version in versions.items()
    }


class Fighting(Protocol):
    procedures: Mapping[str, Procedure]
    """By the part of a move's key before the colon."""
    npc_fields: Sequence[Field]
    """The choices that a stat block can make, such as being a grunt."""
    usual_npc: Mapping[str, str]
    """Examples of a stat block's `skills` and `gear`."""

    @property
    def hosts(self) -> Hosts | None:
        """If the GM can write Matrix hosts for it."""

    def npcs(self, force: int) -> Mapping[str, Mapping[str, Any]]:
        """The ready ones, as character files. Spirits come at `force`."""

    def modes(self, sheet: Sheet) -> Sequence[Option]:
        """Where the runner can be acting from: the body, astral space, the Matrix."""

    def initiative(self, sheet: Sheet) -> Initiative: ...

    def new_turn(self, sheet: Sheet) -> Build:
        """With what each turn refills."""

    def after_phase(self, sheet: Sheet) -> Build:
        """Once its action phase is over."""

    def moves(self, sheet: Sheet) -> Sequence[MoveGroup]: ...
