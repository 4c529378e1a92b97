"""The fields with which a move picks whom it is aimed at."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import hypot

from rules.engine.base.fields import Field, Option, Values, choice_field, switch_field
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import TextKey, Until
from rules.engine.procedures.replay import CardReplay

TARGET = "target"
AIM = TextKey("fight.aim", Until.FIGHT_ENDS, local=True)
"""The id of the last target, as the target field gives it."""
_EACH = "on-"
_DISTANCES = (*range(11), 12, 15, 20)


def target_field(
    replay: CardReplay, nobody: Label, among: Iterable[int] | None = None, *, remembers: bool = True
) -> Field:
    """The field that picks a target. `nobody` labels the empty choice."""
    allowed = None if among is None else set(among)
    others = [Option(str(who), name) for who, name in replay.others().items() if allowed is None or who in allowed]
    last = AIM.of(replay.sheet().build) if remembers else ""
    usual = last if any(option.value == last for option in others) else "0"
    is_down = usual != "0" and replay.builds[int(usual)].damage and replay.sheet(int(usual)).condition
    return _picking(nobody, others, "0" if is_down else usual)


def _picking(nobody: Label, others: Iterable[Option], usual: str) -> Field:
    return choice_field(TARGET, msg("Target"), usual, (Option("0", nobody), *others), picks_someone=True)


def patient_field(replay: CardReplay, myself: Label, needs_it: Callable[[Sheet], bool] | None = None) -> Field:
    """The field that picks a patient, even one who is out of the fight. The default is the first who `needs_it`."""
    wounded = {
        who: party.build.name
        for who, party in replay.parties.items()
        if who != replay.actor and party.is_listed and party.build.damage and party.build.kind.has_body
    }
    own_side_first = sorted(wounded, key=lambda who: replay.parties[who].is_npc != replay.parties[replay.actor].is_npc)
    usual = next((who for who in own_side_first if needs_it and needs_it(replay.sheet(who))), 0)
    return _picking(myself, (Option(str(who), name) for who, name in (replay.others() | wounded).items()), str(usual))


def without_target(replay: CardReplay, values: Values) -> list[Label]:
    """A warning if no target is picked, since a roll cannot be aimed afterwards."""
    is_unaimed = values.get(TARGET) == "0" and replay.others()
    return [msg("No target is picked, so nobody defends.")] if is_unaimed else []


def area_fields(replay: CardReplay) -> list[Field]:
    return _headed([switch_field(f"{_EACH}{who}", name) for who, name in replay.others().items()])


def _headed(fields: list[Field]) -> list[Field]:
    return [*(replace(first, heading=msg("Who is affected")) for first in fields[:1]), *fields[1:]]


def blast_fields(replay: CardReplay) -> list[Field]:
    """The fields that ask how far each character stands from the aim point."""
    metres = (Option(str(n), msg("%(metres)s m from the aim", metres=n)) for n in _DISTANCES)
    options = (Option("", msg("Clear of it")), *metres)
    return _headed([choice_field(f"{_EACH}{who}", name, "", options) for who, name in replay.others().items()])


def targets_in(values: Values) -> list[int]:
    ticked = [int(key.removeprefix(_EACH)) for key, value in values.items() if key.startswith(_EACH) and value]
    return sorted(ticked) or [who for who in [int(values.get(TARGET, 0))] if who]


def from_the_blast(values: Values, who: int, scatter: int) -> Total:
    """Someone's distance from the blast.

    With no map, the scatter is taken to be at right angles to where they stand.
    """
    aside = int(values[f"{_EACH}{who}"])
    more = Term(msg("Scatter"), round(hypot(aside, scatter)) - aside)
    return Total.of(Term(msg("From the aim point"), aside)).plus([more])
