"""A host, read from its play state (MAT-4, MAT-7, MX-6). What is awake follows from the tally alone."""

from dataclasses import dataclass
from functools import cached_property

from rules.core.build import Build
from rules.core.house_rules import HouseRules
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.core.turns import OF_OTHERS, SECRET, counted
from rules.sr3.matrix.sheaf import ACTIVE, EVENTS, IC, PASSIVE, Step, read_sheaf

OWN = "host."
RUNS = OF_OTHERS + "runs"
"""How many runs have ended. It matters only to this table's cards, so it stays out of files."""
TALLY, DOWN, NOTICED, WIPED = (SECRET + name for name in ("tally:", "down:", "noticed:", "wiped:"))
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


@dataclass(frozen=True)
class Host:
    build: Build
    rules: HouseRules

    def text(self, key: str) -> str:
        return str(self.build.state.get(OWN + key, ""))

    def number(self, key: str) -> int:
        return counted(self.build, OWN + key)

    @property
    def colour(self) -> int:
        """From 0 for Blue to 3 for Red."""
        return list(COLOURS).index(self.text("colour") or "green")

    @property
    def value(self) -> int:
        return self.number("value")

    @cached_property
    def sheaf(self) -> list[Step]:
        return read_sheaf(self.text("sheaf"))

    @property
    def files(self) -> list[str]:
        return [line.strip() for line in self.text("holds").splitlines() if line.strip()]

    @property
    def tallies(self) -> dict[int, int]:
        return {int(key.removeprefix(TALLY)): int(n) for key, n in self.build.state.items() if key.startswith(TALLY)}

    @property
    def highest(self) -> int:
        return max(self.tallies.values(), default=0)

    @property
    def reached(self) -> list[Step]:
        return [step for step in self.sheaf if step.trigger <= self.highest]

    @property
    def running(self) -> list[Step]:
        return [step for step in self.reached if step.sort in IC and DOWN + step.key not in self.build.state]

    @property
    def alert(self) -> Label:
        sorts = {step.sort for step in self.reached}
        return next((EVENTS[sort] for sort in (ACTIVE, PASSIVE) if sort in sorts), "")

    @property
    def needs_grid_logon(self) -> bool:
        return self.text("reach") in (PUBLIC, PRIVATE) and bool(
            self.number("closed") or not self.rules.on("open-grids")
        )

    @property
    def is_quick(self) -> bool:
        return self.rules.on(QUICK) and self.text("method") != "steps"

    def rating(self, subsystem: str) -> Total:
        return Total.of(Term(SUBSYSTEMS[subsystem], self.number(subsystem), "MAT-4")).plus(
            (
                Term(
                    msg("Harder hosts"), self.rules.number("harder-hosts-bonus") * self.rules.on(HARDER), "MX-6", HARDER
                ),
                Term(self.alert, 2 * bool(self.alert), "MAT-7"),
            )
        )
