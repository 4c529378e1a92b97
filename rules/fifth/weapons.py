"""What a weapon adds to its roll, and its damage in a runner's hands."""

import re

from rules.common.edition import Edition
from rules.core.effects import local
from rules.core.possessions import Possession
from rules.core.sheet import Sheet
from rules.core.text import MINUS, Label, dotted, joined, msg, rated
from rules.fifth.ware import limb_holding, limb_total, limbs_of, with_limbs

_SUM = re.compile(r"\((STR|CAR|\d+)\s*([+-]\s*\d+)?\)")


def dice_targets(sheet: Sheet, key: str) -> tuple[str, ...]:
    """A smartlink helps only a gun that has a smartgun system."""
    is_smart = sheet.bonuses.on([local("weapon:smartgun", key)])
    return (local("weapon:dice", key), *(["smartlink"] if is_smart else []))


def specialization_for(item: Possession, held: tuple[str, ...]) -> str:
    wanted = item.entry.specialization.casefold().removesuffix("s")
    return next((name for name in held if name.casefold().removesuffix("s") == wanted), "")


def worked_out(edition: Edition, sheet: Sheet, key: str, limbs: str = "") -> tuple[str, str]:
    """Its damage and AP, with Strength and its rating filled in."""
    item, flesh = sheet.build.possessions[key], sheet.attributes[edition.strength].total

    def added(match: re.Match[str]) -> str:
        base = (
            int(match[1])
            if match[1].isdigit()
            else with_limbs(sheet, "STR", flesh, limbs or limb_holding(sheet, key)).value
        )
        return str(base + int((match[2] or "0").replace(" ", "")))

    return _SUM.sub(added, item.figure(item.entry.damage)), item.figure(item.entry.stats.get("ap", ""))


def describe_attack(edition: Edition, sheet: Sheet, key: str, limbs: str = "") -> Label:
    """Or, for a cyberlimb, what it brings to an attack."""
    item = sheet.build.possessions[key]
    if not item.entry.skill:
        totals = ((name, limb_total(sheet, key, name).value) for name in ("AGI", "STR"))
        return joined(rated(name, value) for name, value in totals) if key in limbs_of(sheet.build) else ""
    damage, ap = worked_out(edition, sheet, key, limbs)
    if not ap:
        return damage
    penetration = msg("AP %(value)s", value=ap.replace("-", MINUS))
    return dotted(damage, penetration) if damage else penetration


def unarmed_damage(edition: Edition, sheet: Sheet) -> str:
    value = sheet.attributes[edition.strength].value + sheet.bonuses.total("unarmed_damage")
    return f"{value}{'P' if sheet.bonuses.total('unarmed_physical') > 0 else 'S'}"
