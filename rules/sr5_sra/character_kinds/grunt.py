"""A person whose stun and physical damage fill one track (SR5-DER-3)."""

from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.character_kinds.bodies import BodyCalculation
from rules.sr5_sra.sheet.condition import TrackLayout


def sheet_of(calculate: BodyCalculation, build: Build, rules: Ruleset) -> Sheet:
    return calculate(build, rules, TrackLayout.SHARED_TRACK)
