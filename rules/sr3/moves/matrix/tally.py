"""Raising the tally, and what that sets off (MAT-7, MX-11)."""

from collections.abc import Callable

from rules.core.build import Build
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.terms import Total
from rules.core.text import msg
from rules.core.turns import counted, noted, raised
from rules.sr3.matrix.host import NOTICED, RUNS, TALLY, Host
from rules.sr3.matrix.link import deck_in_use, host_as_it_was, host_by_then
from rules.sr3.matrix.rolls import is_hidden
from rules.sr3.matrix.sheaf import ACTIVE, DECKER, IC, PASSIVE, Step

AUTO_NOTICE = "auto-notice"


def _in_that_run(run: Run, host_id: int, make: Callable[[Build], Build]) -> Callable[[Sheet], Build]:
    """A card that is corrected after its run has ended leaves the host at rest."""
    runs = counted(host_as_it_was(run, host_id).build, RUNS)
    return lambda sheet: make(sheet.build) if counted(sheet.build, RUNS) == runs else sheet.build


def raise_tally(run: Run, host_id: int, who: int, gain: Total) -> None:
    key, secret = f"{TALLY}{who}", is_hidden(run, host_id)
    host = host_by_then(run, host_id, "host-at-tally")
    more = max(0, run.number("gain", msg("Added to the tally"), gain, host_id, secret=secret))
    now = counted(host.build, key) + more
    label = msg("has the tally at %(tally)s", tally=now)
    higher = _in_that_run(run, host_id, lambda build: raised(build, key, more))
    if not more or not run.change("tally", host_id, higher, label, more, secret=secret):
        return
    for step in host.sheaf:
        if host.highest < step.trigger <= now:
            run.note(
                msg("Step %(trigger)s sets off: %(what)s.", trigger=step.trigger, what=step.label),
                "harm",
                secret=secret,
            )
            _announce(run, host_id, who, step)


def _announce(run: Run, host_id: int, who: int, step: Step) -> None:
    if step.sort in (PASSIVE, ACTIVE) and is_hidden(run, host_id):
        run.note(msg("The host goes on alert."), "harm")
    elif step.sort == DECKER:
        run.note(msg("Add a decker as an NPC, and connect it to this host."), secret=True)
    elif step.sort in IC and _notices(run, who, step):
        notice(run, host_id, step)
        run.note(msg("The icon sees %(name)s IC start.", name=step.name), "harm")


def _notices(run: Run, who: int, step: Step) -> bool:
    if run.rules.on(AUTO_NOTICE):
        return True
    sensor = run.keep("sensor", int, lambda: deck_in_use(run.sheet(who)).rating("sensor"))
    options = {"pool": sensor, "target": max(2, step.rating)}
    return bool(run.opposition(f"sensor-{step.key}", msg("Sensor, to notice it"), options, secret=True).hits)


def mark(run: Run, host_id: int, key: str) -> None:
    run.change(key, host_id, _in_that_run(run, host_id, lambda build: noted(build, key, True)))


def notice(run: Run, host_id: int, step: Step) -> None:
    mark(run, host_id, NOTICED + step.key)


def say_when_it_clears(run: Run, host_id: int, host: Host) -> None:
    """Once a decker has left."""
    if host.colour and host.alert:
        text = msg("The tally now falls by 1d6 every %(minutes)s minutes.", minutes=5 * host.colour)
    else:
        minutes = sum(run.faces("clears", 3 if host.colour else 2))
        text = msg("The tally clears in %(minutes)s minutes.", minutes=minutes)
    run.note(text, secret=is_hidden(run, host_id))
