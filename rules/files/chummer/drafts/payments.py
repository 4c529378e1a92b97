"""How a save paid for its ratings, and what it was given, as the choices of `as_paid.py`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import ceil

from rules.engine.base import limits
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.definitions import KNOWLEDGE
from rules.files.chummer.effects.aims import sort_of
from rules.files.chummer.effects.improvements import GROUP_RANKS, RANKS, Improvements, is_enabled
from rules.files.chummer.save.node import Node
from rules.files.chummer.skills import SkillReader
from rules.sr5.building.advancement import grade_price
from rules.sr5.building.as_paid import AS_PAID, EXTRA, FREE, GRADES, MOST, POOLS, choice_for
from rules.sr5.building.pricing import pricing_of
from rules.sr5.settings.methods import method_of
from rules.sr5.sheet.calculation import sheet_of
from rules.sr5.sheet.talents import FREE_SKILLS, grant_of, may_be_free, talent_of

Counts = Iterator[tuple[str, int]]
_EASES = ("group", "ordeal", "schooling")
"""Each takes a tenth off an initiation's karma."""


def with_payments(
    sheet: Sheet, save: Node, rows: Mapping[str, Node], improvements: Improvements, skills: SkillReader
) -> Build:
    rules, picks = sheet.rules, _free_skills(sheet, improvements, skills)
    sheet = sheet_of(replace(sheet.build, choices={**sheet.build.choices, **picks, AS_PAID.key: True}), rules)
    ranks = (*_attributes(sheet, rows), *_skills(sheet, skills), *_grades(sheet, save))
    build = _with_counts(sheet.build, dict(ranks))
    # With points to spare, each budget shows how far the save has overspent it.
    unbounded = sheet_of(_with_counts(build, {f"{EXTRA}:{key}": MOST for key in POOLS}), rules)
    return _with_counts(build, dict(_budgets(unbounded, save, improvements)))


def _with_counts(build: Build, counts: Mapping[str, int]) -> Build:
    choices = {choice_for(subject): max(-MOST, min(MOST, count)) for subject, count in counts.items() if count}
    return replace(build, choices={**build.choices, **choices})


def _free_skills(sheet: Sheet, improvements: Improvements, skills: SkillReader) -> dict[str, str]:
    build, rules = sheet.build, sheet.rules
    grant = grant_of(build, rules)
    definitions = (rules.skills[skill.base] for _, skill in skills.rows)
    given = (
        each for each in definitions if improvements.total((*RANKS, *GROUP_RANKS), each.name) >= grant.skill_rating
    )
    picks = (each.key for each in given if may_be_free(build, rules, each) and not each.named)
    return dict(zip(FREE_SKILLS[: grant.skills], picks, strict=False))


def _ranks(node: Node, tag: str) -> int:
    return max(0, node.whole(tag, -limits.RATING, limits.RATING))


def _split(subject: str, held: int, by_points: int, by_karma: int) -> Counts:
    """`held` is how many ranks there are above what our rules give."""
    yield subject, min(by_karma, max(0, held))
    yield f"{FREE}:{subject}", max(0, held - by_points - by_karma)


def _attributes(sheet: Sheet, rows: Mapping[str, Node]) -> Counts:
    for key, row in rows.items():
        line = sheet.attributes[key]
        # In the oldest saves the base includes the minimum.
        base = _ranks(row, "base") - (_ranks(row, "metatypemin") if row.text("value") else 0)
        yield from _split(f"attribute:{key}", line.natural - line.minimum, max(0, base), _ranks(row, "karma"))


def _skills(sheet: Sheet, skills: SkillReader) -> Counts:
    by_karma_alone = not method_of(sheet.build).columns
    for node, skill in skills.rows:
        line = sheet.skills.get(skill.key)
        if not line or line.skill.native or skill.rating != sheet.build.skills[skill.key].rating:
            continue
        base = _ranks(node, "base" if node.text("base") else "rating")
        yield from _split(f"skill:{line.key}", line.skill.rating - line.floor, base, _ranks(node, "karma"))
        held = len(line.skill.specializations)
        bought = max(0, held - sum(each.flag("free") for each in node.all("specs/spec")))
        is_karma = node.flag("buywithkarma") or (by_karma_alone and line.definition.category != KNOWLEDGE)
        yield from _split(f"specialization:{line.key}", held, bought * (not is_karma), bought * is_karma)


def _grades(sheet: Sheet, save: Node) -> Counts:
    saved = 0
    for node in save.all("initiationgrades/initiationgrade"):
        price = grade_price(sheet.rules, node.whole("grade", 0, limits.RATING))
        saved += price - ceil(price * (10 - sum(map(node.flag, _EASES))) / 10)
    yield f"{FREE}:{GRADES}", saved


def _budgets(sheet: Sheet, save: Node, improvements: Improvements) -> Counts:
    budgets = pricing_of(sheet).budgets
    yield from ((f"{EXTRA}:{key}", max(0, -int(budgets[key].left))) for key in POOLS if key in budgets)
    if points := save.whole("contactpoints", 0, MOST):
        yield f"{FREE}:contacts", points - int(budgets["contacts"].size)
    talent = talent_of(sheet.build)
    is_resonant = talent and talent.attribute == "RES"
    path, limit = ("complexforms/complexform", "cfplimit") if is_resonant else ("spells/spell", "spelllimit")
    ours = int(budgets["spells"].size) if "spells" in budgets else 0
    free = save.whole(limit, 0, MOST) if save.has(limit) else ours
    free += sum(node.flag("freebonus") or node.whole("grade") != 0 for node in save.all(path))
    free += sum(node.whole("val") for node in improvements.nodes if sort_of(node) == "spelllimit" and is_enabled(node))
    yield f"{FREE}:spells", free - ours
