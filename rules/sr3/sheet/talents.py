"""Who is Awakened, and what each sort can learn (SR3-GEN-1, 2 and 4)."""

from dataclasses import dataclass

from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build

MUNDANE, PRIORITY, POINTS = "mundane", "priority", "points"


@dataclass(frozen=True, slots=True)
class Talent:
    name: Label
    letter: str
    points: int
    spell_points: int
    opens: frozenset[str]


_AWAKENED = frozenset(("aura-reading", "focus", "metamagic", "mentor"))
TALENTS = {
    "magician": Talent(msg("Full magician"), "A", 30, 25, _AWAKENED | {"sorcery", "conjuring", "spell"}),
    "sorcerer": Talent(msg("Aspected magician: sorcery"), "B", 25, 35, _AWAKENED | {"sorcery", "spell"}),
    "conjurer": Talent(msg("Aspected magician: conjuring"), "B", 25, 35, _AWAKENED | {"conjuring"}),
    "adept": Talent(msg("Adept"), "B", 25, 0, _AWAKENED | {"power"}),
}


def talent_of(build: Build) -> Talent | None:
    return TALENTS.get(str(build.choices.get("talent")))


def uses_points(build: Build) -> bool:
    return build.choices.get("method") == POINTS


def chosen(build: Build, key: str) -> int:
    return int(build.choices.get(key, 0))


def why_closed(build: Build, ability: str) -> Label:
    if not (talent := talent_of(build)):
        return msg("needs Magic")
    return "" if ability in talent.opens else msg("not open to this talent")


def traits_of(build: Build) -> set[str]:
    talent = talent_of(build)
    return {"magic", *(["adept"] if "power" in talent.opens else [])} if talent else {MUNDANE}
