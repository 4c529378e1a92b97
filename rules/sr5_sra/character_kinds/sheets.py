"""Which calculation makes the sheet of each kind."""

from collections.abc import Mapping
from functools import partial

from rules.engine.character.kinds import CharacterKind
from rules.engine.character.sheet import SheetCalculation
from rules.sr5_sra.character_kinds import critter, drone, grunt, person, spirit
from rules.sr5_sra.character_kinds.bodies import BodyCalculation

_SHEETS = {
    CharacterKind.RUNNER: person.sheet_of,
    CharacterKind.NPC: person.sheet_of,
    CharacterKind.GRUNT: grunt.sheet_of,
    CharacterKind.SPIRIT: spirit.sheet_of,
    CharacterKind.DRONE: drone.sheet_of,
    CharacterKind.CRITTER: critter.sheet_of,
}


def sheets_from(calculate: BodyCalculation) -> Mapping[CharacterKind, SheetCalculation]:
    return {kind: partial(sheet_of, calculate) for kind, sheet_of in _SHEETS.items()}
