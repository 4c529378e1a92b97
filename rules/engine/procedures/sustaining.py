"""Sustained spells, which end everywhere at once (SR5-MAG-1, SR3-MAG-1)."""

from collections.abc import Set
from dataclasses import replace

from rules.core.build import Build
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import msg

SUSTAINED = "sustained"
"""The key under which a card leaves the spell with its caster."""
HOLDS = "holds:"
"""In the play state, before a focus's key: the key of the spell that it sustains by itself."""


def without_spells(build: Build, links: Set[str]) -> Build:
    """Neither the spells of those links, nor what they do."""
    kept = {key: item for key, item in build.possessions.items() if item.link not in links}
    return build if len(kept) == len(build.possessions) else replace(build, possessions=kept)


def sustained_by(build: Build) -> set[str]:
    return {item.link for item in build.possessions.values() if item.sustained and item.link}


def let_go_by(sheet: Sheet) -> set[str]:
    """The links of the spells that it is in no state to sustain."""
    if not sheet.condition:
        return set()
    owned, state = sheet.build.possessions, sheet.build.state
    held = {state.get(HOLDS + key) for key, focus in owned.items() if focus.active}
    return sustained_by(sheet.build) - {item.link for key, item in owned.items() if key in held}


def let_go(run: Run, who: int, key: str) -> None:
    """For someone whom the card has put down. Without that damage the spells come back; on waking they do not."""
    links = let_go_by(run.sheet(who))

    def ends_on(holder: int) -> bool:
        build, name = run.builds[holder], f"{key}-{holder}"
        if not run.has_applied(name) and without_spells(build, links) is build:
            return False
        label = msg("stops sustaining") if holder == who else ""
        return run.change(name, holder, lambda sheet: without_spells(sheet.build, links), label, tone="harm")

    if ends_on(who):
        for holder in [holder for holder in run.builds if holder != who]:
            ends_on(holder)


def has_ended(run: Run) -> bool:
    """Whether the card's own spell was sustained, and is no more."""
    with run.shared():
        return run.has_applied(SUSTAINED) and run.card.token not in sustained_by(run.sheet().build)
