"""A focus that holds an adept power, and lends its levels while it is in use (SR5-MAG-7)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from rules.engine.base.parsing import fold
from rules.engine.base.text import Label, joined, msg
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.engine.content.possessions import POWER_AND_SUBJECT, Possession

POWER = "power"
LENT_QUARTERS = "lent_quarters"
"""The target that says how many quarters of a power point a focus puts into its power."""


@dataclass(frozen=True, slots=True)
class Loan:
    power: Possession
    """The power, at the level that its own points and those of the foci pay for together."""
    label: Label
    foci: tuple[str, ...]


def powers_in(library: Library) -> tuple[Entry, ...]:
    """The powers that a focus need only name. It keeps a copy of any other, which then outlasts its book."""
    return tuple(entry for entry in library.core.entries.values() if entry.kind == POWER)


def powers_by_name(possessions: Mapping[str, Possession], powers: Iterable[Entry]) -> dict[str, Entry]:
    """The powers by folded name. Of two with one name the later wins, and the runner's own copies come last."""
    lent = (item.entry.lends for item in possessions.values() if item.entry.lends)
    owned = (item.entry for item in possessions.values() if item.entry.kind == POWER)
    return {fold(entry.name): entry for entry in (*powers, *lent, *owned)}


def loans(possessions: Mapping[str, Possession], points: Mapping[str, int], powers: Iterable[Entry]) -> dict[str, Loan]:
    """`points` has the quarters of each focus. A loan is under the key of the power that it raises, or of its focus."""
    by_power: dict[tuple[str, str], list[str]] = defaultdict(list)
    for focus in points:
        name, _, subject = possessions[focus].subject.partition(POWER_AND_SUBJECT)
        by_power[fold(name), subject].append(focus)
    entries = powers_by_name(possessions, powers)
    owned = {(fold(i.entry.name), i.subject): key for key, i in possessions.items() if i.entry.kind == POWER}
    found = {}
    for (name, subject), foci in by_power.items():
        if name not in entries:
            continue
        key = owned.get((name, subject))
        detail = possessions[foci[0]].subject_name.partition(POWER_AND_SUBJECT)[2]
        power = possessions[key] if key else Possession(entry=entries[name], subject=subject, subject_name=detail)
        budget = Decimal(sum(points[focus] for focus in foci)) / 4 + (power.power_points if key else 0)
        if (raised := _best_level(power, budget)) and (not key or raised.rating > power.rating):
            names = joined(possessions[focus].entry.label for focus in foci)
            label = msg("%(power)s, with %(focus)s", power=raised.label, focus=names)
            found[key or foci[0]] = Loan(raised, label, tuple(foci))
    return found


def _best_level(power: Possession, budget: Decimal) -> Possession | None:
    ratings = range(power.entry.max_rating, power.entry.lowest_rating - 1, -1)
    levels = (power.model_copy(update={"rating": rating}) for rating in ratings)
    return next((level for level in levels if level.power_points <= budget), None)
