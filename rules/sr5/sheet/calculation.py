"""Works out an SR5 sheet from a build."""

from collections.abc import Iterator, Mapping
from math import ceil

from rules.core.build import Build
from rules.core.effects import Bonuses
from rules.core.house_rules import HouseRules
from rules.core.sheet import AttributeLine, Figure, Figures, Points, Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, number_text, qualified
from rules.fifth import condition
from rules.fifth.catalogue import POWERS
from rules.sr5.attributes import attribute_lines, essence_of
from rules.sr5.definitions import GIFTS
from rules.sr5.derived import Derived
from rules.sr5.skills import skill_lines
from rules.sr5.talents import grade_of, talent_of

BOXES = 8
_HEADLINE = ("initiative_now", "armour", "overflow_boxes", "physical_limit", "mental_limit", "social_limit")


def sheet_of(build: Build, rules: HouseRules) -> Sheet:
    metatype = rules.metatypes[build.metatype]
    bonuses = Bonuses(build.possessions, metatype.innate, POWERS)
    essence = essence_of(build, bonuses)
    attributes = attribute_lines(build, rules, bonuses, essence)
    figures = _boxes(build, attributes, bonuses)
    tracks = condition.tracks_of(build, figures, rules, bonuses)
    wounds = condition.wound_figure(tracks, rules, "SR5-DER-4")
    score = Total(tuple(Term(attributes[key].name, attributes[key].value, "SR5-DER-2") for key in ("REA", "INT")))
    figures |= condition.physical_initiative(score, Term(msg("Base"), 1, "SR5-DER-2"), wounds, bonuses)
    figures["essence"] = Figure(msg("Essence"), essence, number_text(essence.amount))
    figures |= {key.lower(): Figure(attributes[key].name, attributes[key].total) for key in GIFTS}
    edge = attributes["EDG"]
    left = max(0, edge.value - build.spent.get("EDG", 0))
    return Sheet(
        build=build,
        rules=rules,
        bonuses=bonuses,
        metatype=condition.sort_of(build, metatype.label),
        attributes=attributes,
        skills=skill_lines(build, rules, bonuses),
        tracks=tracks,
        points={"EDG": Points("EDG", edge.name, edge.value, left)} if edge.value else {},
        figures=Figures({**figures, **Derived(build, rules, bonuses, attributes, essence, wounds).figures()}),
        headline_figures=_HEADLINE,
        wound_text=condition.wound_text(figures),
        condition=condition.condition_of(build, tracks),
        role=_role(build),
        other_figures=tuple(_other_figures(attributes)),
    )


def _boxes(build: Build, attributes: Mapping[str, AttributeLine], bonuses: Bonuses) -> dict[str, Figure]:
    def half(key: str) -> list[Term]:
        label = msg("Half of %(name)s, rounded up", name=attributes[key].name)
        return [Term(msg("Base"), BOXES, "SR5-DER-3"), Term(label, ceil(attributes[key].value / 2), "SR5-DER-3")]

    overflow = Term(attributes["BOD"].name, attributes["BOD"].value, "SR5-DER-3")
    is_grunt = build.choices.get(condition.NATURE.key) == condition.GRUNT
    sturdier = max(("BOD", "WIL"), key=lambda key: attributes[key].value) if is_grunt else "BOD"
    return condition.box_figures(half(sturdier), half("WIL"), [overflow], bonuses)


def _role(build: Build) -> Label:
    talent, grade = talent_of(build), grade_of(build)
    return qualified(talent.name, msg("grade %(grade)s", grade=grade) if grade else "") if talent else ""


def _other_figures(attributes: Mapping[str, AttributeLine]) -> Iterator[str]:
    yield "essence"
    if attributes["MAG"].natural:
        yield from ("mag", "astral_limit", "astral_initiative")
    if attributes["RES"].natural:
        yield "res"
    yield from ("cold_sim_initiative", "hot_sim_initiative", "walk", "run", "lift", "carry", "overhead")
