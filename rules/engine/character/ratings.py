"""A rating that a build leaves out is at its minimum. In play, it must stay where it is when that minimum moves."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet


def _minimums(sheet: Sheet) -> dict[str, int]:
    """What each attribute is at if it is left out."""
    return {key: line.minimum for key, line in sheet.attributes.items() if not (line.derived or line.optional)}


def former_minimums(before: Sheet, after: Sheet) -> dict[str, int]:
    """The old value of each minimum that moves. Empty for a draft, whose ratings simply follow the minimums."""
    if before.build.is_draft:
        return {}
    now = _minimums(after)
    return {key: minimum for key, minimum in _minimums(before).items() if minimum != now[key]}


def held_at(build: Build, minimums: Mapping[str, int]) -> Build:
    """The build with each rating that it left out set to the given minimum."""
    return replace(build, attributes={**minimums, **build.attributes}) if minimums else build
