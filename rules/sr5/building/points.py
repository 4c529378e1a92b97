"""How a draft's attribute, special, skill, group and knowledge points are spent (SR5-GEN-6, 8 and 12)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, dotted, joined, karma_text, msg
from rules.engine.building.pricing import Budget
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet, SkillLine
from rules.sr5.building.allocation import Share, Steps, allocate
from rules.sr5.building.as_paid import extra_points, is_as_paid
from rules.sr5.building.steps import attribute_steps, floors_of, skill_steps
from rules.sr5.content.definitions import SPECIAL, STANDARD
from rules.sr5.settings.methods import Allowance, MetatypeOffer, allowance, metatype_offer, row_of
from rules.sr5.sheet.skills import is_active
from rules.sr5_sra.sheet.perks import KNOWLEDGE_POINTS

# Each one's name, and the step that shows it.
_POOLS = {
    "attributes": (msg("Attribute points"), "attributes"),
    "special": (msg("Special points"), "attributes"),
    "skills": (msg("Skill points"), "skills"),
    "groups": (msg("Group points"), "skills"),
    "knowledge": (msg("Knowledge points"), "skills"),
}


@dataclass(frozen=True, slots=True)
class PointPool:
    budget: Budget
    steps: Mapping[str, Steps]
    shares: Mapping[str, Share]
    """Both are by subject, such as `skill:pistols` or `specialization:pistols`."""
    points: int
    """How many were shared: the budget's, and any that Chummer spent beyond it."""

    @property
    def karma(self) -> int:
        return sum(share.karma for share in self.shares.values())

    def share_of_skill(self, key: str) -> Share:
        """With its specializations."""
        ranks, extras = (self.shares.get(f"{family}:{key}", Share()) for family in ("skill", "specialization"))
        return Share(ranks.points + extras.points, ranks.karma + extras.karma)

    def has_paid_for(self, group: str) -> bool:
        return bool(self.shares.get(f"skill:{group}", Share()).points)


def own_offer(sheet: Sheet) -> MetatypeOffer:
    """Empty where the method does not offer the metatype, which is a finding."""
    build, rules = sheet.build, sheet.rules
    return metatype_offer(metatype_of(build, rules), rules, row_of(build, "metatype")) or MetatypeOffer()


def pools_of(sheet: Sheet) -> dict[str, PointPool]:
    points = allowance(sheet.rules, "attribute-points", row_of(sheet.build, "attributes"))
    return {
        "attributes": _attributes(sheet, "attributes", STANDARD, points),
        "special": _attributes(sheet, "special", SPECIAL, Allowance(own_offer(sheet).special_points)),
        **skill_pools(sheet),
    }


def skill_pools(sheet: Sheet) -> dict[str, PointPool]:
    known = [line for line in sheet.skills.values() if line.known]
    skills, groups = _skills_and_groups(sheet, [line for line in known if is_active(line)])
    skills, knowledge = _knowledge(sheet, [line for line in known if not is_active(line)], skills)
    return {"skills": skills, "groups": groups, "knowledge": knowledge}


def _pool(sheet: Sheet, pool: str, given: Allowance, steps: Mapping[str, Steps]) -> PointPool:
    (name, step), size = _POOLS[pool], given.size + extra_points(sheet.build, pool)
    shares = allocate(steps, size)
    points: dict[str, int] = {}
    for subject, share in shares.items():
        key = subject.partition(":")[2]
        points[key] = points.get(key, 0) + share.points
    lines = sheet.attributes if step == "attributes" else sheet.skills
    spent = Total().plus(Term(lines[key].name, used) for key, used in points.items())
    karma = sum(share.karma for share in shares.values())
    note: Label = ""
    if karma and is_as_paid(sheet.build):
        note = msg("Ranks that were bought with karma cost %(amount)s.", amount=karma_text(karma))
    elif karma and given.size:
        note = msg("Points pay for the dearest ratings, and %(amount)s for the rest.", amount=karma_text(karma))
    elif karma:
        note = msg("With no points here, these ratings cost %(amount)s.", amount=karma_text(karma))
    return PointPool(
        Budget(name, given.size, spent, (step,), sheet.rules.changed(given.setting), note=note), steps, shares, size
    )


def _attributes(sheet: Sheet, pool: str, keys: Iterable[str], given: Allowance) -> PointPool:
    steps = {f"attribute:{key}": attribute_steps(sheet, sheet.attributes[key]) for key in keys}
    return _pool(sheet, pool, given, steps)


def _steps(sheet: Sheet, lines: list[SkillLine], karma_only: set[str]) -> dict[str, Steps]:
    floors = floors_of(sheet, lines)
    return {
        subject: steps
        for line in lines
        for subject, steps in skill_steps(sheet, line, floors[line.key], karma_only=line.key in karma_only).items()
    }


def _skills_and_groups(sheet: Sheet, lines: list[SkillLine]) -> tuple[PointPool, PointPool]:
    """Group points shut skill points out of a group's skills. If they run short, they go where that costs least."""
    singles = [line for line in lines if not line.definition.is_group]
    given = allowance(sheet.rules, "group-points", row_of(sheet.build, "skills"))

    def pools(by_karma: set[str]) -> tuple[PointPool, PointPool]:
        steps = _steps(sheet, [line for line in lines if line.definition.is_group], by_karma)
        groups = _pool(sheet, "groups", given, steps)
        return _skills(sheet, singles, groups), groups

    def merit(skills: PointPool, groups: PointPool) -> tuple[int, int]:
        return groups.budget.spent.value, -skills.karma - groups.karma

    by_karma: set[str] = set()
    best = pools(by_karma)
    outgrown = [line for line in singles if line.skill.rating > line.floor or line.skill.specializations]
    for group in dict.fromkeys(line.definition.group for line in sorted(outgrown, key=lambda line: -line.skill.rating)):
        if group and given.size and best[1].karma and sheet.skills[group].skill.rating:
            other = pools(by_karma | {group})
            if merit(*other) > merit(*best):
                best, by_karma = other, by_karma | {group}
    return best


def _skills(sheet: Sheet, lines: list[SkillLine], groups: PointPool) -> PointPool:
    given = allowance(sheet.rules, "skill-points", row_of(sheet.build, "skills"))
    if given.size and sheet.rules.on("groups-from-skill-points"):
        given = Allowance(max(0, given.size - groups.budget.spent.value), "groups-from-skill-points")
    grouped = {line.key: line for line in lines if groups.has_paid_for(line.definition.group)}
    pool = _pool(sheet, "skills", given, _steps(sheet, lines, set(grouped)))
    if not (shut_out := [line.name for key, line in grouped.items() if pool.share_of_skill(key).karma]):
        return pool
    note = msg(
        "Karma pays for %(names)s: skill points cannot add to a skill that was bought with group points.",
        names=joined(shut_out),
    )
    if any(pool.share_of_skill(line.key).karma for line in lines if line.key not in grouped):
        note = dotted(pool.budget.note, note)
    return replace(pool, budget=replace(pool.budget, note=note))


def _knowledge(sheet: Sheet, lines: list[SkillLine], skills: PointPool) -> tuple[PointPool, PointPool]:
    """The skill pool and the knowledge pool. In a draft that is priced as paid, the first makes up for the second."""
    setting, steps = "free-knowledge-factor", _steps(sheet, lines, set())
    size = (sheet.attributes["INT"].natural + sheet.attributes["LOG"].natural) * sheet.rules.number(setting)
    size = max(0, size + sheet.bonuses.total(KNOWLEDGE_POINTS))
    short = sum(each.points(each.payable) for each in steps.values()) - size if is_as_paid(sheet.build) else 0
    if lent := max(0, min(short, int(skills.budget.left))):
        spent = skills.budget.spent.plus([Term(msg("Knowledge"), lent)])
        skills = replace(skills, budget=replace(skills.budget, spent=spent))
    return skills, _pool(sheet, "knowledge", Allowance(size + lent, setting), steps)
