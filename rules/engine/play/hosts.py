"""Matrix hosts, for a system that has them. A host has no body: its play state holds all its figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from rules.engine.base.fields import Field, Value, Values
from rules.engine.base.text import Label
from rules.engine.character.build import Build
from rules.engine.character.state import FlagKey, NumberKey, TextKey
from rules.engine.content.ruleset import Ruleset
from rules.engine.play.cards import CardState

POST = TextKey("guard.post")
"""A guard's key among its host's guards."""
SERVES = NumberKey("guard.host", local=True)
"""The id of a guard's host."""
QUARRY = NumberKey("others.quarry", local=True)
"""The runner whom a guard has gone for. It starts a fight only once, so one that the GM has ended stays over."""
FELLED = FlagKey("guard.felled")
"""A guard crashed without taking damage, and its boxes were filled to show that."""
HAND = NumberKey("others.hand", local=True)
"""The runner whose player rolls for a host and its guards."""
PANEL = "matrix"
"""The key of the group of moves that a run is played from."""


@dataclass(frozen=True, slots=True)
class Guard:
    """A defender that a host has started, such as IC. It gets a character of its own at the table."""

    build: Build
    is_noticed: bool
    attacks: bool
    """It attacks intruders, and so joins a fight."""
    waits: bool
    """It sits out the pass in which it arrives."""


@dataclass(frozen=True, slots=True)
class HostView:
    summary: Label
    ratings: Sequence[tuple[Label, int]]
    steps: Sequence[tuple[int, Label]]
    """What the host does as the tally rises, each with the tally that sets it off."""
    tallies: Mapping[int, int]
    """The tally of each runner, by id."""
    alert: Label
    files: Sequence[str]


class Hosts(Protocol):
    difficulties: Mapping[str, Label]

    def fields(self, rules: Ruleset) -> Sequence[Field]: ...

    def values(self, build: Build) -> Values:
        """The host's present values for `fields`. Those that are not set are left out."""

    def generated(self, difficulty: str, picked: Values, rules: Ruleset, source: Random) -> dict[str, Value]:
        """The values that dice decide, to suit those that the GM has `picked`."""

    def written(self, build: Build, values: Values) -> Build:
        """The host with the form's values stored. An invalid value raises a RuleError that names its field."""

    def view(self, build: Build, rules: Ruleset) -> HostView: ...

    def reminders(self, rules: Ruleset) -> Sequence[Label]:
        """The table's rulings that bear on the GM's side of a run."""

    def with_tally(self, build: Build, who: int, tally: int) -> Build: ...

    def at_rest(self, build: Build) -> Build:
        """The host with its run ended: no tallies, no alert and no guards."""

    def ends_with_the_run(self, card: CardState, host_id: int) -> bool:
        """Whether a waiting card is dropped when the GM ends the run on that host."""

    def guards(self, host_id: int, build: Build, rules: Ruleset) -> Mapping[str, Guard]: ...

    def intruders(self, host_id: int, builds: Mapping[int, Build]) -> Mapping[int, Label]:
        """A line of status for each character that is connected to the host, by id."""

    def is_exposed(self, build: Build) -> bool:
        """Whether a runner is where a host's guards can reach it."""

    def known_dangers(self, build: Build, builds: Mapping[int, Build], rules: Ruleset) -> Sequence[Label]:
        """What an exposed runner knows of its host's defences. `builds` holds the table's hosts and guards."""

    def cut_off(self, build: Build) -> Build:
        """The runner, disconnected from any host."""
