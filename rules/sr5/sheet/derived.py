"""Limits, initiative away from the body, movement, lifting and armour (SR5-DER, SR5-CBT-12)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import ceil

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, rated
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.sheet import AttributeLine, Figure
from rules.engine.content.ruleset import Ruleset
from rules.sr5.sheet.movement import PACES, pace
from rules.sr5_sra.sheet import condition
from rules.sr5_sra.sheet.persona import PROCESSING, best_device

LIMITS: dict[str, tuple[Label, tuple[str, ...]]] = {
    "physical": (msg("Physical limit"), ("STR", "BOD", "REA")),
    "mental": (msg("Mental limit"), ("LOG", "INT", "WIL")),
    "social": (msg("Social limit"), ("CHA", "WIL")),
}
ASTRAL = "astral"
_MATRIX = {"cold_sim": (msg("Cold-sim initiative"), 3, ""), "hot_sim": (msg("Hot-sim initiative"), 4, "when-hot-sim")}
_WEIGHTS = {"lift": (msg("Lift"), 15), "carry": (msg("Carry"), 10), "overhead": (msg("Overhead"), 5)}

Lazy = dict[str, Callable[[], Figure]]


@dataclass(frozen=True, slots=True)
class Derived:
    build: Build
    rules: Ruleset
    bonuses: Bonuses
    attributes: Mapping[str, AttributeLine]
    essence: Total
    wounds: Figure

    def term(self, key: str, rule: str, times: int = 1) -> Term:
        line = self.attributes[key]
        label = line.name if times == 1 else msg("%(name)s × %(times)s", name=rated(line.name, line.value), times=times)
        return Term(label, line.value * times, rule)

    def limit(self, key: str) -> Figure:
        if key == ASTRAL:
            better = max((self.limit("mental"), self.limit("social")), key=lambda figure: figure.total.value)
            total = Total.of(Term(better.name, better.total.value, "SR5-DER-1"))
            note = msg("The higher of the Mental and Social limits.")
            return Figure(msg("Astral limit"), total.plus(self.bonuses.terms("limit:astral")), note=note)
        name, (doubled, *others) = LIMITS[key]
        terms = [self.term(doubled, "SR5-DER-1", 2), *(self.term(other, "SR5-DER-1") for other in others)]
        total = Total((*terms, *([Term(msg("Essence"), self.essence.amount)] if key == "social" else [])))
        third = Term(msg("Keeping a third, rounded up"), ceil(total.amount / 3) - total.amount, "SR5-DER-1")
        return Figure(name, total.plus([third, *self.bonuses.terms(f"limit:{key}")]))

    def armour(self) -> Figure:
        accessories = Total().plus(self.bonuses.terms("armour_accessory"))
        accessories = accessories.at_most(self.attributes["STR"].value, msg("Accessories count up to Strength"))
        return Figure(msg("Armour"), Total().plus([*self.bonuses.terms("armour"), *accessories.terms]))

    def astral_dice(self) -> Figure:
        setting = "astral-initiative-dice"
        base = Term(msg("Base"), self.rules.number(setting), "SR5-DER-2", self.rules.changed(setting))
        return condition.initiative_dice(msg("Initiative dice"), base, ())

    def astral_initiative(self) -> Figure:
        figures = {"wound_modifier": self.wounds, "astral_dice": self.astral_dice()}
        score = Total.of(self.term("INT", "SR5-DER-2", 2))
        return condition.initiative(msg("Astral initiative"), score, figures, "astral_dice")

    def data_processing(self) -> Total:
        if self.attributes["RES"].value:
            return Total.of(self.term("LOG", "SR5-MTX-1")).plus(self.bonuses.terms(f"matrix:{PROCESSING}"))
        device = best_device(self.build)
        return device.total(PROCESSING, self.bonuses) if device else Total.of(Term(msg("No device"), 0))

    def matrix_dice(self, mode: str) -> Figure:
        _, dice, situation = _MATRIX[mode]
        bonuses = self.bonuses.terms("matrix_initiative_dice", conditions=[situation])
        return condition.initiative_dice(msg("Initiative dice"), Term(msg("Base"), dice, "SR5-DER-2"), bonuses)

    def matrix_initiative(self, mode: str) -> Figure:
        score = self.data_processing().plus([self.term("INT", "SR5-DER-2"), *self.bonuses.terms("matrix_initiative")])
        figures = {"wound_modifier": self.wounds, f"{mode}_dice": self.matrix_dice(mode)}
        return condition.initiative(_MATRIX[mode][0], score, figures, f"{mode}_dice")

    def weight(self, key: str) -> Figure:
        name, times = _WEIGHTS[key]
        total = Total.of(self.term("STR", "SR5-DER-6", times))
        note = msg("Each hit on a Lift and carry test adds %(kilograms)s kg.", kilograms=times)
        return Figure(name, total, msg("%(kilograms)s kg", kilograms=total.value), note)

    def figures(self) -> Lazy:
        return {
            "armour": self.armour,
            **{f"{key}_limit": partial(self.limit, key) for key in (*LIMITS, ASTRAL)},
            "astral_dice": self.astral_dice,
            "astral_initiative": self.astral_initiative,
            **{f"{mode}_dice": partial(self.matrix_dice, mode) for mode in _MATRIX},
            **{f"{mode}_initiative": partial(self.matrix_initiative, mode) for mode in _MATRIX},
            **{key: partial(pace, key, self.attributes, self.bonuses) for key in PACES},
            **{key: partial(self.weight, key) for key in _WEIGHTS},
        }
