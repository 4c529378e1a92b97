"""A Matrix host. Its ratings, sheaf and tallies are play state, so its sheet is only an icon."""

from dataclasses import replace

from rules.engine.base.text import msg
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr3.sheet import calculation


def sheet_of(build: Build, rules: Ruleset) -> Sheet:
    """It starts from a blank person's sheet, since a roll is prepared from the figures that those have."""
    blank = calculation.sheet_of(build, rules)
    icon = replace(blank.tracks["physical"], name=msg("Icon"), overflow_size=0)
    crashed = msg("Crashed") if icon.filled >= icon.size else ""
    return replace(
        blank,
        metatype=build.kind.label,
        tracks={icon.key: icon},
        skills={},
        points={},
        headline_figures=(),
        other_figures=(),
        wound_text="",
        condition=crashed,
    )
