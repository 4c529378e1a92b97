"""Monitors, damage levels and the wound modifier (SR3-DMG, HR-15)."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.base import limits
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, plural
from rules.engine.character.build import Build
from rules.engine.character.sheet import SPILT, Figure, Sheet, Track
from rules.engine.character.state import FlagKey, with_state
from rules.engine.content.ruleset import Ruleset
from rules.engine.play.turns import MODE
from rules.sr3.content.definitions import ASTRAL

SIZE = 10
BOXES = (0, 1, 3, 6, 10)
"""By level: none, Light, Moderate, Serious, Deadly."""
DEADLY = 4
CODES = "-LMSD"
LEVELS = (msg("None"), msg("Light (L)"), msg("Moderate (M)"), msg("Serious (S)"), msg("Deadly (D)"))
STABLE, TREATED = FlagKey("stable"), FlagKey("treated")
UNIFIED = "unified-wound-modifier"
_UNIFIED_STEPS = (1, 3, 6, 10, 15, 20)


def level_of(boxes: int) -> int:
    return sum(boxes >= least for least in BOXES[1:])


def tracks_of(build: Build, body: int, ignored: int) -> dict[str, Track]:
    damage, levels = build.damage, BOXES[1:DEADLY]
    return {
        "physical": Track("physical", msg("Physical"), SIZE, damage.get("physical", 0), 1, body, ignored, levels),
        "stun": Track("stun", msg("Stun"), SIZE, min(SIZE, damage.get("stun", 0)), 1, 0, ignored, levels),
    }


def wound_figure(tracks: Mapping[str, Track], rules: Ruleset) -> Figure:
    note = msg("It comes off initiative, and is added to target numbers but those of resistance tests.")
    if rules.on(UNIFIED):
        boxes = sum(max(0, min(track.filled, SIZE) - track.ignored) for track in tracks.values())
        label = plural("%(count)s box in all", "%(count)s boxes in all", boxes)
        return Figure(
            msg("Wounds"), Total.of(Term(label, -sum(boxes >= n for n in _UNIFIED_STEPS), "HR-15", UNIFIED)), note=note
        )
    terms = (
        Term(
            plural("%(track)s: %(count)s box", "%(track)s: %(count)s boxes", t.filled, track=t.name),
            -t.wounds,
            "SR3-DMG-3",
        )
        for t in tracks.values()
    )
    return Figure(msg("Wounds"), Total(tuple(terms)), note=note)


def wound_term(figures: Mapping[str, Figure], sign: int) -> Term:
    """The wound modifier. `sign` is +1 for a target number, and -1 for initiative."""
    total = figures["wound_modifier"].total
    return Term(msg("Wounds"), -sign * total.value, total.terms[0].source, total.terms[0].house_rule)


def condition_of(build: Build, tracks: Mapping[str, Track]) -> Label:
    physical = tracks["physical"]
    if physical.overflow > physical.overflow_size:
        return msg("Dead")
    if physical.filled >= SIZE:
        return msg("Stabilized") if STABLE.is_set(build) else msg("Dying")
    return msg("Unconscious") if tracks["stun"].filled >= SIZE else ""


def damaged(sheet: Sheet, track: str, boxes: int) -> Build:
    build, damage = sheet.build, {"stun": 0} | {key: each.filled for key, each in sheet.tracks.items()}
    damage[track] = max(0, damage[track] + boxes)
    spilt = max(0, damage["stun"] - SIZE)
    build = SPILT.raised(build, spilt) if boxes > 0 else SPILT.cleared(build)
    damage["physical"] += spilt
    damage["stun"] = min(SIZE, damage["stun"])
    if damage["physical"] > sheet.tracks["physical"].filled:
        build = with_state(build, STABLE.to_nothing, TREATED.to_nothing)
    if boxes > 0 and max(damage.values()) >= SIZE and MODE.of(build) == ASTRAL:
        build = MODE.cleared(build)  # Disrupted.
    return replace(build, damage={key: min(value, limits.DAMAGE) for key, value in damage.items() if value})
