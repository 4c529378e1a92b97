"""What the product asks a system about fights, magic and the other moves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from rules.core.build import Build
from rules.core.fields import Field, Option
from rules.core.hosts import Hosts
from rules.core.moves import MoveGroup
from rules.core.sheet import Sheet
from rules.core.turns import Initiative

if TYPE_CHECKING:
    from rules.core.run import Run


class Fighting(Protocol):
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

    def play(self, run: Run) -> None:
        """Plays the procedure of `run.card.move`. An unknown one is a RuleError."""
