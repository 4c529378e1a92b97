"""SR3 as the rules about possessions see it."""

from collections import defaultdict

from rules.all_systems.gear_rules import GearRules
from rules.sr3.content.entries import ruled
from rules.sr3.content.possession_kinds import POSSESSION_KINDS
from rules.sr3.sheet.talents import traits_of, why_closed

_CITES = {
    "talent": "SR3-GEN-1",
    "metatype": "SR3-GEN-3",
    "skills": "SR3-SKL-1",
    "stacking": "SR3-INIT-2",
    "grades": "SR3-ADV-4",
}
SR3 = GearRules(
    cites=defaultdict(lambda: "SR3-GEN-4", _CITES),
    kinds=POSSESSION_KINDS,
    strength="STR",
    traits=lambda sheet: traits_of(sheet.build),
    why_closed=lambda sheet, item: why_closed(sheet.build, item.entry.kind),
    availability_cap=lambda sheet: sheet.rules.number("availability-cap"),
    ruled=ruled,
)
