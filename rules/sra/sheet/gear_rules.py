"""SRA as the rules that it shares with SR5 see it."""

from functools import partial

from rules.all_systems.gear_rules import GearRules
from rules.sr5_sra.content.possession_kinds import POSSESSION_KINDS
from rules.sr5_sra.sheet.magic import access
from rules.sra.content.from_sr5 import RANKS_IN_ONE
from rules.sra.sheet.attributes import usual_ceiling
from rules.sra.sheet.paths import path_of, traits_of, why_closed

_CITES = {
    "SRA-GEN-1": ("karma", "carry-over"),
    "SRA-GEN-2": ("metatype",),
    "SRA-GEN-3": ("languages", "skills"),
    "SRA-GEN-4": ("qualities", "contacts", "powers", "requirement", "exclusion", "repeat", "martial-arts", "foci"),
    "SRA-GEN-5": ("at-maximum", "availability", "conversion"),
    "SRA-DRV-3": ("grade", "fit", "capacity", "mounts", "limb-AGI", "limb-STR", "stacking", "skillsofts"),
    "SRA-PATH-2": ("talent", "tradition", "optional-powers"),
    "SRA-VEH-1": ("slots",),
    "SRA-ATT-5": ("grades",),
    "SRA-SKL-2": ("specialization",),
    "SRA-TEST-2": ("pool",),
    "SRA-TEST-13": ("retry",),
}

_TALENTS = {
    "full-magician": "magician",
    **dict.fromkeys(("alchemist", "sorcerer", "conjurer"), "aspected"),
    **dict.fromkeys(("full-technomancer", "complex-forms", "sprites"), "technomancer"),
}

SRA = GearRules(
    cites={topic: rule for rule, topics in _CITES.items() for topic in topics},
    kinds=POSSESSION_KINDS,
    strength="CAR",
    traits=partial(access.traits_of, traits_of),
    talent=lambda build: _TALENTS.get(path.key, path.key) if (path := path_of(build)) else "",
    grade=lambda sheet: max(0, sheet.attributes["MAG"].natural - usual_ceiling(sheet.build, sheet.rules)),
    why_closed=partial(access.why_closed, why_closed, traits_of),
    availability_cap=lambda sheet: sheet.rules.number("availability-cap"),
    ranks_in_one=RANKS_IN_ONE,
)
