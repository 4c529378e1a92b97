"""The priorities and the power level that a build has picked, and what they give (SR5-GEN-1, 3 and 4)."""

from rules.engine.base.text import msg
from rules.engine.character.build import Build
from rules.engine.content.definitions import Metatype
from rules.engine.content.ruleset import Ruleset
from rules.sr5.settings.house_rules import at_level

COLUMNS = {
    "metatype": msg("Metatype"),
    "attributes": msg("Attributes"),
    "magic": msg("Magic or Resonance"),
    "skills": msg("Skills"),
    "resources": msg("Resources"),
}
PRIORITY, SUM_TO_TEN = "priority", "sum-to-ten"


def method_of(build: Build) -> str:
    return str(build.choices.get("method", PRIORITY))


def level_of(build: Build, rules: Ruleset) -> str:
    return str(build.choices.get("level") or rules["power-level"])


def level_setting(build: Build, rules: Ruleset, key: str) -> str:
    return at_level(level_of(build, rules), key)


def level_number(build: Build, rules: Ruleset, key: str) -> int:
    return rules.number(level_setting(build, rules, key))


def by_letter(key: str, letter: str) -> str:
    """The key of a setting in the priority table."""
    return f"{key}-{letter.lower()}"


def special_points(metatype: Metatype, letter: str) -> int | None:
    """None where that priority is too low for it."""
    points = metatype.figures.get(letter, -1)
    return points if points >= 0 else None
