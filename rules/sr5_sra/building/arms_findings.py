"""What is wrong with the modifications of a runner's vehicles and weapons."""

from collections.abc import Iterator

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.text import Label, msg, titled
from rules.engine.building.findings import Finding
from rules.engine.character.fitting import racks_of
from rules.engine.character.nesting import parts_by_holder
from rules.engine.character.sheet import Sheet
from rules.sr5_sra.sheet.vehicles import Vehicle


def _finding(rule: str, code: str, key: str, message: Label, remedy: Label, size: int) -> Finding:
    subject = f"possession:{key}"
    return Finding(rule=rule, code=code, step="resources", subject=subject, message=message, remedy=remedy, size=size)


def vehicle_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    possessions, rule = sheet.build.possessions, gear_rules.cites["slots"]
    parts = parts_by_holder(possessions)
    for key, inside in parts.items():
        if not (item := possessions.get(key)) or item.entry.kind not in ("vehicle", "vehicle-mod"):
            continue
        for code, room in Vehicle(sheet, key, parts).rooms().items() if item.entry.kind == "vehicle" else ():
            if (excess := room.used.value - room.size.value) > 0:
                cause = msg(
                    "%(room)s: %(used)s used, of %(size)s", room=room.name, used=room.used.value, size=room.size.value
                )
                yield _finding(rule, code, key, titled(item.label, cause), msg("Take a modification out"), excess)
        if item.host in possessions and Vehicle(sheet, item.host, parts).is_drone:
            for part_key, part in (each for each in inside.items() if "crewed" in each[1].entry.stats):
                cause = msg("needs someone aboard, which a drone never has")
                yield _finding(rule, "crewed", part_key, titled(part.label, cause), msg("Remove it"), 1)
        mounts = len(racks_of(item.entry))
        # An owned weapon takes the place of a built-in one of its name.
        owned = {part.entry.name for part in inside.values()}
        armed = sum(bool(part.skill) and part.name not in owned for part in item.entry.includes)
        weapons = sum(part.entry.kind == "weapon" for part in inside.values())
        if mounts and weapons and (excess := weapons + armed - mounts) > 0:
            cause = msg("a mount holds one weapon")
            yield _finding(rule, "mounted", key, titled(item.label, cause), msg("Take one off"), excess)


def special_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    """Flags more special modifications on the runner's weapons than their qualities allow."""
    used = 0
    for key, item in sheet.build.possessions.items():
        if "special_points" not in item.entry.stats:
            continue
        used += int(item.entry.stats["special_points"]) * item.quantity
        if used > (most := sheet.bonuses.total("special_modifications")):
            cause = msg("special modifications come to %(used)s, and qualities allow %(most)s", used=used, most=most)
            remedy = msg("Remove it, or take a quality that allows more")
            yield _finding(gear_rules.cites["mounts"], "special", key, titled(item.label, cause), remedy, used - most)
