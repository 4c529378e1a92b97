"""A host, read from its play state (MAT-4, MAT-7, MX-6). Its alert and its running IC follow from the tally."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.state import CountKey, FlagKey, KeyFamily, NumberKey, StateKey, TextKey, Until
from rules.engine.content.ruleset import Ruleset
from rules.sr3.moves.matrix.state.sheaf import ACTIVE, EVENTS, IC, PASSIVE, TriggerStep, read_sheaf

RUNS = CountKey("others.runs", local=True)
"""How many runs have ended. It matters only to this table's cards, so it stays out of files."""
TALLY = KeyFamily(CountKey("gm.tally:", Until.RUN_ENDS, secret=True, local=True))
"""By a decker's id."""
DOWN = KeyFamily(FlagKey("gm.down:", Until.RUN_ENDS, secret=True))
"""By the key of a step in the sheaf: its IC has crashed."""
NOTICED = KeyFamily(FlagKey("gm.noticed:", Until.RUN_ENDS, secret=True))
"""By the key of a step in the sheaf: a decker has seen its IC."""
WIPED = KeyFamily(FlagKey("gm.wiped:", Until.RUN_ENDS, secret=True))
"""By a file's name."""
COLOURS = {"blue": msg("Blue"), "green": msg("Green"), "orange": msg("Orange"), "red": msg("Red")}
SUBSYSTEMS = {
    "access": msg("Access"),
    "control": msg("Control"),
    "index": msg("Index"),
    "files": msg("Files"),
    "slave": msg("Slave"),
}
PUBLIC, PRIVATE, WIRELESS, WIRED = "public", "private", "wireless", "wired"
REACHES = {
    WIRED: msg("Wired, on site"),
    PUBLIC: msg("Public grid"),
    PRIVATE: msg("Private grid"),
    WIRELESS: msg("Wireless"),
}
HARDER, QUICK = "harder-hosts", "quick-decking"
COLOUR, REACH, METHOD = TextKey("host.colour"), TextKey("host.reach"), TextKey("host.method")
SHEAF, FILES, CLOSED = TextKey("host.sheaf"), TextKey("host.holds"), FlagKey("host.closed")
VALUE, GRID_VALUE, GRID_ACCESS = NumberKey("host.value"), NumberKey("host.grid-value"), NumberKey("host.grid-access")
RATINGS = {subsystem: NumberKey(f"host.{subsystem}") for subsystem in SUBSYSTEMS}
_OF_THE_FORM: list[StateKey[Any]] = [COLOUR, REACH, METHOD, SHEAF, FILES, CLOSED, VALUE, GRID_VALUE, GRID_ACCESS]
BY_FIELD = {key.name.removeprefix("host."): key for key in (*_OF_THE_FORM, *RATINGS.values())}
"""Where each field of the GM's form is kept. Who may see them follows the host's `reveal`, as with an NPC's ratings."""


@dataclass(frozen=True)
class Host:
    build: Build
    rules: Ruleset

    @property
    def reach(self) -> str:
        return REACH.of(self.build)

    @property
    def colour(self) -> int:
        """From 0 for Blue to 3 for Red."""
        return list(COLOURS).index(COLOUR.of(self.build) or "green")

    @property
    def value(self) -> int:
        return VALUE.of(self.build)

    @cached_property
    def sheaf(self) -> list[TriggerStep]:
        return read_sheaf(SHEAF.of(self.build))

    @property
    def files(self) -> list[str]:
        return [line.strip() for line in FILES.of(self.build).splitlines() if line.strip()]

    @property
    def tallies(self) -> dict[int, int]:
        return {int(who): key.of(self.build) for who, key in TALLY.members(self.build).items()}

    @property
    def highest(self) -> int:
        return max(self.tallies.values(), default=0)

    @property
    def reached(self) -> list[TriggerStep]:
        return [step for step in self.sheaf if step.trigger <= self.highest]

    @property
    def running(self) -> list[TriggerStep]:
        return [step for step in self.reached if step.sort in IC and not DOWN[step.key].is_set(self.build)]

    @property
    def alert(self) -> Label:
        sorts = {step.sort for step in self.reached}
        return next((EVENTS[sort] for sort in (ACTIVE, PASSIVE) if sort in sorts), "")

    @property
    def needs_grid_logon(self) -> bool:
        return self.reach in (PUBLIC, PRIVATE) and (CLOSED.is_set(self.build) or not self.rules.on("open-grids"))

    @property
    def is_quick(self) -> bool:
        return self.rules.on(QUICK) and METHOD.of(self.build) != "steps"

    def rating(self, subsystem: str) -> Total:
        return Total.of(Term(SUBSYSTEMS[subsystem], RATINGS[subsystem].of(self.build), "MAT-4")).plus(
            (
                Term(
                    msg("Harder hosts"), self.rules.number("harder-hosts-bonus") * self.rules.on(HARDER), "MX-6", HARDER
                ),
                Term(self.alert, 2 * bool(self.alert), "MAT-7"),
            )
        )
