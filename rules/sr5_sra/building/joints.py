"""Implants that lie across the joint where a modular connector would part a limb (SR5-WARE-2).

No side is asked for, so implants in the flesh are taken to be on whichever limbs leave room.
"""

from collections import Counter
from collections.abc import Iterator

from rules.all_systems.copies import limbs_on
from rules.all_systems.gear_rules import GearRules
from rules.engine.base.text import Label, msg, titled
from rules.engine.building.findings import Finding
from rules.engine.character.limbs import is_unplugged
from rules.engine.character.nesting import Possessions, parts_by_holder
from rules.engine.character.sheet import Sheet
from rules.engine.content.links.grants import BUILT_IN
from rules.engine.content.possession_kinds import MODULAR
from rules.engine.content.possessions import Possession
from rules.sr5_sra.content.possession_kinds import BLOCKS, JOINTS

_LIMBS = {
    "arm": (("hand", "lower arm", "arm"), msg("needs an arm with no modular connector")),
    "leg": (("foot", "lower leg", "leg"), msg("needs a leg with no modular connector")),
}
Faults = dict[str, tuple[Label, Label]]
"""A cause and a remedy, by the key of the implant that is in the way."""


def joint_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    owned = sheet.build.possessions
    if not (connectors := {key: item for key, item in owned.items() if item.entry.stats.get(MODULAR) == "connector"}):
        return
    for key, (cause, remedy) in (_in_limbs(owned, connectors) | _in_the_flesh(sheet, connectors)).items():
        yield Finding(
            rule=gear_rules.cites["fit"],
            code="joint",
            step="resources",
            subject=f"possession:{key.partition(BUILT_IN)[0]}",
            message=titled(sheet.possessions[key].label, cause),
            remedy=remedy,
        )


def _blocked_by(item: Possession) -> set[str]:
    """The limbs whose connectors it does not go with."""
    return {JOINTS.get(joint.strip(), "") for joint in item.entry.stats.get(BLOCKS, "").split(",")} - {""}


def _in_limbs(owned: Possessions, connectors: Possessions) -> Faults:
    parts = parts_by_holder(owned)
    faults: Faults = {}
    for key, connector in connectors.items():
        for other, part in parts.get(connector.holder, {}).items():
            # Two connectors are in each other's way, which is said once.
            if other != key and key not in faults and connector.entry.stats.get("limb") in _blocked_by(part):
                cause = msg("is in the way of %(connector)s", connector=connector.label)
                faults[other] = cause, msg("Put it in the modular limb, or in another limb")
    return faults


def _in_the_flesh(sheet: Sheet, connectors: Possessions) -> Faults:
    """Different implants can share a limb. Copies of one spread over as many as its limit asks."""
    everything = sheet.possessions
    parted = dict(filter(None, (_limb_parted(everything, key) for key in connectors)))
    faults: Faults = {}
    copies: Counter[str] = Counter()
    for key, item in everything.items():
        if not (blocked := _blocked_by(item)) or "limb" in item.entry.stats or _limbs_round(everything, key) != []:
            continue
        copies[name := item.entry.replaces or item.entry.id or key] += item.quantity
        for limb, (stretches, cause) in _LIMBS.items():
            lost = sum(stretch in blocked and stretch in stretches for stretch in parted.values())
            needed = -(-copies[name] // item.entry.limit) if item.entry.limit and item.entry.limit_per == limb else 1
            if lost and needed > limbs_on(sheet, limb) - lost:
                faults[key] = cause, msg("Put it in the modular limb, or remove one of them")
    return faults


def _limbs_round(possessions: Possessions, key: str) -> list[Possession] | None:
    """The cyberlimbs that an implant is in, from the innermost out. None if it is not on the runner's body."""
    hosts = []
    while (key := possessions[key].holder) in possessions:
        hosts.append(possessions[key])
    if any(host.entry.kind != "implant" or is_unplugged(host) for host in hosts):
        return None
    return [host for host in hosts if "limb" in host.entry.stats]


def _limb_parted(possessions: Possessions, key: str) -> tuple[str, str] | None:
    """The key of the limb that a connector parts, and the stretch of it that comes off."""
    item, limbs = possessions[key], _limbs_round(possessions, key)
    if limbs is None or any(MODULAR in limb.entry.stats for limb in limbs):
        return None
    return item.holder or key, item.entry.stats.get("limb", "")
