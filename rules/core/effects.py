"""Turns the effects of a character's possessions into terms."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from rules.core.entries import SUBJECT, Possession
from rules.core.terms import Term
from rules.core.text import Label, Text, msg
from rules.core.typed import fold


@dataclass(frozen=True, slots=True)
class Bonus:
    owner: str
    """The key of the possession that gives it."""
    label: Label
    target: str
    value: int
    group: str
    condition: str
    """The key of the switch that turns it on, or empty if it always counts."""
    situation: Label


def bonuses_of(key: str, item: Possession) -> list[Bonus]:
    return [
        Bonus(
            owner=key,
            label=item.label,
            target=effect.target.replace(SUBJECT, item.subject),
            value=effect.value * (max(item.rating, 1) if effect.per_rating else 1),
            group=fold(effect.group) if effect.group else "",
            condition="when-" + fold(effect.condition).replace(" ", "-") if effect.condition else "",
            situation=Text(effect.condition) if item.entry.id else effect.condition,
        )
        for effect in item.entry.effects
    ]


class Bonuses:
    """The effects of everything that is switched on, by target."""

    def __init__(self, possessions: Mapping[str, Possession]) -> None:
        self._by_target: dict[str, list[Bonus]] = defaultdict(list)
        for key, item in possessions.items():
            if item.active and item.entry.effects:
                for bonus in bonuses_of(key, item):
                    self._by_target[bonus.target].append(bonus)

    def on(self, targets: Iterable[str]) -> list[Bonus]:
        return [bonus for target in targets for bonus in self._by_target.get(target, ())]

    def terms(self, *targets: str, conditions: Collection[str] = ()) -> list[Term]:
        """A bonus that is beaten in its group, or whose situation does not hold, is listed but not counted."""
        bonuses = self.on(targets)
        best: dict[tuple[str, bool], Bonus] = {}
        for bonus in bonuses:
            if bonus.group and (not bonus.condition or bonus.condition in conditions):
                # Bonuses and penalties compete apart, so that a bonus cannot hide a penalty.
                contest = (bonus.group, bonus.value > 0)
                if contest not in best or abs(bonus.value) > abs(best[contest].value):
                    best[contest] = bonus
        terms = []
        for bonus in bonuses:
            winner = best.get((bonus.group, bonus.value > 0), bonus)
            ignored: Label = ""
            if bonus.condition and bonus.condition not in conditions:
                ignored = msg("only: %(situation)s", situation=bonus.situation)
            elif winner is not bonus:
                ignored = msg("does not stack with %(other)s", other=winner.label)
            terms.append(Term(bonus.label, bonus.value, ignored=ignored))
        return terms

    def total(self, target: str) -> int:
        return int(sum(term.value for term in self.terms(target) if not term.ignored))
