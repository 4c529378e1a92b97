"""The steps that a draft has bought of each rating, and what each would cost in karma (SR5-ADV-1)."""

from collections.abc import Iterable

from rules.engine.character.sheet import AttributeLine, Sheet, SkillLine
from rules.sr5.building.allocation import Steps
from rules.sr5.building.as_paid import is_as_paid, ranks_by_karma
from rules.sr5.sheet.skills import is_active
from rules.sr5.sheet.talents import free_ratings, grant_of, may_be_free
from rules.sr5_sra.sheet.learning import POINTS, RANKS, SPECIALIZATIONS, price_factor


def _prices(start: int, end: int, factor: int) -> list[int]:
    return [factor * max(1, rating) for rating in range(start + 1, end + 1)]


def attribute_steps(sheet: Sheet, line: AttributeLine, more: int = 0) -> Steps:
    prices = _prices(line.minimum - line.drop, line.natural - line.drop + more, sheet.rules.number("attribute-cost"))
    return Steps(prices, by_karma=ranks_by_karma(sheet.build, f"attribute:{line.key}"))


def skill_steps(sheet: Sheet, line: SkillLine, floor: int, *, karma_only: bool) -> dict[str, Steps]:
    """Its ranks above `floor`, and its specializations, by subject."""
    rules, skill = sheet.rules, line.skill
    setting = "group-cost" if line.definition.is_group else "skill-cost" if is_active(line) else "knowledge-cost"
    prices = {
        f"skill:{line.key}": _prices(floor, skill.rating, rules.number(setting) * price_factor(sheet, skill, RANKS))
    }
    if skill.specializations and not line.definition.is_group:
        each = rules.number("specialization-cost") * price_factor(sheet, skill, SPECIALIZATIONS)
        prices[f"specialization:{line.key}"] = [each] * len(skill.specializations)
    weight = price_factor(sheet, skill, POINTS)
    return {
        subject: Steps(steps, weight, len(steps) if karma_only else ranks_by_karma(sheet.build, subject))
        for subject, steps in prices.items()
    }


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
