"""What a weapon adds to its roll, and its damage in a runner's hands."""

import re
from collections.abc import Iterator

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import MINUS, Label, dotted, joined, msg, rated
from rules.engine.character.effects import local
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession
from rules.engine.procedures.magazines import magazine_of
from rules.sr5_sra.sheet.ware import limb_holding, limb_total, limbs_of, with_limbs

_SUM = re.compile(r"\((STR|CAR|\d+)\s*([+-]\s*\d+)?\)")
_BOWS, _DICE_A_POINT = "SR5-CBT-14", 3


def weapon_at(sheet: Sheet, key: str) -> Possession:
    """The weapon under a key that is known to exist."""
    item = sheet.held(key)
    assert item
    return item


def dice_targets(sheet: Sheet, key: str) -> tuple[str, ...]:
    """A smartlink helps only a gun that has a smartgun system, or is built into one that has."""
    item = weapon_at(sheet, key)
    host = sheet.build.possessions.get(item.host) if "modes" in item.entry.stats else None
    shares = host and any(part.id in (item.entry.id, item.entry.replaces) for part in host.entry.includes)
    is_smart = sheet.bonuses.on([local("weapon:smartgun", each) for each in (key, *[item.host] * bool(shares))])
    return (local("weapon:dice", key), *(["smartlink"] if is_smart else []))


def specialization_for(item: Possession, held: tuple[str, ...]) -> str:
    wanted = item.entry.specialization.casefold().removesuffix("s")
    return next((name for name in held if name.casefold().removesuffix("s") == wanted), "")


def _strength(gear_rules: GearRules, sheet: Sheet, key: str, limbs: str) -> Term:
    line = sheet.attributes[gear_rules.strength]
    value = with_limbs(sheet, "STR", line.total, limbs or limb_holding(sheet, key)).value
    return Term(rated(line.name, value), value)


def _is_rated_bow(item: Possession) -> bool:
    return bool(item.rating) and item.entry.stats.get("range") == "bow"


def draw_loss(gear_rules: GearRules, sheet: Sheet, key: str, limbs: str = "") -> Term:
    """What a bow's rating loses to a weaker archer or a weaker arrow, for damage and range."""
    if not _is_rated_bow(bow := weapon_at(sheet, key)):
        return Term("", 0)
    arrow = magazine_of(sheet.build, key).ammunition
    arrows = [Term(arrow.label, arrow.rating)] if arrow and arrow.rating else []
    weakest = min(_strength(gear_rules, sheet, key, limbs), *arrows, Term("", bow.rating), key=lambda term: term.value)
    return Term(msg("Held to %(name)s", name=weakest.label), weakest.value - bow.rating, _BOWS)


def range_strength(gear_rules: GearRules, sheet: Sheet, key: str) -> int:
    """What the bands of a thrown weapon or a bow are multiplied by."""
    if _is_rated_bow(item := weapon_at(sheet, key)):
        return item.rating + int(draw_loss(gear_rules, sheet, key).value)
    return sheet.attributes[gear_rules.strength].value


def dice_terms(gear_rules: GearRules, sheet: Sheet, key: str, limbs: str) -> Iterator[Term]:
    if key and _is_rated_bow(bow := weapon_at(sheet, key)):
        strength = _strength(gear_rules, sheet, key, limbs)
        label = msg("%(strength)s is too low for this bow", strength=strength.label)
        yield Term(label, _DICE_A_POINT * min(0, strength.value - bow.rating), _BOWS)


def damage_terms(gear_rules: GearRules, sheet: Sheet, key: str, limbs: str = "") -> list[Term]:
    """What the runner adds to a weapon's own damage, or takes from it."""
    skill = weapon_at(sheet, key).entry.skill
    targets = dict.fromkeys(f"damage:{name}" for name in (skill, skill.partition(":")[0]))
    return [draw_loss(gear_rules, sheet, key, limbs), *sheet.bonuses.terms(*targets, conditions=())]


def own_figures(gear_rules: GearRules, sheet: Sheet, key: str, limbs: str = "") -> tuple[str, str]:
    """Its damage and AP, with Strength and its rating filled in."""
    item = weapon_at(sheet, key)

    def added(match: re.Match[str]) -> str:
        base = int(match[1]) if match[1].isdigit() else _strength(gear_rules, sheet, key, limbs).value
        return str(base + int((match[2] or "0").replace(" ", "")))

    return _SUM.sub(added, item.figure(item.entry.damage)), item.figure(item.entry.stats.get("ap", ""))


def worked_out(gear_rules: GearRules, sheet: Sheet, key: str, limbs: str = "") -> tuple[str, str]:
    """Its damage and AP in this runner's hands."""
    damage, ap = own_figures(gear_rules, sheet, key, limbs)
    more = Total().plus(damage_terms(gear_rules, sheet, key, limbs)).value
    return re.sub(r"^\d+", lambda value: str(max(0, int(value[0]) + more)), damage), ap


def describe_attack(gear_rules: GearRules, sheet: Sheet, key: str, limbs: str = "") -> Label:
    """A weapon's damage and AP, or a cyberlimb's Agility and Strength."""
    item = weapon_at(sheet, key)
    if not item.entry.skill:
        totals = ((name, limb_total(sheet, key, name).value) for name in ("AGI", "STR"))
        return joined(rated(name, value) for name, value in totals) if key in limbs_of(sheet.build) else ""
    return written(*worked_out(gear_rules, sheet, key, limbs))


def written(damage: str, ap: str) -> Label:
    if not ap:
        return damage
    penetration = msg("AP %(value)s", value=ap.replace("-", MINUS))
    return dotted(damage, penetration) if damage else penetration


def unarmed_damage(gear_rules: GearRules, sheet: Sheet) -> str:
    value = sheet.attributes[gear_rules.strength].value + sheet.bonuses.total("unarmed_damage")
    return f"{value}{'P' if sheet.bonuses.total('unarmed_physical') > 0 else 'S'}"
