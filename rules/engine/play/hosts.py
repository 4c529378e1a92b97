"""Matrix hosts, for a system that has them. A host is an NPC with no body: all that it is lives in its play state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Protocol

from rules.core.build import Build
from rules.core.fields import Field, Value, Values
from rules.core.house_rules import HouseRules
from rules.core.text import Label
from rules.core.turns import OF_OTHERS

if TYPE_CHECKING:
    from rules.core.cards import CardState

VIRTUAL, HOST, GUARD = "virtual", "host", "guard"
"""The state of a character with no body, and its two values."""
POST, SERVES = "guard.post", "guard.host"
"""A guard's key among its host's guards, and that host's id."""
HAND = OF_OTHERS + "hand"
"""The runner whose player rolls for a host and its guards."""
PANEL = "matrix"
"""The key of the group of moves that a run is played from."""


@dataclass(frozen=True, slots=True)
class Guard:
    """Something that a host has set loose, and that so needs a place at the table."""

    build: Build
    is_noticed: bool
    attacks: bool
    """It does more than watch."""
    waits: bool
    """It sits out the pass in which it arrives."""


@dataclass(frozen=True, slots=True)
class HostView:
    summary: Label
    ratings: Sequence[tuple[Label, int]]
    steps: Sequence[tuple[int, Label]]
    """Each with the tally that sets it off."""
    tallies: Mapping[int, int]
    """By runner."""
    alert: Label
    files: Sequence[str]


class Hosts(Protocol):
    difficulties: Mapping[str, Label]

    def fields(self, rules: HouseRules) -> Sequence[Field]: ...

    def values(self, build: Build) -> Values:
        """Those of `fields`, as far as they are set."""

    def generated(self, difficulty: str, picked: Values, rules: HouseRules, source: Random) -> dict[str, Value]:
        """The values that dice decide, to suit those that the GM has `picked`."""

    def written(self, build: Build, values: Values) -> Build:
        """A value that makes no sense is a RuleError at its field."""

    def view(self, build: Build, rules: HouseRules) -> HostView: ...

    def reminders(self, rules: HouseRules) -> Sequence[Label]:
        """The table's rulings that bear on the GM's side of a run."""

    def with_tally(self, build: Build, who: int, tally: int) -> Build: ...

    def at_rest(self, build: Build) -> Build:
        """As it is before any run."""

    def ends_with_the_run(self, card: "CardState", host_id: int) -> bool:
        """Whether a waiting card is dropped when the GM ends the run on that host."""

    def guards(self, host_id: int, build: Build, rules: HouseRules) -> Mapping[str, Guard]: ...

    def intruders(self, host_id: int, builds: Mapping[int, Build]) -> Mapping[int, Label]:
        """Those who are connected to it, each with how it stands."""

    def is_exposed(self, build: Build) -> bool:
        """Whether a runner is where a host's guards can reach it."""

    def sightings(self, build: Build, builds: Mapping[int, Build], rules: HouseRules) -> Sequence[Label]:
        """What such a runner knows of its host's defences. `builds` holds the table's hosts and guards."""

    def cut_off(self, build: Build) -> Build:
        """A runner, with no connection left."""
