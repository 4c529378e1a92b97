"""A runner's Matrix attributes: a technomancer's own, or those of the best device in use (SR5-MTX-1)."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.state import NumbersKey

ATTACK, SLEAZE, PROCESSING, FIREWALL = "attack", "sleaze", "data-processing", "firewall"
NAMES = {ATTACK: msg("Attack"), SLEAZE: msg("Sleaze"), PROCESSING: msg("Data Processing"), FIREWALL: msg("Firewall")}
LIVING = {ATTACK: "CHA", SLEAZE: "INT", PROCESSING: "LOG", FIREWALL: "WIL"}
DECK = NumbersKey("deck")
"""A deck's four numbers, in the order of `NAMES`."""
COLD, HOT, ASTRAL = "cold_sim", "hot_sim", "astral"
VR_DICE = {COLD: 3, HOT: 4}
_BEST_FIRST = (PROCESSING, SLEAZE, ATTACK, FIREWALL)


@dataclass(frozen=True, slots=True)
class Persona:
    name: Label
    rating: int
    figures: Mapping[str, int]
    array: tuple[int, ...] = ()
    is_living: bool = False

    @property
    def boxes(self) -> int:
        return matrix_boxes(self.rating)

    def total(self, key: str, bonuses: Bonuses) -> Total:
        own = Term(
            msg("%(figure)s: %(name)s", figure=NAMES[key], name=self.name), self.figures.get(key, 0), "SR5-MTX-1"
        )
        return Total.of(own).plus(bonuses.terms(f"matrix:{key}", conditions=()) if key in self.figures else ())


def matrix_boxes(rating: int) -> int:
    return 8 + -(-rating // 2)


def living(resonance: int, figures: Mapping[str, int]) -> Persona:
    return Persona(msg("Living persona"), resonance, figures, is_living=True)


def best_device(build: Build) -> Persona | None:
    devices = []
    for item in build.possessions.values():
        stats = item.entry.stats
        if item.active and ("array" in stats or "data_processing" in stats):
            figure = {
                key: int(item.figure(stats.get(key, "0"))) for key in ("device_rating", "data_processing", "firewall")
            }
            array = tuple(sorted(map(int, stats.get("array", "").split()), reverse=True))
            figures = _configured(build, array) or {PROCESSING: figure["data_processing"], FIREWALL: figure["firewall"]}
            devices.append(Persona(item.label, figure["device_rating"], figures, array))
    return max(devices, key=lambda device: (device.array, device.figures[PROCESSING]), default=None)


def _configured(build: Build, array: tuple[int, ...]) -> dict[str, int]:
    chosen = DECK.of(build)
    if tuple(sorted(chosen, reverse=True)) == array:
        return dict(zip(NAMES, chosen, strict=False))
    return dict(zip(_BEST_FIRST, array, strict=False))
