"""The priorities and the power level that a build has picked, and what they give (SR5-GEN-1, 3 and 4)."""

from rules.core.build import Build
from rules.core.definitions import Metatype
from rules.core.house_rules import HouseRules
from rules.core.text import msg
from rules.sr5.settings import at_level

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


def level_of(build: Build, rules: HouseRules) -> str:
    return str(build.choices.get("level") or rules["power-level"])


def level_setting(build: Build, rules: HouseRules, key: str) -> str:
    return at_level(level_of(build, rules), key)


def level_number(build: Build, rules: HouseRules, key: str) -> int:
    return rules.number(level_setting(build, rules, key))


def by_letter(key: str, letter: str) -> str:
    """The key of a setting in the priority table."""
    return f"{key}-{letter.lower()}"


def special_points(metatype: Metatype, letter: str) -> int | None:
    """None where that priority is too low for it."""
    points = metatype.figures.get(letter, -1)
    return points if points >= 0 else None
