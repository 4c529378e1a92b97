"""The characters that a card is played among."""

from dataclasses import dataclass
from typing import TypeVar

from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.engine.character.build import Build

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Party:
    build: Build
    is_npc: bool = False
    is_listed: bool = True
    """Whether the user who is choosing may pick this character as a target."""
    is_automatic: bool = False
    is_open: bool = True
    """Whether players may see its figures."""
    is_hidden: bool = False
    """Whether the character is hidden, so that its name must not be written on anyone else's sheet."""


class Present(dict[int, T]):
    """A dict by character id. Looking up someone who has left the table, or been deleted, raises `GoneError`."""

    def __missing__(self, who: int) -> T:
        raise GoneError(who)


class GoneError(RuleError):
    def __init__(self, who: int) -> None:
        super().__init__(msg("Someone on that card has left the table."))
        self.who = who
