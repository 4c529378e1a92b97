"""The parts of the System protocol that SR5 and SRA answer alike."""

import re
from typing import Any

from rules.common.edition import Edition
from rules.core.build import Build
from rules.core.entries import Entry
from rules.core.house_rules import HouseRules
from rules.core.rolls import Prepared
from rules.core.sheet import Sheet
from rules.fifth import condition, selling, weapons


class FifthSystem:
    edition: Edition
    sale_fields = staticmethod(selling.sale_fields)
    sale_share = staticmethod(selling.sale_share)
    damaged = staticmethod(condition.damaged)

    def ruled(self, entry: Entry, rules: HouseRules) -> Entry:
        return entry

    def earned(self, build: Build, karma: int) -> Build:
        return build

    def weapon_summary(self, sheet: Sheet, key: str, test: Prepared | None) -> dict[str, Any]:
        damage, ap = weapons.worked_out(self.edition, sheet, key)
        # Of two figures, the first is against people.
        first = re.match(r"[+-]?\d+", ap)
        limit = test.breakdowns[0].total.value if test and test.breakdowns else None
        return {"limit": limit, "damage": damage, "ap": int(first[0]) if first else 0}
