"""The steps that a draft has bought of each rating, and what each would cost in karma (SR5-ADV-1)."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.character.sheet import AttributeLine, Sheet, SkillLine
from rules.sr5.building.allocation import Steps
from rules.sr5.building.as_paid import given_free, is_as_paid, ranks_by_karma
from rules.sr5.sheet.skills import is_active
from rules.sr5.sheet.talents import free_ratings, grant_of, may_be_free
from rules.sr5_sra.sheet.learning import (
    POINTS,
    RANKS,
    SPECIALIZATIONS,
    attribute_changes,
    price_factor,
    rank_changes,
    rank_prices,
    scaled,
)


def _bought(sheet: Sheet, subject: str, prices: list[int]) -> list[int]:
    return prices[max(0, given_free(sheet.build, subject)) :]


def attribute_steps(sheet: Sheet, line: AttributeLine, more: int = 0) -> Steps:
    factor, changes = sheet.rules.number("attribute-cost"), attribute_changes(sheet, line.key)
    subject = f"attribute:{line.key}"
    prices = rank_prices(line.minimum - line.drop, line.natural - line.drop + more, factor, changes)
    return Steps(_bought(sheet, subject, prices), by_karma=ranks_by_karma(sheet.build, subject))


def skill_steps(sheet: Sheet, line: SkillLine, floor: int, *, karma_only: bool) -> dict[str, Steps]:
    """Its ranks above `floor`, and its specializations, by subject."""
    rules, skill = sheet.rules, line.skill
    setting = "group-cost" if line.definition.is_group else "skill-cost" if is_active(line) else "knowledge-cost"
    weight = price_factor(sheet, skill, POINTS)

    def steps_of(subject: str, usual: list[int], family: str) -> Steps:
        prices = scaled(_bought(sheet, subject, usual), price_factor(sheet, skill, family))
        return Steps(prices, weight, len(prices) if karma_only else ranks_by_karma(sheet.build, subject))

    subject, usual = (
        f"skill:{line.key}",
        rank_prices(floor, skill.rating, rules.number(setting), rank_changes(sheet, skill)),
    )
    ranks = steps_of(subject, usual, RANKS)
    if not skill.specializations or line.definition.is_group:
        return {subject: ranks}
    other, usual = f"specialization:{line.key}", [rules.number("specialization-cost")] * len(skill.specializations)
    return {subject: ranks, other: replace(steps_of(other, usual, SPECIALIZATIONS), after=ranks.payable)}


def unpicked_free_skills(sheet: Sheet) -> int:
    return max(0, grant_of(sheet.build, sheet.rules).skills - len(free_ratings(sheet.build, sheet.rules)))


def floors_of(sheet: Sheet, lines: Iterable[SkillLine]) -> dict[str, int]:
    """The ranks that cost nothing. A free skill that was not picked goes to the best skill that could have it."""
    build, rules, lines = sheet.build, sheet.rules, list(lines)
    floors = {line.key: line.skill.rating if line.skill.native else line.floor for line in lines}
    if not is_as_paid(build) and (unpicked := unpicked_free_skills(sheet)):
        able = [line for line in lines if not line.floor and may_be_free(build, rules, line.definition)]
        for line in sorted(able, key=lambda line: (-line.skill.rating, line.key))[:unpicked]:
            floors[line.key] = grant_of(build, rules).skill_rating
    return floors
