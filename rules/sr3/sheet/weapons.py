"""Damage codes, and a weapon's in a runner's hands (SR3-DMG-1, SR3-MEL-3)."""

import re
from dataclasses import dataclass

from rules.engine.base.text import Label, msg, rated
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession
from rules.sr3.content.entries import LIMB_STRENGTH, identity
from rules.sr3.sheet.attributes import limb_base
from rules.sr3.sheet.condition import CODES, DEADLY

_CODE = re.compile(r"(?:(\d+)|\(STR ?([+-] ?\d+)?\))([LMSD])(\(f\))?( Stun)?")
_MODERATE = 2


@dataclass(frozen=True, slots=True)
class Code:
    power: int
    level: int
    is_stun: bool = False
    is_flechette: bool = False

    @property
    def text(self) -> Label:
        code = f"{self.power}{CODES[max(0, min(self.level, DEADLY))]}{'(f)' * self.is_flechette}"
        return msg("%(code)s Stun", code=code) if self.is_stun else code


def is_ranged(item: Possession) -> bool:
    return "range" in item.entry.stats or "modes" in item.entry.stats


def limb_strength(sheet: Sheet, key: str) -> int:
    parts = (
        item for item in sheet.build.possessions.values() if item.host == key and identity(item.entry) == LIMB_STRENGTH
    )
    return max([limb_base(sheet.build, sheet.rules), *(item.rating for item in parts)])


def code_of(sheet: Sheet, key: str) -> Code | None:
    """A weapon's damage code, or that of bare hands if there is no `key`. None if it does no damage."""
    strength = sheet.attributes["STR"].value
    if not key:
        level = sheet.bonuses.total("unarmed_level")
        return Code(strength + sheet.bonuses.total("unarmed_damage"), level or _MODERATE, is_stun=not level)
    item = sheet.build.possessions[key]
    if not (found := _CODE.fullmatch(item.entry.damage)):
        return None
    if (host := sheet.build.possessions.get(item.host)) and "limb" in host.entry.stats:
        strength = limb_strength(sheet, item.host)
    power = int(found[1]) if found[1] else strength + int((found[2] or "0").replace(" ", ""))
    return Code(power, CODES.index(found[3]), bool(found[5]), bool(found[4]))


def describe_attack(sheet: Sheet, key: str) -> Label:
    """A weapon's damage code, or a cyberlimb's Strength."""
    if key and "limb" in sheet.build.possessions[key].entry.stats:
        return rated("STR", limb_strength(sheet, key))
    return code.text if (code := code_of(sheet, key)) else ""
