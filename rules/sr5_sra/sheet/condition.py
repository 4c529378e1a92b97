"""Condition monitors, wounds, overflow and initiative."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Enum, auto

from rules.engine.base import limits
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, plural
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.kinds import CharacterKind
from rules.engine.character.shared_track import by_kind, shared
from rules.engine.character.sheet import SPILT, Figure, Sheet, Track
from rules.engine.character.state import FlagKey
from rules.engine.content.ruleset import Ruleset

MOST_INITIATIVE_DICE = 5
STUN_EXCESS = "stun_excess"
"""Stun past the track that has not yet made a physical box. Damage entered box by box needs it."""
STABLE, TREATED = FlagKey("stable"), FlagKey("treated")
"""Whether the runner has been stabilized, or treated. Both last until the next wound."""
DYING, DEAD = msg("Dying"), msg("Dead")
DISRUPTED, DESTROYED = msg("Disrupted"), msg("Destroyed")


class TrackLayout(Enum):
    """Where a character's damage goes."""

    TWO_TRACKS = auto()
    SHARED_TRACK = auto()
    PHYSICAL_ONLY = auto()


def is_gone(sheet: Sheet) -> bool:
    """Whether the character is dead, or the equivalent for something that is not a person."""
    return sheet.condition in (DEAD, DISRUPTED, DESTROYED)


def is_alive(sheet: Sheet) -> bool:
    return sheet.build.kind is not CharacterKind.DRONE and not is_gone(sheet)


def box_figures(physical: list[Term], stun: list[Term], overflow: list[Term], bonuses: Bonuses) -> dict[str, Figure]:
    def figure(key: str, name: Label, terms: list[Term], *more: Term) -> tuple[str, Figure]:
        total = Total(tuple(terms)).plus([*bonuses.terms(key), *more])
        return key, Figure(name, total.at_least(1, msg("There is always one box")))

    halves = Term(msg("Lower cyberlimbs, a box for two"), bonuses.total("half_boxes") // 2)
    return dict(
        (
            figure("physical_boxes", msg("Physical boxes"), physical, halves),
            figure("stun_boxes", msg("Stun boxes"), stun),
            figure("overflow_boxes", msg("Overflow"), overflow),
        )
    )


def tracks_of(
    monitor: TrackLayout, build: Build, figures: Mapping[str, Figure], rules: Ruleset, bonuses: Bonuses
) -> dict[str, Track]:
    step = max(1, rules.number("wound-step") + bonuses.total("wound_step"))
    ignored = max(0, bonuses.total("ignored_boxes"))
    ignored_stun = max(0, ignored + bonuses.total("ignored_stun_boxes"))
    physical, stun, overflow = (figures[f"{key}_boxes"].total.value for key in ("physical", "stun", "overflow"))
    damage = build.damage
    if monitor is not TrackLayout.TWO_TRACKS:
        only = Track("physical", msg("Condition"), physical, damage.get("physical", 0), step, overflow, ignored)
        return {only.key: shared(only, damage.get("stun", 0)) if monitor is TrackLayout.SHARED_TRACK else only}
    return {
        "physical": Track("physical", msg("Physical"), physical, damage.get("physical", 0), step, overflow, ignored),
        "stun": Track("stun", msg("Stun"), stun, min(stun, damage.get("stun", 0)), step, ignored=ignored_stun),
    }


def wound_figure(tracks: Mapping[str, Track], rules: Ruleset, rule: str) -> Figure:
    def label(track: Track) -> Label:
        boxes = plural("%(track)s: %(count)s box", "%(track)s: %(count)s boxes", track.filled, track=track.name)
        if not track.ignored:
            return boxes
        return msg("%(boxes)s, with the first %(ignored)s ignored", boxes=boxes, ignored=min(track.ignored, track.size))

    terms = tuple(Term(label(track), -track.wounds, rule, rules.changed("wound-step")) for track in tracks.values())
    note = msg(
        "Each %(step)s boxes on a track cost a die and a point of initiative.", step=tracks["physical"].wound_step
    )
    return Figure(msg("Wounds"), Total(terms), note=note)


def wound_term(figures: Mapping[str, Figure]) -> Term:
    total = figures["wound_modifier"].total
    return Term(msg("Wounds"), total.value, total.terms[0].source, total.terms[0].house_rule)


def wound_text(figures: Mapping[str, Figure]) -> Label:
    wounds = figures["wound_modifier"].total.value
    return plural("%(count)s die", "%(count)s dice", wounds) if wounds else ""


def initiative_dice(name: Label, base: Term, bonuses: Iterable[Term]) -> Figure:
    dice = Total.of(base).plus(bonuses).at_most(MOST_INITIATIVE_DICE, msg("Five dice at most"))
    return Figure(name, dice.at_least(1, msg("There is always one die")))


def initiative(name: Label, score: Total, figures: Mapping[str, Figure], dice_key: str) -> Figure:
    """An initiative figure, with wounds counted and its dice written out."""
    now = score.plus([wound_term(figures)])
    written = msg("%(score)s + %(dice)sd6", score=now.value, dice=figures[dice_key].total.value)
    return Figure(name, now, written, see_also=(dice_key,))


def physical_initiative(score: Total, base: Term, wounds: Figure, bonuses: Bonuses) -> dict[str, Figure]:
    score = score.plus(bonuses.terms("initiative"))
    figures = {
        "wound_modifier": wounds,
        "initiative": Figure(msg("Initiative before wounds"), score),
        "initiative_dice": initiative_dice(msg("Initiative dice"), base, bonuses.terms("initiative_dice")),
    }
    return figures | {"initiative_now": initiative(msg("Initiative"), score, figures, "initiative_dice")}


def condition_of(build: Build, tracks: Mapping[str, Track]) -> Label:
    physical = tracks["physical"]
    if physical.overflow > physical.overflow_size:
        return DEAD
    if physical.overflow:
        return msg("Stabilized") if STABLE.is_set(build) else DYING
    return msg("Unconscious") if any(track.filled >= track.size for track in tracks.values()) else ""


def damaged(sheet: Sheet, track: str, boxes: int) -> Build:
    if not (monitor := by_kind(sheet).get(track)):
        return sheet.build
    build = TREATED.cleared(STABLE.cleared(sheet.build)) if boxes > 0 else SPILT.cleared(sheet.build)
    damage = dict(build.damage)
    damage[track] = max(0, monitor.filled + boxes)
    if track == "stun":
        excess = max(0, damage["stun"] - monitor.size)
        carried = damage.pop(STUN_EXCESS, 0)
        single_box = boxes == 1 and excess
        physical, left_over = divmod(excess + (carried if single_box else 0), sheet.rules.number("stun-overflow-ratio"))
        build = SPILT.raised(build, excess)
        damage["stun"] -= excess
        damage["physical"] = damage.get("physical", 0) + physical
        damage[STUN_EXCESS] = left_over if single_box else 0
    return replace(build, damage={key: min(value, limits.DAMAGE) for key, value in damage.items() if value})
