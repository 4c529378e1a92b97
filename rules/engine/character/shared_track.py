"""One track for both kinds of damage, as a grunt has (SR5-DER-3).

The two kinds are still counted apart, and overflow as anyone's do. Together they knock out; only physical boxes kill.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.engine.base.text import msg
from rules.engine.character.sheet import Sheet, Track


@dataclass(frozen=True, slots=True, kw_only=True)
class SharedTrack(Track):
    physical: int
    stun: int


def shared(track: Track, stun: int) -> SharedTrack:
    """Joins a physical track and a count of stun boxes into one shared track."""
    physical, stun = track.filled, min(stun, track.size)
    filled = max(physical, min(track.size, physical + stun))
    figures = track.size, filled, track.wound_step, track.overflow_size, track.ignored
    return SharedTrack(track.key, track.name, *figures, physical=physical, stun=stun)


def by_kind(sheet: Sheet) -> Mapping[str, Track]:
    """Its tracks, as if each kind of damage had its own."""
    if not isinstance(both := sheet.tracks["physical"], SharedTrack):
        return sheet.tracks
    stun = Track("stun", msg("Stun"), both.size, both.stun, both.wound_step)
    return {"physical": replace(both, filled=both.physical), "stun": stun}


def ticked(track: Track, boxes: int) -> list[tuple[str, int]]:
    """Turns a change of so many boxes into changes by kind of damage. A shared track clears stun first."""
    if boxes > 0 or not isinstance(track, SharedTrack):
        return [(track.key, boxes)]
    left = track.filled + boxes
    changes = [("stun", max(0, left - track.physical) - track.stun), ("physical", min(0, left - track.physical))]
    return [change for change in changes if change[1]]
