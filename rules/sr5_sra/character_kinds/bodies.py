"""What the sheets of the kinds with a body are made from."""

from collections.abc import Callable
from dataclasses import replace

from rules.engine.base.text import Label
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.sheet.condition import TrackLayout

BodyCalculation = Callable[[Build, Ruleset, TrackLayout], Sheet]
"""A system's own calculation of attributes, skills and figures, with the given condition monitor."""


def as_no_person(sheet: Sheet, end: Label) -> Sheet:
    """It goes by its kind and shows no bounds. It never lies dying: a full physical track is its `end`."""
    physical = sheet.tracks["physical"]
    return replace(
        sheet,
        metatype=sheet.build.kind.label,
        role="",
        attributes={key: replace(line, bounds_text="") for key, line in sheet.attributes.items()},
        condition=end if physical.filled >= physical.size else sheet.condition,
    )
