"""A runner's Matrix attributes: a technomancer's own, or those of the best device in use (SR5-MTX-1)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.nesting import Possessions, parts_by_host
from rules.engine.character.state import NumbersKey
from rules.engine.content.links.grants import given_by
from rules.engine.content.possessions import Possession

ATTACK, SLEAZE, PROCESSING, FIREWALL = "attack", "sleaze", "data-processing", "firewall"
NAMES = {ATTACK: msg("Attack"), SLEAZE: msg("Sleaze"), PROCESSING: msg("Data Processing"), FIREWALL: msg("Firewall")}
LIVING = {ATTACK: "CHA", SLEAZE: "INT", PROCESSING: "LOG", FIREWALL: "WIL"}
DECK = NumbersKey("deck")
"""A deck's four numbers, in the order of `NAMES`."""
COLD, HOT, ASTRAL = "cold_sim", "hot_sim", "astral"
VR_DICE = {COLD: 3, HOT: 4}
_STATS = {key: key.replace("-", "_") for key in NAMES}
_BEST_FIRST = (PROCESSING, SLEAZE, ATTACK, FIREWALL)


@dataclass(frozen=True, slots=True)
class Persona:
    name: Label
    rating: int
    figures: Mapping[str, int]
    array: tuple[int, ...] = ()
    is_living: bool = False
    more_boxes: int = 0
    changes: Mapping[str, int] = field(default_factory=dict)
    """What modules add to the numbers of a deck's array, which `figures` include."""

    @property
    def can_hack(self) -> bool:
        return ATTACK in self.figures or SLEAZE in self.figures

    @property
    def boxes(self) -> int:
        return max(1, matrix_boxes(self.rating) + self.more_boxes)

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
    """One that can hack is better than any that cannot."""
    if not (devices := {key: item for key, item in _with_implanted(build) if item.active and _is_device(item)}):
        return None
    parts = parts_by_host(build.possessions)
    personas = (_persona(build, item, list(_modules(parts, key))) for key, item in devices.items())
    return max(personas, key=lambda device: (_power(device), device.figures[PROCESSING]))


def _with_implanted(build: Build) -> Iterator[tuple[str, Possession]]:
    for key, item in build.possessions.items():
        yield key, item
        if item.entry.includes and item.entry.kind == "implant":
            yield from given_by(key, item).items()


def _is_device(item: Possession) -> bool:
    return "array" in item.entry.stats or "data_processing" in item.entry.stats


def _power(device: Persona) -> list[int]:
    return sorted(device.figures.values(), reverse=True) if device.can_hack else []


def _modules(parts: Mapping[str, Possessions], key: str) -> Iterator[Possession]:
    for part_key, part in parts.get(key, {}).items():
        if part.active:
            yield part
            yield from _modules(parts, part_key)


def _number(item: Possession, stat: str) -> int:
    return int(item.figure(item.entry.stats.get(stat, "0")))


def _persona(build: Build, item: Possession, modules: list[Possession]) -> Persona:
    numbers = [int(number) for number in item.entry.stats.get("array", "").split()]
    for module in modules:
        changes = map(int, module.entry.stats.get("array_change", "0 0 0 0").split())
        numbers = [max(0, number + change) for number, change in zip(numbers, changes, strict=False)]
    array = tuple(sorted(numbers, reverse=True))
    own = _configured(build, array) or {key: _number(item, stat) for key, stat in _STATS.items()}
    changes_to = {key: sum(_number(module, f"{stat}_change") for module in modules) for key, stat in _STATS.items()}
    figures = {key: max(0, value + changes_to[key]) for key, value in own.items()}
    figures = {key: value for key, value in figures.items() if value or array or key in (PROCESSING, FIREWALL)}
    boxes = sum(_number(module, "matrix_boxes_change") for module in modules)
    changed = {key: change for key, change in changes_to.items() if array and change}
    return Persona(item.label, _number(item, "device_rating"), figures, array, more_boxes=boxes, changes=changed)


def _configured(build: Build, array: tuple[int, ...]) -> dict[str, int]:
    chosen = DECK.of(build)
    if tuple(sorted(chosen, reverse=True)) == array:
        return dict(zip(NAMES, chosen, strict=False))
    return dict(zip(_BEST_FIRST, array, strict=False))
