"""What the builder shows beside a rating: what it has cost, and what one more rank would."""

from collections.abc import Mapping
from dataclasses import replace

from rules.all_systems.building import points_text, spent_and_next
from rules.engine.base.text import Label, dotted, joined, karma_text, msg
from rules.engine.character.build import Skill
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet, SkillLine
from rules.sr5.building.allocation import Margins, Share
from rules.sr5.building.as_paid import is_as_paid
from rules.sr5.building.points import PointPool, skill_pools
from rules.sr5.building.steps import attribute_steps, floors_of, skill_steps, unpicked_free_skills
from rules.sr5.sheet.skills import is_active, skill_lines
from rules.sr5_sra.sheet.learning import POINTS, price_factor

_SKILL_POOLS = ("skills", "groups", "knowledge")


def _paid(share: Share) -> Label:
    points = [points_text(share.points)] if share.points > 0 else []
    return joined([*points, *([karma_text(share.karma)] if share.karma else [])])


def _asked(share: Share) -> Label:
    return _paid(share) or msg("free")


def _margins(pool: PointPool) -> Margins:
    return Margins(pool.steps, pool.points)


def attribute_prices(sheet: Sheet, pools: Mapping[str, PointPool]) -> dict[str, Label]:
    prices = {}
    for pool in (pools["attributes"], pools["special"]):
        margins = _margins(pool)
        for subject, share in pool.shares.items():
            line = sheet.attributes[subject.partition(":")[2]]
            following = margins.price(subject, attribute_steps(sheet, line, more=1))
            is_open = not line.barred and line.natural < line.maximum + line.lost
            price = spent_and_next(_paid(share), _asked(following) if is_open else "")
            if line.drop and (share.karma or (is_open and following.karma)):
                price = dotted(price, msg("priced as %(rating)s, after Essence loss", rating=line.value))
            prices[line.key] = price
    return prices


class SkillPrices:
    def __init__(self, sheet: Sheet, pools: Mapping[str, PointPool]) -> None:
        self._sheet, self._pools = sheet, pools
        self._margins = {key: _margins(pools[key]) for key in _SKILL_POOLS}
        self._known = {key: line for key, line in sheet.skills.items() if line.known}
        self._floors = floors_of(sheet, self._known.values())
        self._floors_move = bool(unpicked_free_skills(sheet))

    def ranks(self) -> dict[str, Label]:
        prices = {}
        # Most skills are untrained, and the first rank costs the same in all those of a category.
        firsts: dict[tuple[str, bool], Label] = {}
        for key, line in self._sheet.skills.items():
            if line.barred or line.skill.native:
                prices[key] = _paid(self._pools[_pool_of(line)].share_of_skill(key))
            elif line.known or self._floors_move or self._moves_others(line):
                prices[key] = self._label(line)
            else:
                sort = (line.definition.category, line.definition.is_group)
                prices[key] = firsts[sort] = firsts.get(sort) or self._label(line)
        return prices

    def _label(self, line: SkillLine) -> Label:
        return spent_and_next(_paid(self._pools[_pool_of(line)].share_of_skill(line.key)), _asked(self.next_rank(line)))

    def specializations(self) -> dict[str, Label]:
        singles = (line for line in self._known.values() if not line.definition.is_group)
        return {line.key: _asked(self.next_specialization(line)) for line in singles}

    def next_rank(self, line: SkillLine) -> Share:
        return self._price(line, "skill", line.skill.model_copy(update={"rating": line.skill.rating + 1}))

    def next_specialization(self, line: SkillLine) -> Share:
        more = line.skill.model_copy(update={"specializations": (*line.skill.specializations, "")})
        return self._price(line, "specialization", more)

    def _price(self, line: SkillLine, family: str, skill: Skill) -> Share:
        sheet, changed, floors = self._sheet, replace(line, skill=skill), self._floors
        if self._floors_move:
            floors = floors_of(sheet, (self._known | {line.key: changed}).values())
        if self._moves_others(line) or any(floors[key] != floor for key, floor in self._floors.items()):
            return self._repriced(line, skill)
        subject, karma_only = f"{family}:{line.key}", self._pools["groups"].has_paid_for(line.definition.group)
        steps = skill_steps(sheet, changed, floors.get(line.key, line.floor), karma_only=karma_only)
        return self._margins[_pool_of(line)].price(subject, steps[subject])

    def _moves_others(self, line: SkillLine) -> bool:
        """Whether changing it may change another pool, or which groups the group points go to."""
        sheet, groups = self._sheet, self._pools["groups"]
        are_short = bool(groups.budget.size and groups.karma)
        if line.definition.is_group:
            is_held = any(
                member.key in sheet.build.skills or member.floor > line.skill.rating
                for member in sheet.members_of(line.key)
            )
            return is_held or are_short or sheet.rules.on("groups-from-skill-points")
        # At a discount, a skill's ranks and specializations are rounded together.
        if line.skill.specializations and price_factor(sheet, line.skill, POINTS) % 1:
            return True
        if are_short and line.definition.group in self._known:
            return True
        # Spare skill points make up for knowledge points.
        knowledge, skills = self._pools["knowledge"].budget, self._pools["skills"].budget
        return is_as_paid(sheet.build) and not is_active(line) and knowledge.left <= 1 and skills.left > 0

    def _repriced(self, line: SkillLine, skill: Skill) -> Share:
        sheet, own = self._sheet, _pool_of(line)
        build = put(sheet.build, "skills", line.key, skill)
        pools = skill_pools(replace(sheet, build=build, skills=skill_lines(build, sheet.rules, sheet.bonuses)))
        points = pools[own].budget.spent.value - self._pools[own].budget.spent.value
        return Share(max(0, points), sum(pools[key].karma - self._pools[key].karma for key in _SKILL_POOLS))


def _pool_of(line: SkillLine) -> str:
    return "groups" if line.definition.is_group else "skills" if is_active(line) else "knowledge"
