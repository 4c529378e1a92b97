"""A save's skills. It stores no totals, so a rating is the sum of its parts."""

import re

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold, split_detail
from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import key_for, long_key_for, same_name
from rules.engine.character.build import Skill
from rules.engine.content.definitions import KNOWLEDGE, SkillDefinition
from rules.engine.content.library import Library
from rules.files.chummer.effects.improvements import GROUP_RANKS, RANKS, Improvements
from rules.files.chummer.save.node import Node
from rules.files.chummer.save.prose import prose
from rules.files.chummer.save.skill_ids import SKILL_NAMES
from rules.files.chummer.save.tally import Tally
from rules.sr5.content.definitions import ATTRIBUTES, SKILL_CATEGORIES

_USUAL_ATTRIBUTES = {
    **{"combat": "AGI", "physical": "AGI", "social": "CHA", "magical": "MAG"},
    **{"resonance": "RES", "technical": "LOG", "vehicle": "REA"},
}


class SkillReader:
    def __init__(self, library: Library, save: Node, improvements: Improvements, tally: Tally) -> None:
        self.skills: dict[str, Skill] = {}
        self.definitions: dict[str, SkillDefinition] = {}
        """Of the skills that SR5 lacks."""
        self.rows: list[tuple[Node, Skill]] = []
        """Each skill and group as it was read."""
        self._improvements, self._tally, self._known = improvements, tally, library.skills
        self._by_name = {fold(s.name): s for s in library.skills.values() if not s.is_group and s.category != KNOWLEDGE}
        self._can_fly = any(re.fullmatch(r".*/.*/[1-9].*", save.line(pace)) for pace in ("walk", "run"))
        self._groups = {key_for(node.name): node for node in save.all("newskills/groups/group")}
        for node in save.all("skillgroups/skillgroup"):
            self._groups.setdefault(key_for(node.name), node)
        for key in self._groups:
            if f"group-{key}" in self._known and (rating := self._group_rating(key)):
                self._add(self._known[f"group-{key}"], self._groups[key], rating)
        for node in (
            save.all("newskills/skills/skill") + save.all("newskills/knoskills/skill") + save.all("skills/skill")
        ):
            if node.flag("isknowledge") or node.flag("knowledge") or node.has("type"):
                self._knowledge(node)
            else:
                self._active(node)

    def _group_rating(self, key: str) -> int:
        node = self._groups.get(key)
        return (_ranks(node) if node else 0) + self._improvements.total(GROUP_RANKS, key)

    def _active(self, node: Node) -> None:
        name, detail = SKILL_NAMES.get(node.text("suid").lower(), node.name), node.line("specific")
        if fold(name) not in self._by_name and fold(split_detail(name)[0]) in self._by_name:
            name, detail = split_detail(name)
        stock = self._by_name.get(fold(name))
        group = stock.group.removeprefix("group-") if stock else ""
        group = "athletics" if fold(name) == "flight" and self._can_fly else group
        rating = _ranks(node) + self._improvements.total(RANKS, f"{name} ({detail})" if detail else name)
        if group and not node.text("rating"):
            rating += self._group_rating(group)
            if group in self._groups and self._groups[group].whole("base"):
                rating -= node.whole("base")
        if stock and stock.named:
            self._add(stock, node, rating, detail=detail or node.line("spec") or "?")
        elif rating > 0 or node.all("specs/spec"):
            self._add(stock or self._defined(name, node), node, rating)
        else:
            self._tally.aside(name, prose(node, "notes"))

    def _defined(self, name: str, node: Node) -> SkillDefinition:
        name = name if key_for(name) else f"Chummer skill {node.line('suid')[:8]}".strip()
        category = node.word("skillcategory").removesuffix(" active")
        category = category if category in _USUAL_ATTRIBUTES else "physical" if name == "Flight" else "technical"
        attribute, key = node.line("attribute").upper(), key_for(name)
        if attribute not in ATTRIBUTES:
            attribute = _USUAL_ATTRIBUTES[category]
            note = msg(
                "%(name)s is taken to be a %(category)s skill that uses %(attribute)s.",
                name=name,
                category=SKILL_CATEGORIES[category].label,
                attribute=ATTRIBUTES[attribute].label,
            )
            self._tally.notes.append(note)
        key = f"chummer-{key}" if key in self._known else key
        if key in self.definitions and not same_name(self.definitions[key].name, name):
            key = long_key_for(name)
        self._tally.custom.append(name)
        self.definitions[key] = SkillDefinition(key=key, name=name, custom=True, category=category, attribute=attribute)
        return self.definitions[key]

    def _knowledge(self, node: Node) -> None:
        sort = self._known.get(node.word("type", "skillcategory"))
        sort = sort if sort and sort.category == KNOWLEDGE else self._known["interest"]
        rating = _ranks(node) + self._improvements.total(RANKS, node.name)
        native = sort.can_be_native and node.flag("isnativelanguage", default=not rating)
        if node.name or rating:
            self._add(sort, node, 0 if native else rating, detail=node.name or "?", native=native)

    def _add(self, base: SkillDefinition, node: Node, rating: int, *, detail: str = "", native: bool = False) -> None:
        skill = Skill(base=base.key, detail=detail, rating=max(0, min(rating, limits.RATING)), native=native)
        self.rows.append((node, skill))
        names = [spec.name for spec in node.all("specs/spec") + node.all("skillspecializations/skillspecialization")]
        names += [node.line("spec")] if node.line("spec") != detail else []
        if twin := self.skills.get(skill.key):
            skill, names = (
                max(twin, skill, key=lambda each: (each.native, each.rating)),
                [*twin.specializations, *names],
            )
            self._tally.notes.append(msg("%(name)s is listed twice: the higher counts.", name=base.label_for(detail)))
        specializations = tuple({fold(name): base.usual_spelling(name) for name in names if name}.values())
        if len(self.skills) >= limits.SKILLS or len(specializations) > limits.SPECIALIZATIONS:
            raise RuleError(msg("This save has more skills or specializations than a runner can have."))
        self.skills[skill.key] = skill.model_copy(update={"specializations": specializations})
        self._tally.aside(detail or base.name, prose(node, "notes"))


def _ranks(node: Node) -> int:
    """The oldest saves store the rating itself."""
    tags = ("rating",) if node.text("rating") else ("base", "karma")
    return sum(node.whole(tag, -limits.RATING, limits.RATING) for tag in tags)
