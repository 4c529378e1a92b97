"""A system's procedures, and which of them plays a card."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.engine.play.cards import CardState
from rules.engine.procedures.replay import CardReplay


@dataclass(frozen=True, slots=True)
class Procedure:
    key: str
    """It plays the moves whose key is this, or begins with this and a colon."""
    play: Callable[[CardReplay], None]
    version: int = 1
    """Raise it when a stored card would replay differently. Cards of other versions are then read-only."""


class Procedures:
    def __init__(self, procedures: Iterable[Procedure]) -> None:
        self.by_key: dict[str, Procedure] = {}
        for procedure in procedures:
            if procedure.key in self.by_key:
                raise ValueError(f"Two procedures have the key {procedure.key!r}.")
            self.by_key[procedure.key] = procedure

    def version_for(self, card: CardState) -> int:
        """The present version of the card's procedure, or 0 if there is no longer such a procedure."""
        procedure = self.by_key.get(card.procedure)
        return procedure.version if procedure else 0

    def play(self, replay: CardReplay) -> CardReplay:
        replay.play(self.by_key[replay.card.procedure].play)
        return replay
