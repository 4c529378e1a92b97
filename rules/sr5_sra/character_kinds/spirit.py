"""A spirit with a sheet of its own. A full physical track disrupts it."""

from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.character_kinds.bodies import BodyCalculation, as_no_person
from rules.sr5_sra.sheet.condition import DISRUPTED, TrackLayout


def sheet_of(calculate: BodyCalculation, build: Build, rules: Ruleset) -> Sheet:
    return as_no_person(calculate(build, rules, TrackLayout.TWO_TRACKS), DISRUPTED)
