"""How far a character walks, runs, swims and flies (SR5-DER-7)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from rules.engine.base.fields import Option
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, rated
from rules.engine.character.effects import Bonuses
from rules.engine.character.sheet import AttributeLine, Figure

RULE = "SR5-DER-7"
BASE, PERCENT = "pace_base", "pace_percent"
"""Families of targets: a rate in place of the usual one, and a change to it in percent. Its bare key adds to it."""
SPRINT = 2
RATES: dict[str, tuple[Label, int]] = {
    "walk": (msg("Walking rate"), 2),
    "run": (msg("Running rate"), 4),
    "sprint": (msg("Metres for each sprinting hit"), SPRINT),
    "swim": (msg("Swimming rate"), 1),
    "swim_run": (msg("Fast swimming rate"), 0),
    "swim_sprint": (msg("Metres for each swimming hit"), 1),
    "fly": (msg("Flying rate"), 0),
    "fly_run": (msg("Fast flying rate"), 0),
    "fly_sprint": (msg("Metres for each flying hit"), 0),
}
_ON_FOOT = msg("Metres a Combat Turn. A sprint, rolled with Running, adds %(metres)s for each hit.")
_OTHERWISE = msg("Metres a Combat Turn. A sprint adds %(metres)s for each hit.")


@dataclass(frozen=True, slots=True)
class Pace:
    name: Label
    sprint: str
    attributes: tuple[str, ...] = ("AGI",)
    """Its rate multiplies their mean."""


PACES = {
    "walk": Pace(msg("Walk"), "sprint"),
    "run": Pace(msg("Run"), "sprint"),
    "swim": Pace(msg("Swim"), "swim_sprint", ("AGI", "STR")),
    "swim_run": Pace(msg("Swim fast"), "swim_sprint", ("AGI", "STR")),
    "fly": Pace(msg("Fly"), "fly_sprint"),
    "fly_run": Pace(msg("Fly fast"), "fly_sprint"),
}


def _targets(*rates: str) -> list[str]:
    return [target for rate in rates for target in (rate, f"{BASE}:{rate}", f"{PERCENT}:{rate}")]


_SHOWN_BY = {"swim": _targets("swim", "swim_sprint"), **{key: _targets(key) for key in ("swim_run", "fly", "fly_run")}}


def shown_paces(bonuses: Bonuses) -> list[str]:
    """Swimming and flying are listed only where something changes them."""
    return ["walk", "run", *(key for key, targets in _SHOWN_BY.items() if bonuses.on(targets))]


def _scaled(key: str, unit: Term, bonuses: Bonuses) -> Total:
    """A rate times `unit`, with a term for each thing that changes it."""
    usual = RATES[key][1]
    label = msg("%(name)s × %(times)s", name=unit.label, times=usual)
    total = Total.of(Term(label, unit.value * usual, RULE))
    # What a runner has taken on replaces what they were born with.
    bases = (bonus for bonus in bonuses.on([f"{BASE}:{key}"]) if not bonus.condition)
    if base := max(bases, key=lambda bonus: (bool(bonus.owner), bonus.value), default=None):
        total = total.plus([Term(base.label, unit.value * (base.value - usual))])
    total = total.plus(_times(term, unit.value) for term in bonuses.terms(key))
    share = Decimal(total.amount) / 100
    total = total.plus(_times(term, share) for term in bonuses.terms(f"{PERCENT}:{key}"))
    return total.at_least(0, msg("A rate stops at 0"))


def _times(term: Term, factor: int | Decimal) -> Term:
    return Term(term.label, term.value * factor, ignored=term.ignored)


def pace(key: str, attributes: Mapping[str, AttributeLine], bonuses: Bonuses) -> Figure:
    way = PACES[key]
    first, *others = (attributes[name] for name in way.attributes)
    unit = Term(rated(first.name, first.value), first.value)
    for other in others:
        label = msg("Mean of %(first)s and %(second)s", first=unit.label, second=rated(other.name, other.value))
        unit = Term(label, Decimal(first.value + other.value) / 2)
    total = _scaled(key, unit, bonuses)
    note = _ON_FOOT if way.sprint == "sprint" else _OTHERWISE
    sprint = _scaled(way.sprint, Term("", 1), bonuses).amount
    return Figure(way.name, total, msg("%(metres)s m", metres=total.amount), msg(note.key, metres=sprint))


def pace_options() -> Iterator[Option]:
    for key, (name, _) in RATES.items():
        yield Option(key, name)
        yield Option(f"{BASE}:{key}", msg("%(name)s, in place of the usual", name=name))
        yield Option(f"{PERCENT}:{key}", msg("%(name)s, in percent", name=name))
