"""What the shared rules need to be told of the system that uses them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.engine.base.text import Label
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.possession_kinds import PossessionKind
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class GearRules:
    cites: Mapping[str, str]
    """The id of the system's own rule on each topic."""
    kinds: Mapping[str, PossessionKind]
    strength: str
    """The key of the attribute that stands for Strength."""
    traits: Callable[[Sheet], set[str]]
    """Which of the `TRAITS` that an entry can require a runner has."""
    why_closed: Callable[[Sheet, Possession], Label]
    """Why a runner cannot have something of a kind that needs a talent; empty if they can."""
    availability_cap: Callable[[Sheet], int]
    device_cap: Callable[[Sheet], int] | None = None
    ruled: Callable[[Entry, Ruleset], Entry] = lambda entry, _: entry
    talent: Callable[[Build], str] = lambda _: ""
    """Which of the `TALENTS` that an entry can require a runner has."""
    grade: Callable[[Sheet], int] = lambda sheet: int(sheet.build.choices.get("grade", 0))
    """Of initiation or submersion."""
    level: Callable[[Sheet], str] = lambda _: "standard"
    ranks_in_one: int = 1
    """How many of the catalogue's skill ranks one of the system's is worth."""
