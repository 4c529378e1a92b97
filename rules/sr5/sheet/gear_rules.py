"""SR5 as the rules that it shares with SRA see it."""

from functools import partial

from rules.all_systems.gear_rules import GearRules
from rules.engine.character.build import Build
from rules.sr5.settings.methods import level_number, level_of
from rules.sr5.sheet.talents import talent_of, traits_of, why_closed
from rules.sr5_sra.content.possession_kinds import POSSESSION_KINDS
from rules.sr5_sra.sheet.magic import access

_CITES = {
    "SR5-GEN-2": ("talent",),
    "SR5-GEN-5": ("metatype",),
    "SR5-GEN-7": ("at-maximum",),
    "SR5-GEN-8": ("skills",),
    "SR5-GEN-9": ("karma", "qualities", "requirement", "exclusion", "repeat"),
    "SR5-GEN-10": ("availability", "device", "conversion"),
    "SR5-GEN-11": ("carry-over",),
    "SR5-GEN-12": ("languages",),
    "SR5-GEN-13": ("contacts",),
    "SR5-GEN-15": ("powers",),
    "SR5-GEN-18": ("martial-arts",),
    "SR5-WARE-1": ("grade",),
    "SR5-WARE-2": ("fit", "capacity", "mounts", "limb-AGI", "limb-STR"),
    "SR5-WARE-3": ("stacking",),
    "SR5-WARE-4": ("skillsofts",),
    "SR5-VEH-9": ("slots",),
    "SR5-MAG-7": ("foci",),
    "SR5-MAG-10": ("tradition",),
    "SR5-MAG-11": ("optional-powers",),
    "SR5-ADV-1": ("grades",),
    "SR5-SKILL-3": ("specialization",),
    "SR5-TEST-1": ("pool",),
    "SR5-TEST-9": ("retry",),
}


def _talent(build: Build) -> str:
    talent = talent_of(build)
    return "" if not talent else "aspected" if talent.aspect else talent.key


SR5 = GearRules(
    cites={topic: rule for rule, topics in _CITES.items() for topic in topics},
    kinds=POSSESSION_KINDS,
    strength="STR",
    traits=partial(access.traits_of, traits_of),
    talent=_talent,
    level=lambda sheet: level_of(sheet.build, sheet.rules),
    why_closed=partial(access.why_closed, why_closed, traits_of),
    availability_cap=lambda sheet: level_number(sheet.build, sheet.rules, "availability-cap"),
    device_cap=lambda sheet: level_number(sheet.build, sheet.rules, "device-cap"),
)
