"""The fields with which a move picks whom it is aimed at."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import hypot

from rules.core.fields import Field, Option, Values, choice_field, switch_field
from rules.core.hosts import VIRTUAL
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg

TARGET = "target"
AIM = "fight.aim"
"""The state that remembers the last target."""
_EACH = "on-"
_DISTANCES = (*range(11), 12, 15, 20)


def target_field(run: Run, nobody: Label, among: Iterable[int] | None = None, *, remembers: bool = True) -> Field:
    """Its empty choice is called `nobody`."""
    allowed = None if among is None else set(among)
    others = [Option(str(who), name) for who, name in run.others().items() if allowed is None or who in allowed]
    last = str(run.sheet().build.state.get(AIM, "")) if remembers else ""
    usual = last if any(option.value == last for option in others) else "0"
    is_down = usual != "0" and run.builds[int(usual)].damage and run.sheet(int(usual)).condition
    return _picking(nobody, others, "0" if is_down else usual)


def _picking(nobody: Label, others: Iterable[Option], usual: str) -> Field:
    return choice_field(TARGET, msg("Target"), usual, (Option("0", nobody), *others), picks_someone=True)


def patient_field(run: Run, myself: Label, needs_it: Callable[[Sheet], bool] | None = None) -> Field:
    """The wounded are within reach even if they are out of the fight. The usual one is the first who `needs_it`."""
    wounded = {
        who: party.build.name
        for who, party in run.parties.items()
        if who != run.actor and party.is_listed and party.build.damage and VIRTUAL not in party.build.state
    }
    own_side_first = sorted(wounded, key=lambda who: run.parties[who].is_npc != run.parties[run.actor].is_npc)
    usual = next((who for who in own_side_first if needs_it and needs_it(run.sheet(who))), 0)
    return _picking(myself, (Option(str(who), name) for who, name in (run.others() | wounded).items()), str(usual))


def without_target(run: Run, values: Values) -> list[Label]:
    """A warning, since a roll cannot be aimed afterwards."""
    is_unaimed = values.get(TARGET) == "0" and run.others()
    return [msg("No target is picked, so nobody defends.")] if is_unaimed else []


def area_fields(run: Run) -> list[Field]:
    return _headed([switch_field(f"{_EACH}{who}", name) for who, name in run.others().items()])


def _headed(fields: list[Field]) -> list[Field]:
    return [*(replace(first, heading=msg("Who is affected")) for first in fields[:1]), *fields[1:]]


def blast_fields(run: Run) -> list[Field]:
    """How far each stands from where it is aimed."""
    metres = (Option(str(n), msg("%(metres)s m from the aim", metres=n)) for n in _DISTANCES)
    options = (Option("", msg("Clear of it")), *metres)
    return _headed([choice_field(f"{_EACH}{who}", name, "", options) for who, name in run.others().items()])


def targets_in(values: Values) -> list[int]:
    ticked = [int(key.removeprefix(_EACH)) for key, value in values.items() if key.startswith(_EACH) and value]
    return sorted(ticked) or [who for who in [int(values.get(TARGET, 0))] if who]


def from_the_blast(values: Values, who: int, scatter: int) -> Total:
    """With no map, the scatter is taken to be at right angles to where each stands."""
    aside = int(values[f"{_EACH}{who}"])
    more = Term(msg("Scatter"), round(hypot(aside, scatter)) - aside)
    return Total.of(Term(msg("From the aim point"), aside)).plus([more])
