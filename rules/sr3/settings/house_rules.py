"""Everything an SR3 table can set: the long list, the simplified Matrix, and the creation numbers."""

from rules.engine.base.status import Status
from rules.engine.base.text import msg
from rules.engine.content.house_rules import Preset, SettingGroup
from rules.sr3.settings.long_list import HOUSE_RULES
from rules.sr3.settings.simplified_matrix import MATRIX_RULES

CREATION = SettingGroup(msg("Creation"), Status.PRINTED)

# fmt: off
_DECLARED = (
    *HOUSE_RULES,
    *MATRIX_RULES,

    CREATION.number("build-points", "SR3-GEN-2", 120, (0, 1000), msg("Build points"),
                    msg("The budget of a runner built with points.")),
    CREATION.number("attribute-point-cap", "SR3-GEN-2", 60, (0, 1000), msg("Build points on attributes"),
                    msg("The most that a new runner may spend on them.")),
    CREATION.number("skill-point-cap", "SR3-GEN-2", 60, (0, 1000), msg("Build points on active skills"),
                    msg("The most that a new runner may spend on them.")),
    CREATION.number("availability-cap", "SR3-GEN-4", 8, (0, 50), msg("Highest availability"),
                    msg("For anything bought at creation.")),
    CREATION.number("rating-cap", "SR3-GEN-4", 6, (1, 20), msg("Highest gear rating"),
                    msg("For anything bought at creation.")),
    CREATION.number("creation-skill-cap", "SR3-SKL-2", 6, (1, 20), msg("Highest skill rating"),
                    msg("At creation, before a specialization.")),
)
# fmt: on

SETTINGS = {setting.key: setting for setting in _DECLARED}

PRESETS = (
    Preset(
        "long-list",
        msg("The long list"),
        msg("Ticks all 52 house rules (two share a switch). The simplified Matrix stays as it is."),
        {setting.key: True for setting in HOUSE_RULES if setting.type == "switch"},
    ),
    Preset(
        "simplified-matrix",
        msg("Simplified Matrix"),
        msg("Ticks all the rules under “Simplified Matrix” but harder hosts."),
        {setting.key: True for setting in MATRIX_RULES if setting.type == "switch" and "MX-6" not in setting.rules},
    ),
)
