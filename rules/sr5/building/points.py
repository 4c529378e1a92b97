"""How a draft's attribute, special, skill, group and knowledge points are spent (SR5-GEN-6, 8 and 12)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, dotted, joined, karma_text, msg
from rules.engine.building.pricing import Budget
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet, SkillLine
from rules.sr5.building.allocation import Share, allocate
from rules.sr5.content.definitions import SPECIAL, STANDARD
from rules.sr5.settings.methods import MetatypeOffer, allowance, metatype_offer, row_of
from rules.sr5.sheet.skills import is_active
from rules.sr5.sheet.talents import free_ratings, grant_of, may_be_free
from rules.sr5_sra.sheet.learning import POINTS, RANKS, SPECIALIZATIONS, price_factor

_SPECIALIZATION = "+"
"""Starts the key under which a skill's specialization competes for a point."""


@dataclass(frozen=True, slots=True)
class PointPool:
    budget: Budget
    shares: Mapping[str, Share]
    """By subject, such as `skill:pistols`."""

    @property
    def karma(self) -> int:
        return sum(share.karma for share in self.shares.values())


def own_offer(sheet: Sheet) -> MetatypeOffer:
    """Empty where the method does not offer the metatype, which is a finding."""
    build, rules = sheet.build, sheet.rules
    return metatype_offer(metatype_of(build, rules), rules, row_of(build, "metatype")) or MetatypeOffer()


def pools_of(sheet: Sheet) -> dict[str, PointPool]:
    build, rules = sheet.build, sheet.rules
    known = [line for line in sheet.skills.values() if line.known]
    points = allowance(rules, "attribute-points", row_of(build, "attributes"))
    special = own_offer(sheet).special_points
    skills, groups = _skills_and_groups(sheet, [line for line in known if is_active(line)])
    return {
        "attributes": _attributes(sheet, msg("Attribute points"), STANDARD, points.size, points.setting),
        "special": _attributes(sheet, msg("Special points"), SPECIAL, special, ""),
        "skills": skills,
        "groups": groups,
        "knowledge": _knowledge(sheet, [line for line in known if not is_active(line)]),
    }


def _prices(start: int, end: int, factor: int) -> list[int]:
    return [factor * max(1, rating) for rating in range(start + 1, end + 1)]


def _pool(sheet: Sheet, name: Label, size: int, step: str, setting: str, shares: Mapping[str, Share]) -> PointPool:
    def label(subject: str) -> Label:
        family, _, key = subject.partition(":")
        return sheet.attributes[key].name if family == "attribute" else sheet.skills[key].name

    spent = Total().plus(Term(label(subject), share.points) for subject, share in shares.items())
    karma = sum(share.karma for share in shares.values())
    note: Label = ""
    if karma and size:
        note = msg("Points pay for the dearest ratings, and %(amount)s for the rest.", amount=karma_text(karma))
    elif karma:
        note = msg("With no points here, these ratings cost %(amount)s.", amount=karma_text(karma))
    return PointPool(Budget(name, size, spent, (step,), sheet.rules.changed(setting), note=note), shares)


def _attributes(sheet: Sheet, name: Label, keys: Iterable[str], size: int, setting: str) -> PointPool:
    steps = {}
    for line in (sheet.attributes[key] for key in keys):
        factor = sheet.rules.number("attribute-cost")
        steps[f"attribute:{line.key}"] = _prices(line.minimum - line.drop, line.natural - line.drop, factor)
    return _pool(sheet, name, size, "attributes", setting, allocate(steps, size))


def _skills_and_groups(sheet: Sheet, lines: list[SkillLine]) -> tuple[PointPool, PointPool]:
    """Group points shut skill points out of a group's skills. If they run short, they go where that costs least."""
    singles = [line for line in lines if not line.definition.is_group]

    def pools(by_karma: set[str]) -> tuple[PointPool, PointPool]:
        groups = _groups(sheet, [line for line in lines if line.definition.is_group], by_karma)
        return _skills(sheet, singles, groups), groups

    def merit(skills: PointPool, groups: PointPool) -> tuple[int, int]:
        return groups.budget.spent.value, -skills.karma - groups.karma

    by_karma: set[str] = set()
    best = pools(by_karma)
    outgrown = [line for line in singles if line.skill.rating > line.floor or line.skill.specializations]
    for group in dict.fromkeys(line.definition.group for line in sorted(outgrown, key=lambda line: -line.skill.rating)):
        if group and best[1].karma and sheet.skills[group].skill.rating:
            other = pools(by_karma | {group})
            if merit(*other) > merit(*best):
                best, by_karma = other, by_karma | {group}
    return best


def _groups(sheet: Sheet, lines: list[SkillLine], by_karma: set[str]) -> PointPool:
    size, setting = allowance(sheet.rules, "group-points", row_of(sheet.build, "skills"))
    floors = {line.key: line.floor for line in lines}
    steps = {line.key: _ranks(sheet, line, floors, "group-cost") for line in lines}
    shares = _shares(sheet, steps, size, by_karma)
    return _pool(sheet, msg("Group points"), size, "skills", setting, {f"skill:{key}": shares[key] for key in steps})


def unpicked_free_skills(sheet: Sheet) -> int:
    return max(0, grant_of(sheet.build, sheet.rules).skills - len(free_ratings(sheet.build, sheet.rules)))


def _floors(sheet: Sheet, lines: list[SkillLine]) -> dict[str, int]:
    """A free skill that was not picked goes to the best skill that could have it."""
    build, rules = sheet.build, sheet.rules
    floors = {line.key: line.floor for line in lines}
    if unpicked := unpicked_free_skills(sheet):
        able = [line for line in lines if not line.floor and may_be_free(build, rules, line.definition)]
        for line in sorted(able, key=lambda line: (-line.skill.rating, line.key))[:unpicked]:
            floors[line.key] = grant_of(build, rules).skill_rating
    return floors


def _skills(sheet: Sheet, lines: list[SkillLine], groups: PointPool) -> PointPool:
    rules = sheet.rules
    size, setting = allowance(rules, "skill-points", row_of(sheet.build, "skills"))
    if size and rules.on("groups-from-skill-points"):
        size, setting = max(0, size - groups.budget.spent.value), "groups-from-skill-points"
    paid = {subject for subject, share in groups.shares.items() if share.points}
    grouped = {line.key: line for line in lines if f"skill:{line.definition.group}" in paid}
    shares = _with_specializations(sheet, lines, _floors(sheet, lines), "skill-cost", size, karma_only=set(grouped))
    pool = _pool(sheet, msg("Skill points"), size, "skills", setting, shares)
    if not (shut_out := [line.name for key, line in grouped.items() if shares[f"skill:{key}"].karma]):
        return pool
    note = msg(
        "Karma pays for %(names)s: skill points cannot add to a skill that was bought with group points.",
        names=joined(shut_out),
    )
    if any(shares[f"skill:{line.key}"].karma for line in lines if line.key not in grouped):
        note = dotted(pool.budget.note, note)
    return replace(pool, budget=replace(pool.budget, note=note))


def _knowledge(sheet: Sheet, lines: list[SkillLine]) -> PointPool:
    setting = "free-knowledge-factor"
    size = (sheet.attributes["INT"].natural + sheet.attributes["LOG"].natural) * sheet.rules.number(setting)
    floors = {line.key: line.skill.rating if line.skill.native else 0 for line in lines}
    shares = _with_specializations(sheet, lines, floors, "knowledge-cost", size, karma_only=set())
    return _pool(sheet, msg("Knowledge points"), size, "skills", setting, shares)


def _with_specializations(
    sheet: Sheet, lines: list[SkillLine], floors: Mapping[str, int], price: str, size: int, *, karma_only: set[str]
) -> dict[str, Share]:
    steps = {}
    for line in lines:
        steps[line.key] = _ranks(sheet, line, floors, price)
        each = sheet.rules.number("specialization-cost") * price_factor(sheet, line.skill, SPECIALIZATIONS)
        steps[_SPECIALIZATION + line.key] = [each] * len(line.skill.specializations)
    shares = _shares(sheet, steps, size, karma_only)
    pairs = {line.key: (shares[line.key], shares[_SPECIALIZATION + line.key]) for line in lines}
    return {f"skill:{key}": Share(a.points + b.points, a.karma + b.karma) for key, (a, b) in pairs.items()}


def _ranks(sheet: Sheet, line: SkillLine, floors: Mapping[str, int], price: str) -> list[int]:
    return _prices(
        floors[line.key], line.skill.rating, sheet.rules.number(price) * price_factor(sheet, line.skill, RANKS)
    )


def _shares(sheet: Sheet, steps: Mapping[str, list[int]], size: int, karma_only: set[str]) -> dict[str, Share]:
    skills = {key: sheet.skills[key.lstrip(_SPECIALIZATION)] for key, prices in steps.items() if prices}
    weights = {
        key: price_factor(sheet, line.skill, POINTS) for key, line in skills.items() if line.key not in karma_only
    }
    shares = {key: Share(0, sum(prices)) for key, prices in steps.items()}
    return shares | allocate({key: steps[key] for key in weights}, size, weights)
