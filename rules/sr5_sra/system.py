"""The parts of the System protocol that SR5 and SRA answer alike."""

import re
from collections.abc import Mapping
from typing import Any

from rules.all_systems.gear_rules import GearRules
from rules.engine.character.nesting import Possessions, parts_by_holder
from rules.engine.character.sheet import Figure, Sheet
from rules.engine.character.sheet_rules import SheetsByKind
from rules.engine.content.entries import Entry
from rules.engine.content.ruleset import Ruleset
from rules.engine.dice.rolls import PreparedTest
from rules.sr5_sra.sheet import condition, weapons
from rules.sr5_sra.sheet.vehicles import Vehicle, mod_figures
from rules.sr5_sra.sheet.weapon_figures import weapon_figures


def _parts(sheet: Sheet) -> Mapping[str, Possessions]:
    return parts_by_holder(sheet.build.possessions)


class Sr5SraSystem(SheetsByKind):
    gear_rules: GearRules
    damaged = staticmethod(condition.damaged)

    def ruled(self, entry: Entry, rules: Ruleset) -> Entry:
        return entry

    def possession_figures(self, sheet: Sheet, key: str) -> dict[str, Figure]:
        if (item := sheet.held(key)) and item.entry.skill:
            return weapon_figures(self.gear_rules, sheet, key)
        if not item or item.entry.kind not in ("vehicle", "vehicle-mod"):
            return {}
        if key not in (parts := sheet.derived(_parts)) and key not in sheet.build.possessions:
            return {}
        return Vehicle(sheet, key, parts).figures() if item.entry.kind == "vehicle" else mod_figures(sheet, key, parts)

    def weapon_summary(self, sheet: Sheet, key: str, test: PreparedTest | None) -> dict[str, Any]:
        damage, ap = weapons.worked_out(self.gear_rules, sheet, key)
        # Of two figures, the first is against people.
        first = re.match(r"[+-]?\d+", ap)
        limit = test.breakdowns[0].total.value if test and test.breakdowns else None
        return {"limit": limit, "damage": damage, "ap": int(first[0]) if first else 0}
