"""A cyberdeck, with its persona and the utilities that are loaded (MAT-1, 2 and 6)."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.state import CountKey, KeyFamily, Until
from rules.engine.content.possessions import Possession
from rules.engine.play.turns import Initiative

PERSONA = {"bod": msg("Bod"), "evasion": msg("Evasion"), "masking": msg("Masking"), "sensor": msg("Sensor")}
BURNT = KeyFamily(CountKey("deck.burnt:"))
"""By deck: the MPCP that it has lost for good."""
ICON = CountKey("matrix.icon", Until.DISCONNECTED)
"""The boxes filled on the icon."""
CRIPPLED = KeyFamily(CountKey("matrix.crippled:", Until.DISCONNECTED))
"""By persona rating: the points that it has lost."""
WORN = KeyFamily(CountKey("matrix.worn:", Until.DISCONNECTED))
"""By utility: the points that it has lost."""
SUPPRESSED = CountKey("matrix.suppressed", Until.DISCONNECTED)
"""How many crashed IC the decker is suppressing."""


@dataclass(frozen=True, slots=True)
class Deck:
    key: str
    name: Label
    mpcp: int
    hardening: int
    active_memory: int
    storage: int
    response: int
    persona: Mapping[str, int]
    """The persona's ratings as they were set, before any damage."""
    build: Build

    def rating(self, key: str) -> int:
        return max(0, min(self.mpcp, self.persona[key]) - CRIPPLED[key].of(self.build))

    @property
    def loaded(self) -> dict[str, Possession]:
        return {
            key: item for key, item in self.build.possessions.items() if item.entry.kind == "program" and item.active
        }

    def program(self, utility: str) -> tuple[str, Possession] | None:
        fitting = (pair for pair in self.loaded.items() if pair[1].entry.stats.get("utility") == utility)
        return max(fitting, key=lambda pair: pair[1].rating, default=None)

    def utility(self, utility: str) -> int:
        found = self.program(utility)
        return max(0, min(self.mpcp, found[1].rating) - WORN[utility].of(self.build)) if found else 0

    def initiative(self, reaction: int) -> Initiative:
        response = min(3, self.response, self.mpcp // 4)
        score = Total.of(Term(msg("Unboosted Reaction"), reaction, "MAT-3"))
        return Initiative(
            score.plus([Term(msg("Response Increase"), 2 * response, "MAT-3")]), 1 + response, (reaction,)
        )

    @property
    def detection(self) -> Total:
        total = Total.of(
            Term(PERSONA["masking"], self.rating("masking"), "MAT-2"),
            Term(msg("Sleaze"), self.utility("sleaze"), "MAT-2"),
        )
        half = Term(msg("Halved, rounded up"), -(total.value // 2), "MAT-2")
        return total.plus([half, Term(msg("Suppressed IC"), -SUPPRESSED.of(self.build), "MAT-7")])


def deck_of(build: Build) -> Deck | None:
    """The best deck that is in use. A persona rating that was not set gets an even share."""
    decks = {key: item for key, item in build.possessions.items() if item.entry.kind == "deck" and item.active}
    if not decks:
        return None

    def figure(item: Possession, key: str) -> int:
        return int(item.figure(item.entry.stats.get(key, "0")))

    own_key, best = max(decks.items(), key=lambda pair: figure(pair[1], "mpcp"))
    mpcp = figure(best, "mpcp")
    persona = {key: int(build.choices.get(f"persona.{key}") or max(1, 3 * mpcp // 4)) for key in PERSONA}
    hardening, active, storage, response = (
        figure(best, key) for key in ("hardening", "active_memory", "storage", "response")
    )
    return Deck(
        own_key,
        best.label,
        max(0, mpcp - BURNT[own_key].of(build)),
        hardening,
        active,
        storage,
        response,
        persona,
        build,
    )
