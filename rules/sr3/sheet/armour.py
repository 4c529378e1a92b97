"""Worn armour: what protects, and what it weighs (SR3-ARM-2 and 3, HR-08 and HR-21 to 23)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import msg
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.sheet import AttributeLine
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset

BALLISTIC, IMPACT = "ballistic", "impact"
NO_LAYERING, BY_STRENGTH, PER_POINT = "no-layering-rule", "armour-limit-strength", "armour-penalty-per-point"


def _rating(item: Possession, key: str) -> int:
    return int(item.entry.stats.get(key, 0))


def _bulk(worn: list[Possession]) -> int:
    return max(sum(_rating(item, key) for item in worn) for key in (BALLISTIC, IMPACT))


@dataclass(frozen=True, slots=True)
class Worn:
    rules: Ruleset
    pieces: list[Possession]
    """The best first."""
    extras: list[Possession]
    """Helmets and shields."""

    @classmethod
    def by(cls, build: Build, rules: Ruleset) -> "Worn":
        worn = [
            item for item in build.owned("armour") if item.active and _rating(item, BALLISTIC) + _rating(item, IMPACT)
        ]
        extras = [
            item for item in worn if "+" in item.entry.stats.get(BALLISTIC, "") + item.entry.stats.get(IMPACT, "")
        ]
        pieces = [item for item in worn if not any(item is extra for extra in extras)]
        pieces.sort(key=lambda item: -_rating(item, BALLISTIC) - _rating(item, IMPACT))
        return cls(rules, pieces, extras)

    def protection(self, key: str, bonuses: Bonuses) -> Total:
        extras = (Term(item.label, _rating(item, key), "SR3-ARM-2") for item in self.extras)
        return Total().plus([*self._layers(key), *extras, *bonuses.terms(key, "armour")])

    def _layers(self, key: str) -> Iterator[Term]:
        alone = self.rules.on(NO_LAYERING)
        for layer, item in enumerate(
            self.pieces if alone else sorted(self.pieces, key=lambda item: -_rating(item, key))
        ):
            if layer and alone:
                yield Term(item.label, _rating(item, key), "HR-23", NO_LAYERING, msg("only the best piece counts"))
            elif layer == 1:
                yield Term(msg("Half of %(name)s", name=item.label), _rating(item, key) // 2, "SR3-ARM-2")
            else:
                yield Term(item.label, _rating(item, key), "SR3-ARM-2", ignored=msg("a third layer") if layer else "")

    @property
    def bulk(self) -> int:
        return _bulk([*(self.pieces[:1] if self.rules.on(NO_LAYERING) else self.pieces), *self.extras])

    def on_the_pool(self, attributes: Mapping[str, AttributeLine]) -> Term:
        borne = max(attributes["QUI"].value, attributes["STR"].value * self.rules.on(BY_STRENGTH))
        excess = max(0, self.bulk - borne)
        lost = excess if self.rules.on(PER_POINT) else excess // 2
        printed = max(0, _bulk([*self.pieces, *self.extras]) - attributes["QUI"].value) // 2
        label = msg("Armour %(excess)s above %(borne)s", excess=excess, borne=borne)
        causes = (PER_POINT * bool(lost), BY_STRENGTH * (borne > attributes["QUI"].value), NO_LAYERING)
        house_rule = self.rules.changed(*causes) * (lost != printed)
        if printed and not lost:
            return Term(msg("Armour"), -printed, "SR3-ARM-3", house_rule, msg("it is light enough"))
        return Term(label, -lost, "SR3-ARM-3", house_rule)

    def on_quickness(self, attributes: Mapping[str, AttributeLine]) -> int:
        is_layered = len(self.pieces) > 1 and not self.rules.on(NO_LAYERING)
        return max(0, self.bulk - attributes["QUI"].value) * is_layered
