"""Works out an SRA sheet from a build, in one pass."""

from collections.abc import Mapping

from rules.core.build import Build
from rules.core.effects import Bonuses
from rules.core.house_rules import HouseRules
from rules.core.sheet import AttributeLine, Figure, Points, Sheet
from rules.core.terms import Term, Total
from rules.core.text import msg, plural
from rules.sra import condition
from rules.sra.attributes import attribute_lines
from rules.sra.definitions import METATYPES
from rules.sra.paths import path_of
from rules.sra.skills import skill_lines

MOST_INITIATIVE_DICE = 5


def sheet_of(build: Build, rules: HouseRules) -> Sheet:
    bonuses = Bonuses(build.possessions)
    attributes = attribute_lines(build, rules, bonuses)
    figures = condition.box_figures(attributes, rules, bonuses)
    tracks = condition.tracks_of(build, figures, rules, bonuses)
    figures["wound_modifier"] = condition.wound_figure(tracks, rules)
    figures |= _initiative(attributes, condition.wound_terms(figures, rules), rules, bonuses)
    figures["armour"] = Figure(msg("Armour"), Total().plus(bonuses.terms("armour")))
    figures["capacity"] = _capacity(build, attributes["AUG"])
    wounds = figures["wound_modifier"].total.value
    path = path_of(build)
    return Sheet(
        build=build,
        rules=rules,
        bonuses=bonuses,
        metatype=METATYPES[build.metatype].label,
        attributes=attributes,
        skills=skill_lines(build),
        tracks=tracks,
        points=_points(build, attributes, figures["capacity"]),
        figures=figures,
        headline_figures=("initiative_now", "armour", "overflow_boxes"),
        wound_text=plural("%(count)s die", "%(count)s dice", wounds) if wounds else "",
        condition=condition.condition_of(tracks),
        role=path.name if path else "",
    )


def _initiative(
    attributes: Mapping[str, AttributeLine], wounds: list[Term], rules: HouseRules, bonuses: Bonuses
) -> dict[str, Figure]:
    score = Total(tuple(Term(attributes[key].name, attributes[key].value, "SRA-DRV-2") for key in ("REA", "INT")))
    score = score.plus(bonuses.terms("initiative"))
    dice = (
        Total.of(Term(msg("Base"), rules.number("initiative-dice"), "SRA-DRV-2", rules.changed("initiative-dice")))
        .plus(bonuses.terms("initiative_dice"))
        .at_most(MOST_INITIATIVE_DICE, msg("Five dice at most"))
        .at_least(1, msg("There is always one die"))
    )
    now = score.plus(wounds)
    written = msg("%(score)s + %(dice)sd6", score=now.value, dice=dice.value)
    return {
        "initiative": Figure(msg("Initiative before wounds"), score),
        "initiative_dice": Figure(msg("Initiative dice"), dice),
        "initiative_now": Figure(msg("Initiative"), now, written, see_also=("initiative_dice",)),
    }


def _capacity(build: Build, augmentation: AttributeLine) -> Figure:
    implants = (Term(item.label, -item.essence, "SRA-DRV-3") for item in build.owned("implant"))
    return Figure(msg("Free capacity"), Total.of(Term(augmentation.name, augmentation.natural)).plus(implants))


def _points(build: Build, attributes: Mapping[str, AttributeLine], capacity: Figure) -> dict[str, Points]:
    points: dict[str, Points] = {}
    # Edge comes first: it is the one that the header and the roster show.
    for key in ("CHC", "AUG", "MAG"):
        line = attributes[key]
        if not line.value:
            continue
        left = max(0, line.value - build.spent.get(key, 0))
        if key == "AUG":
            free = capacity.total.amount
            note = msg("Capacity: %(used)s used, %(free)s free", used=line.natural - free, free=free)
            points[key] = Points(key, line.name, line.value, left, note, "capacity")
        else:
            points[key] = Points(key, line.name, line.value, left)
    return points
