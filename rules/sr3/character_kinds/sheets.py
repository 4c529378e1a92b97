"""Which calculation makes the sheet of each kind."""

from collections.abc import Mapping

from rules.engine.character.kinds import CharacterKind
from rules.engine.character.sheet import SheetCalculation
from rules.sr3.character_kinds import host, ic
from rules.sr3.sheet import calculation

SHEETS: Mapping[CharacterKind, SheetCalculation] = {
    CharacterKind.RUNNER: calculation.sheet_of,
    CharacterKind.NPC: calculation.sheet_of,
    CharacterKind.HOST: host.sheet_of,
    CharacterKind.IC: ic.sheet_of,
}
