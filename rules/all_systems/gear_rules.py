"""What the shared rules need to be told of the system that uses them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.core.build import Build
from rules.core.entries import Entry
from rules.core.house_rules import HouseRules
from rules.core.kinds import Kind
from rules.core.sheet import Sheet
from rules.core.text import Label


@dataclass(frozen=True, slots=True)
class Edition:
    cites: Mapping[str, str]
    """The id of the system's own rule on each topic."""
    kinds: Mapping[str, Kind]
    catalogue: Mapping[str, Entry]
    strength: str
    """The key of the attribute that stands for Strength."""
    traits: Callable[[Build], set[str]]
    """What an entry can require: `magic`, `resonance`, `adept`, `magician` or `mundane`."""
    why_closed: Callable[[Build, str], Label]
    """Why a runner cannot learn a magical skill or kind of possession; empty if they can."""
    availability_cap: Callable[[Sheet], int]
    device_cap: Callable[[Sheet], int] | None = None
    ruled: Callable[[Entry, HouseRules], Entry] = lambda entry, _: entry
    ranks_in_one: int = 1
    """How many of the catalogue's skill ranks one of the system's is worth."""
