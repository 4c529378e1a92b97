"""Condition monitors, wounds, overflow and initiative."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules.core import limits
from rules.core.build import Build
from rules.core.effects import Bonuses
from rules.core.fields import Option
from rules.core.house_rules import HouseRules
from rules.core.shared_track import by_kind, shared
from rules.core.sheet import SPILT, Figure, Sheet, Track
from rules.core.system import Choice
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural
from rules.core.turns import forgetting, raised

MOST_INITIATIVE_DICE = 5
STUN_EXCESS = "stun_excess"
"""Stun past the track that has not yet made a physical box. Damage entered box by box needs it."""
STABLE, TREATED = "stable", "treated"
"""States that last until the next wound."""
DYING, DEAD = msg("Dying"), msg("Dead")
GRUNT, SPIRIT, MACHINE = "grunt", "spirit", "machine"
NATURES = {"": msg("A person"), GRUNT: msg("A grunt, with one track"), SPIRIT: msg("Spirit"), MACHINE: msg("Drone")}
_ENDS = {SPIRIT: msg("Disrupted"), MACHINE: msg("Destroyed")}
NATURE = Choice(
    key="nature",
    step="",
    label=msg("What it is"),
    type="choice",
    default="",
    options=tuple(Option(key, name) for key, name in NATURES.items()),
)


def sort_of(build: Build, metatype: Label) -> Label:
    nature = nature_of(build)
    return NATURES[nature] if nature in (SPIRIT, MACHINE) else metatype


def nature_of(build: Build) -> str:
    return str(build.choices.get(NATURE.key, ""))


def is_gone(sheet: Sheet) -> bool:
    """Dead, or the like for what is not a person."""
    return sheet.condition in (DEAD, *_ENDS.values())


def is_alive(sheet: Sheet) -> bool:
    return nature_of(sheet.build) != MACHINE and not is_gone(sheet)


def has_one_track(build: Build) -> bool:
    return nature_of(build) in (GRUNT, MACHINE)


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


def tracks_of(build: Build, figures: Mapping[str, Figure], rules: HouseRules, bonuses: Bonuses) -> dict[str, Track]:
    step = max(1, rules.number("wound-step") + bonuses.total("wound_step"))
    ignored = max(0, bonuses.total("ignored_boxes"))
    ignored_stun = max(0, ignored + bonuses.total("ignored_stun_boxes"))
    physical, stun, overflow = (figures[f"{key}_boxes"].total.value for key in ("physical", "stun", "overflow"))
    damage = build.damage
    if has_one_track(build):
        only = Track("physical", msg("Condition"), physical, damage.get("physical", 0), step, overflow, ignored)
        return {only.key: shared(only, damage.get("stun", 0)) if nature_of(build) == GRUNT else only}
    return {
        "physical": Track("physical", msg("Physical"), physical, damage.get("physical", 0), step, overflow, ignored),
        "stun": Track("stun", msg("Stun"), stun, min(stun, damage.get("stun", 0)), step, ignored=ignored_stun),
    }


def wound_figure(tracks: Mapping[str, Track], rules: HouseRules, rule: str) -> Figure:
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
    """With wounds, and written with its dice."""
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
    if physical.filled >= physical.size and nature_of(build) in _ENDS:
        return _ENDS[nature_of(build)]
    if physical.overflow > physical.overflow_size:
        return DEAD
    if physical.overflow:
        return msg("Stabilized") if STABLE in build.state else DYING
    return msg("Unconscious") if any(track.filled >= track.size for track in tracks.values()) else ""


def damaged(sheet: Sheet, track: str, boxes: int) -> Build:
    if not (monitor := by_kind(sheet).get(track)):
        return sheet.build
    build = forgetting(sheet.build, STABLE, TREATED) if boxes > 0 else forgetting(sheet.build, SPILT)
    damage = dict(build.damage)
    damage[track] = max(0, monitor.filled + boxes)
    if track == "stun":
        excess = max(0, damage["stun"] - monitor.size)
        carried = damage.pop(STUN_EXCESS, 0)
        single_box = boxes == 1 and excess
        physical, left_over = divmod(excess + (carried if single_box else 0), sheet.rules.number("stun-overflow-ratio"))
        build = raised(build, SPILT, excess)
        damage["stun"] -= excess
        damage["physical"] = damage.get("physical", 0) + physical
        damage[STUN_EXCESS] = left_over if single_box else 0
    return replace(build, damage={key: min(value, limits.DAMAGE) for key, value in damage.items() if value})
