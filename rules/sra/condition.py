"""Condition monitors, wounds and overflow (SRA-DRV-1)."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from rules.core import limits
from rules.core.build import Build
from rules.core.effects import Bonuses
from rules.core.house_rules import HouseRules
from rules.core.sheet import AttributeLine, Figure, Sheet, Track
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural

RULE = "SRA-DRV-1"
STUN_EXCESS = "stun_excess"
"""Stun past the track that has not yet made a physical box. Damage entered box by box needs it."""


def box_figures(attributes: Mapping[str, AttributeLine], rules: HouseRules, bonuses: Bonuses) -> dict[str, Figure]:
    def base(setting: str) -> Term:
        return Term(msg("Base"), rules.number(setting), RULE, rules.changed(setting))

    def figure(key: str, name: Label, *terms: Term) -> tuple[str, Figure]:
        total = Total(terms).plus(bonuses.terms(key))
        return key, Figure(name, total.at_least(1, msg("There is always one box")))

    build = Term(attributes["CAR"].name, attributes["CAR"].value, RULE)
    half_mental = Term(msg("Half of Mental, rounded up"), ceil(attributes["MEN"].value / 2), RULE)
    return dict(
        (
            figure("physical_boxes", msg("Physical boxes"), base("physical-boxes"), build),
            figure("stun_boxes", msg("Stun boxes"), base("stun-boxes"), half_mental),
            figure("overflow_boxes", msg("Overflow"), build),
        )
    )


def tracks_of(build: Build, figures: Mapping[str, Figure], rules: HouseRules, bonuses: Bonuses) -> dict[str, Track]:
    step = max(1, rules.number("wound-step") + bonuses.total("wound_step"))
    physical, stun, overflow = (figures[f"{key}_boxes"].total.value for key in ("physical", "stun", "overflow"))
    return {
        "physical": Track("physical", msg("Physical"), physical, build.damage.get("physical", 0), step, overflow),
        "stun": Track("stun", msg("Stun"), stun, min(stun, build.damage.get("stun", 0)), step),
    }


def wound_figure(tracks: Mapping[str, Track], rules: HouseRules) -> Figure:
    terms = (
        Term(
            plural("%(track)s: %(count)s box", "%(track)s: %(count)s boxes", track.filled, track=track.name),
            -(min(track.filled, track.size) // track.wound_step),
            RULE,
            rules.changed("wound-step"),
        )
        for track in tracks.values()
    )
    note = msg("Each %(step)s boxes on a track cost a die and a point of initiative.", step=tracks["stun"].wound_step)
    return Figure(msg("Wounds"), Total(tuple(terms)), note=note)


def wound_terms(figures: Mapping[str, Figure], rules: HouseRules) -> list[Term]:
    return [Term(msg("Wounds"), figures["wound_modifier"].total.value, RULE, rules.changed("wound-step"))]


def condition_of(tracks: Mapping[str, Track]) -> Label:
    physical = tracks["physical"]
    if physical.overflow > physical.overflow_size:
        return msg("Dead")
    if physical.overflow:
        return msg("Dying")
    return msg("Unconscious") if any(track.filled >= track.size for track in tracks.values()) else ""


def damaged(sheet: Sheet, track: str, boxes: int) -> Build:
    damage = dict(sheet.build.damage)
    monitor = sheet.tracks[track]
    damage[track] = max(0, monitor.filled + boxes)
    if track == "stun":
        excess = max(0, damage["stun"] - monitor.size)
        carried = damage.pop(STUN_EXCESS, 0)
        single_box = boxes == 1 and excess
        physical, left_over = divmod(excess + (carried if single_box else 0), sheet.rules.number("stun-overflow-ratio"))
        damage["stun"] -= excess
        damage["physical"] = damage.get("physical", 0) + physical
        damage[STUN_EXCESS] = left_over if single_box else 0
    return replace(sheet.build, damage={key: min(value, limits.DAMAGE) for key, value in damage.items() if value})
