"""The house rules that a save's things need."""

from rules.engine.character.build import Build
from rules.engine.content.details.requirements import Fact
from rules.sr5_sra.settings.house_rules import DRONE_MODS


def house_rules_for(build: Build, before: Build | None = None) -> dict[str, bool]:
    """Without those that it needed `before`, which its player may have switched off."""
    is_needed = _has_drone_mods(build) and not (before and _has_drone_mods(before))
    return {DRONE_MODS: True} if is_needed else {}


def _has_drone_mods(build: Build) -> bool:
    return any(f"{Fact.RULE}:{DRONE_MODS}" in item.entry.requires for item in build.possessions.values())
