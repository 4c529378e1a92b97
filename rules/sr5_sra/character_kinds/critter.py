"""An animal or a monster. It has no metatype, and dies as a person does."""

from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.character_kinds.bodies import BodyCalculation, as_no_person
from rules.sr5_sra.sheet.condition import TrackLayout


def sheet_of(calculate: BodyCalculation, build: Build, rules: Ruleset) -> Sheet:
    sheet = calculate(build, rules, TrackLayout.TWO_TRACKS)
    return as_no_person(sheet, sheet.condition)
