"""Sustained spells, which end everywhere at once (SR5-MAG-1, SR3-MAG-1)."""

from collections.abc import Set
from dataclasses import replace

from rules.engine.base.text import msg
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import KeyFamily, TextKey
from rules.engine.procedures.replay import CardReplay

SUSTAINED = "sustained"
"""The key under which a card leaves the spell with its caster."""
HOLDS = KeyFamily(TextKey("holds:"))
"""By focus: the key of the spell that it sustains by itself."""


def without_spells(build: Build, links: Set[str]) -> Build:
    """The build without the spells that have those links, and without their effects."""
    kept = {key: item for key, item in build.possessions.items() if item.link not in links}
    return build if len(kept) == len(build.possessions) else replace(build, possessions=kept)


def sustained_by(build: Build) -> set[str]:
    return {item.link for item in build.possessions.values() if item.sustained and item.link}


def let_go_by(sheet: Sheet) -> set[str]:
    """The links of the spells that a caster who is down must drop. Those held by an active focus are spared."""
    if not sheet.condition:
        return set()
    owned = sheet.build.possessions
    held = {HOLDS[key].of(sheet.build) for key, focus in owned.items() if focus.active}
    return sustained_by(sheet.build) - {item.link for key, item in owned.items() if key in held}


def let_go(replay: CardReplay, who: int, key: str) -> None:
    """Ends the sustained spells of someone whom the card has put down.

    The spells come back if that damage is taken back, but not when the caster wakes.
    """
    links = let_go_by(replay.sheet(who))

    def ends_on(holder: int) -> bool:
        build, name = replay.builds[holder], f"{key}-{holder}"
        if not replay.has_applied(name) and without_spells(build, links) is build:
            return False
        label = msg("stops sustaining") if holder == who else ""
        return replay.change(name, holder, lambda sheet: without_spells(sheet.build, links), label, tone="harm")

    if ends_on(who):
        for holder in [holder for holder in replay.builds if holder != who]:
            ends_on(holder)


def has_ended(replay: CardReplay) -> bool:
    """Whether the card's own spell was sustained, and has since ended."""
    with replay.shared():
        return replay.has_applied(SUSTAINED) and replay.card.token not in sustained_by(replay.sheet().build)
