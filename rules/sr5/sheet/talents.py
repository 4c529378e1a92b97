"""Magic and Resonance: the talents, what each priority grants them, and what they open (SR5-GEN-2)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.engine.base.text import Label, joined, karma_text, msg, plural, rated
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.content.definitions import SkillDefinition
from rules.engine.content.details.talents import MOST_FREE_SKILLS, TalentOffer
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset
from rules.sr5.content.definitions import ATTRIBUTES, SKILL_CATEGORIES
from rules.sr5.settings.methods import KARMA, row_of

ASTRAL_SIGHT = "astral_sight"
"""The effect target that lets an adept learn Assensing."""
FREE_SKILLS = tuple(f"free_skill_{number}" for number in range(1, MOST_FREE_SKILLS + 1))
TALENT, QUALITY = "talent", "quality"
"""The choice, and its answer when the talent is a quality that the runner owns."""


@dataclass(frozen=True, slots=True)
class TalentGrant:
    rating: int = 0
    skills: int = 0
    skill_rating: int = 0
    spells: int = 0
    """How many spells, or complex forms, it gets for free."""
    karma: int = 0
    """What it costs."""


@dataclass(frozen=True, slots=True)
class Talent:
    key: str
    name: Label
    attribute: str
    opens: frozenset[str]
    """The skills, groups and kinds of possession that it can learn."""
    grants: Mapping[str, TalentGrant]
    """By priority letter."""
    free_from: tuple[str, ...] = ()
    """The categories or groups of its free skills; any active skill if empty."""
    aspect: str = ""
    """The group that it gets for free, in place of skills."""
    aliases: tuple[str, ...] = ()
    price: str = "talent-cost"
    """The setting for its price by the karma method."""
    free_among: tuple[str, ...] = ()
    """In place of `free_from`, the very skills or groups that can be free."""


_AWAKENED = frozenset(("assensing", "astral-combat", "mentor", "focus", "metamagic", "art"))
_ASPECTS = {
    "sorcery": frozenset(("group-sorcery", "spell", "ritual")),
    "conjuring": frozenset(("group-conjuring", "spirit")),
    "enchanting": frozenset(("group-enchanting", "preparation")),
}
_MAGICIAN = _AWAKENED.union(*_ASPECTS.values())
_FULL = {"A": TalentGrant(6, 2, 5, 10), "B": TalentGrant(4, 2, 4, 7), "C": TalentGrant(3, spells=5)}
_ASPECTED = {"B": TalentGrant(5, skill_rating=4), "C": TalentGrant(3, skill_rating=2), "D": TalentGrant(2)}

# fmt: off
TALENTS = {talent.key: talent for talent in (
    Talent("magician", msg("Magician"), "MAG", _MAGICIAN, _FULL, ("magical",), aliases=("full-magician", "mage"),
           price="magician-cost"),
    Talent("mystic-adept", msg("Mystic adept"), "MAG", _MAGICIAN | {"power"}, _FULL, ("magical",),
           price="mystic-adept-cost"),
    Talent("adept", msg("Adept"), "MAG", _AWAKENED | {"power"},
           {"B": TalentGrant(6, 1, 4), "C": TalentGrant(4, 1, 2), "D": TalentGrant(2)}, price="adept-cost"),
    *(
        Talent(key, name, "MAG", _AWAKENED | _ASPECTS[aspect], _ASPECTED, aspect=f"group-{aspect}", aliases=aliases)
        for key, name, aspect, aliases in (
            ("sorcerer", msg("Aspected magician: sorcery"), "sorcery", ("aspected-magician",)),
            ("conjurer", msg("Aspected magician: conjuring"), "conjuring", ()),
            ("enchanter", msg("Aspected magician: enchanting"), "enchanting", ("alchemist",)),
        )
    ),
    Talent("technomancer", msg("Technomancer"), "RES", frozenset(("group-tasking", "complex-form", "sprite", "echo")),
           {"A": TalentGrant(6, 3, 5, 7), "B": TalentGrant(4, 3, 4, 4), "C": TalentGrant(3, 3, 2, 3)},
           ("group-tasking", "group-electronics", "group-cracking")),
)}
_FIRST_PRINTING = replace(
    TALENTS["technomancer"], free_from=("group-tasking",),
    grants={"A": TalentGrant(6, 2, 5, 5), "B": TalentGrant(4, 2, 4, 2), "C": TalentGrant(3, spells=1)},
)
# fmt: on


def talent_of(build: Build) -> Talent | None:
    if (key := build.choices.get(TALENT)) != QUALITY:
        return TALENTS.get(str(key))
    entries = (item.entry for item in build.possessions.values())
    return next((talent_from(entry.label, entry.talent) for entry in entries if entry.talent), None)


def talent_from(name: Label, offer: TalentOffer) -> Talent:
    """A quality's. Its effects open whatever else it can learn."""
    opens = _AWAKENED if offer.attribute == "MAG" else frozenset()
    grants: dict[str, TalentGrant] = {
        letter: TalentGrant(row.rating, row.skills, row.skill_rating, row.spells) for letter, row in offer.rows.items()
    }
    return Talent(QUALITY, name, offer.attribute, opens, grants, free_among=offer.skills)


def talent_qualities(build: Build) -> Iterator[tuple[str, Possession]]:
    return ((key, item) for key, item in build.possessions.items() if item.entry.talent)


def is_the_talent(build: Build, item: Possession) -> bool:
    if not item.entry.talent or build.choices.get(TALENT) != QUALITY:
        return False
    return item == next((first for _, first in talent_qualities(build)), None)


def with_owned_talent(build: Build) -> Build:
    """A quality that is a talent takes the place of the one that was chosen."""
    return put(build, "choices", TALENT, QUALITY) if any(talent_qualities(build)) else build


def as_ruled(talent: Talent, rules: Ruleset) -> Talent:
    return _FIRST_PRINTING if talent.key == "technomancer" and rules.on("first-printing-technomancers") else talent


def grant_at(talent: Talent, rules: Ruleset, row: str) -> TalentGrant:
    """Empty where that row of the priority table does not offer the talent."""
    if row == KARMA:
        return TalentGrant(1, karma=rules.number(talent.price))
    return as_ruled(talent, rules).grants.get(row, TalentGrant())


def grant_of(build: Build, rules: Ruleset) -> TalentGrant:
    talent = talent_of(build)
    return grant_at(talent, rules, row_of(build, "magic")) if talent else TalentGrant()


def describe_grant(talent: Talent, grant: TalentGrant) -> Label:
    parts: list[Label] = [rated(ATTRIBUTES[talent.attribute].label, grant.rating)]
    if grant.skills == 1 and talent.free_among and all(key.startswith("group-") for key in talent.free_among):
        parts.append(msg("a skill group at %(rating)s", rating=grant.skill_rating))
    elif grant.skills:
        parts.append(
            plural(
                "%(count)s skill at %(rating)s",
                "%(count)s skills at %(rating)s",
                grant.skills,
                rating=grant.skill_rating,
            )
        )
    elif grant.skill_rating:
        parts.append(msg("its group at %(rating)s", rating=grant.skill_rating))
    if grant.spells and talent.attribute == "RES":
        parts.append(plural("%(count)s form", "%(count)s forms", grant.spells))
    elif grant.spells:
        parts.append(plural("%(count)s spell", "%(count)s spells", grant.spells))
    return joined([*parts, *([karma_text(grant.karma)] if grant.karma else [])])


def why_closed(build: Build, *names: str) -> Label:
    """Why a character cannot learn a kind of possession, or a magical skill with its group; empty if they can."""
    talent = talent_of(build)
    # A technomancer's stream is a tradition too.
    if talent and ("tradition" in names or not set(names).isdisjoint(talent.opens)):
        return ""
    if not set(names).isdisjoint(TALENTS["technomancer"].opens):
        return msg("needs Resonance")
    return msg("not open to this talent") if talent and talent.attribute == "MAG" else msg("needs Magic")


def why_skill_closed(build: Build, skill: SkillDefinition) -> Label:
    if not skill.is_added:
        return why_closed(build, skill.key, skill.group) if skill.needs_magic else ""
    # A table's own skill is open to any talent that has its attribute.
    if skill.attribute == "RES":
        return why_closed(build, "group-tasking")
    return why_closed(build, "assensing") if skill.attribute == "MAG" or skill.needs_magic else ""


def may_be_free(build: Build, rules: Ruleset, skill: SkillDefinition) -> bool:
    talent = talent_of(build)
    if talent and talent.free_among:
        return skill.key in talent.free_among
    if not talent or skill.is_group or not SKILL_CATEGORIES[skill.category].active or why_skill_closed(build, skill):
        return False
    sources = as_ruled(talent, rules).free_from
    return not sources or skill.category in sources or skill.group in sources


def settled_skills(talent: Talent, grant: TalentGrant) -> tuple[str, ...]:
    """Its free skills or group, where there is nothing to pick."""
    return (talent.aspect,) if talent.aspect else talent.free_among * (len(talent.free_among) <= grant.skills)


def free_ratings(build: Build, rules: Ruleset) -> dict[str, int]:
    """The skills or the group that the talent gives a draft. Entering play makes them the runner's own."""
    talent, grant = talent_of(build), grant_of(build, rules)
    if not talent or not build.is_draft or not grant.skill_rating:
        return {}
    if settled := settled_skills(talent, grant):
        return dict.fromkeys(settled, grant.skill_rating)
    picks = (rules.skills.get(str(build.choices.get(key))) for key in FREE_SKILLS[: grant.skills])
    return {skill.key: grant.skill_rating for skill in picks if skill and may_be_free(build, rules, skill)}


def traits_of(build: Build) -> set[str]:
    talent = talent_of(build)
    if not talent:
        return {"mundane"}
    if talent.attribute == "RES":
        return {"resonance"}
    casts = talent.key not in ("adept", QUALITY)
    return {"magic", *(["adept"] if "power" in talent.opens else []), *(["magician"] if casts else [])}


def grade_of(build: Build) -> int:
    return int(build.choices.get("grade", 0))
