"""A rating that a build leaves out is at its minimum. In play, it must stay where it is when that minimum moves."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.build import Build
from rules.core.sheet import Sheet


def _minimums(sheet: Sheet) -> dict[str, int]:
    """What each attribute is at if it is left out."""
    return {key: line.minimum for key, line in sheet.attributes.items() if not (line.derived or line.optional)}


def former_minimums(before: Sheet, after: Sheet) -> dict[str, int]:
    """Those that move, as they were. A draft has none: it is priced afresh, and takes what is free."""
    if before.build.is_draft:
        return {}
    now = _minimums(after)
    return {key: minimum for key, minimum in _minimums(before).items() if minimum != now[key]}


def held_at(build: Build, minimums: Mapping[str, int]) -> Build:
    """With the ratings that it left out written down."""
    return replace(build, attributes={**minimums, **build.attributes}) if minimums else build
