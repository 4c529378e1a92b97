"""SR3 as the rules about possessions see it."""

from collections import defaultdict

from rules.common.edition import Edition
from rules.sr3.catalogue import CATALOGUE, ruled
from rules.sr3.kinds import KINDS
from rules.sr3.talents import traits_of, why_closed

_CITES = {
    "talent": "SR3-GEN-1",
    "metatype": "SR3-GEN-3",
    "skills": "SR3-SKL-1",
    "stacking": "SR3-INIT-2",
    "grades": "SR3-ADV-4",
}
SR3 = Edition(
    cites=defaultdict(lambda: "SR3-GEN-4", _CITES),
    kinds=KINDS,
    catalogue=CATALOGUE,
    strength="STR",
    traits=traits_of,
    why_closed=why_closed,
    availability_cap=lambda sheet: sheet.rules.number("availability-cap"),
    ruled=ruled,
)
