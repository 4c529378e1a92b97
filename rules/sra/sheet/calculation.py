"""Works out an SRA sheet from a build, in one pass."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from rules.core.build import Build
from rules.core.effects import Bonuses
from rules.core.house_rules import HouseRules
from rules.core.sheet import AttributeLine, Figure, Points, Sheet
from rules.core.terms import Term, Total
from rules.core.text import msg
from rules.fifth import condition
from rules.fifth.ware import essence_terms
from rules.sra.attributes import attribute_lines
from rules.sra.borrowing import POWERS
from rules.sra.paths import path_of
from rules.sra.skills import skill_lines

RULE = "SRA-DRV-1"


def sheet_of(build: Build, rules: HouseRules) -> Sheet:
    metatype = rules.metatypes[build.metatype]
    bonuses = Bonuses(build.possessions, metatype.innate, POWERS)
    attributes = attribute_lines(build, rules, bonuses)
    figures = _boxes(attributes, rules, bonuses)
    tracks = condition.tracks_of(build, figures, rules, bonuses)
    figures |= condition.physical_initiative(
        Total(tuple(Term(attributes[key].name, attributes[key].value, "SRA-DRV-2") for key in ("REA", "INT"))),
        Term(msg("Base"), rules.number("initiative-dice"), "SRA-DRV-2", rules.changed("initiative-dice")),
        condition.wound_figure(tracks, rules, RULE),
        bonuses,
    )
    figures["armour"] = Figure(msg("Armour"), Total().plus(bonuses.terms("armour")))
    figures["capacity"] = _capacity(build, attributes["AUG"], bonuses)
    path = path_of(build)
    return Sheet(
        build=build,
        rules=rules,
        bonuses=bonuses,
        metatype=condition.sort_of(build, metatype.label),
        attributes=attributes,
        skills=skill_lines(build, rules, bonuses),
        tracks=tracks,
        points=_points(build, attributes, figures["capacity"]),
        figures=figures,
        headline_figures=("initiative_now", "armour", "overflow_boxes"),
        wound_text=condition.wound_text(figures),
        condition=condition.condition_of(build, tracks),
        role=path.name if path else "",
    )


def _boxes(attributes: Mapping[str, AttributeLine], rules: HouseRules, bonuses: Bonuses) -> dict[str, Figure]:
    def base(setting: str) -> Term:
        return Term(msg("Base"), rules.number(setting), RULE, rules.changed(setting))

    build = Term(attributes["CAR"].name, attributes["CAR"].value, RULE)
    half_mental = Term(msg("Half of Mental, rounded up"), ceil(attributes["MEN"].value / 2), RULE)
    return condition.box_figures([base("physical-boxes"), build], [base("stun-boxes"), half_mental], [build], bonuses)


def _capacity(build: Build, augmentation: AttributeLine, bonuses: Bonuses) -> Figure:
    implants = (replace(term, value=-term.value) for term in essence_terms(build, bonuses, "SRA-DRV-3"))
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
