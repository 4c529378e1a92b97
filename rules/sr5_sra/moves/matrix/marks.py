"""Marks on and by a persona (SR5-MTX-2 to 4).

They are kept by icon: `:Door` for a device, `#12` for a character. A character's name is kept apart, and only if
players may know it.
"""

from collections.abc import Iterator
from functools import partial

from rules.core.build import Build
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import Label, msg, plural
from rules.core.turns import counted, noted, raised

MOST = 3
_ON, _BY, _NAME = "matrix.marks", "matrix.marked", "matrix.name"


def icon_of(who: int, device: str = "") -> str:
    return f"#{who}" if who else f":{device}"


def _count(build: Build, key: str) -> int:
    """Correcting an old card can store more than there can be."""
    return min(MOST, counted(build, key))


def held_on(build: Build, icon: str) -> int:
    return _count(build, _ON + icon)


def _adding(run: Run, prefix: str, who: int, device: str, marks: int, sheet: Sheet) -> Build:
    icon, build = icon_of(who, device), sheet.build
    if who and not run.parties[who].is_hidden:
        build = noted(build, _NAME + icon, run.builds[who].name)
    return raised(build, prefix + icon, min(marks, MOST - _count(build, prefix + icon)))


def _room(run: Run, prefix: str, icon: str) -> int:
    room = run.keep(f"room-{prefix}", int, lambda: MOST - _count(run.sheet().build, prefix + icon))
    if not room:
        run.note(msg("There are %(most)s marks already, which is the most.", most=MOST))
    return room


def place(run: Run, target: int, device: str, marks: int) -> None:
    if marks := min(marks, _room(run, _ON, icon_of(target, device))):
        label = plural("places %(count)s mark", "places %(count)s marks", marks)
        run.change("marks", run.actor, partial(_adding, run, _ON, target, device, marks), label, marks, tone="good")


def give_away(run: Run, target: int, device: str) -> None:
    """After a failed Sleaze action."""
    if not _room(run, _BY, icon_of(target, device)):
        return
    label = msg("is marked by the target")
    if run.change("marked", run.actor, partial(_adding, run, _BY, target, device, 1), label, tone="harm") and target:
        run.change("marks-back", target, partial(_adding, run, _ON, run.actor, "", 1))


def clear_from_others(run: Run) -> None:
    """When the actor reboots."""
    keys = [prefix + icon_of(run.actor) for prefix in (_ON, _BY, _NAME)]
    for who, build in list(run.builds.items()):
        if run.has_applied(f"unmarked-{who}") or any(key in build.state for key in keys):
            run.remember(f"unmarked-{who}", who, dict.fromkeys(keys))


def _name(build: Build, icon: str) -> Label:
    if icon.startswith(":"):
        return icon[1:] or msg("an unnamed device")
    return str(build.state.get(_NAME + icon, "")) or msg("someone unseen")


def described(build: Build) -> Iterator[Label]:
    for key in sorted(build.state):
        if key.startswith(_ON):
            name = _name(build, key.removeprefix(_ON))
            yield plural("%(count)s mark on %(name)s", "%(count)s marks on %(name)s", _count(build, key), name=name)
        elif key.startswith(_BY):
            name = _name(build, key.removeprefix(_BY))
            yield plural("%(count)s mark by %(name)s", "%(count)s marks by %(name)s", _count(build, key), name=name)
