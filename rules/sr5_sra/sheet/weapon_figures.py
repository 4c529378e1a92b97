"""A weapon's figures with its accessories and its load, other than its damage."""

from collections.abc import Collection

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import MINUS, msg
from rules.engine.character.effects import local
from rules.engine.character.sheet import Figure, Sheet
from rules.engine.procedures.magazines import ammo_of
from rules.sr5_sra.content.possession_kinds import STATS
from rules.sr5_sra.sheet.weapons import Armed, blow_of, vehicle_strength

_DEPLOYED = "when-deployed"


def accuracy_targets(key: str, skill: str) -> tuple[str, ...]:
    return (
        local("weapon:accuracy", key),
        *dict.fromkeys(f"accuracy:{each}" for each in (skill, skill.partition(":")[0])),
    )


def own_accuracy(armed: Armed) -> Term | None:
    """None for a weapon that is held to the Physical limit."""
    source = armed.giving("accuracy")
    figure = source.figure(source.entry.stats.get("accuracy", ""))
    return Term(source.label, int(figure), "SR5-TEST-2") if figure.isdigit() else None


def compensation(gear_rules: GearRules, armed: Armed, conditions: Collection[str] | None) -> Total:
    sheet, item = armed.sheet, armed.item
    strength = sheet.attributes[gear_rules.strength]
    steadied = vehicle_strength(sheet, armed.key)
    value = strength.value if steadied is None else steadied
    own = Term(item.label, int(item.entry.stats.get("recoil", 0)))
    parts = sheet.bonuses.terms(local("weapon:recoil", armed.key), conditions=conditions)
    return Total.of(Term(msg("Base"), 1), Term(strength.name, -(-value // 3))).plus([own, *parts])


def summed(armed: Armed, stat: str) -> Total:
    """A figure to which each accessory adds its own."""
    bonuses = armed.sheet.bonuses.terms(local(f"weapon:{stat}", armed.key))
    return Total().plus([*armed.terms(stat, armed.item, *armed.accessories), *bonuses])


def _figure(stat: str, total: Total) -> Figure:
    return Figure(STATS[stat].label, total, str(total.value).replace("-", MINUS))


def weapon_figures(gear_rules: GearRules, sheet: Sheet, key: str) -> dict[str, Figure]:
    armed, figures = Armed.of(sheet, key), {}
    item, blow = armed.item, blow_of(gear_rules, armed)
    if blow.damage.terms:
        figures["damage"] = Figure(msg("Damage"), blow.damage)
    if blow.ap.terms:
        figures["ap"] = Figure(STATS["ap"].label, blow.ap)
    if own := own_accuracy(armed):
        bonuses = sheet.bonuses.terms(*accuracy_targets(key, item.entry.skill), f"skill_limit:{item.entry.skill}")
        figures["accuracy"] = _figure("accuracy", Total.of(own).plus([*bonuses, *armed.terms("accuracy_change")]))
    if armed.stat("modes") not in ("", "SS"):
        total = braced = compensation(gear_rules, armed, None)
        if any(term.ignored for term in total.terms):
            braced = compensation(gear_rules, armed, [_DEPLOYED])
        text = f"{total.value} ({braced.value})" if braced.value != total.value else str(total.value)
        figures["recoil"] = Figure(STATS["recoil"].label, total, text)
    for stat in ("reach", "conceal"):
        if (total := summed(armed, stat)).terms:
            figures[stat] = _figure(stat, total)
    if "ammo" in item.entry.stats:
        rounds, written = ammo_of(sheet.build, key, item)
        figures |= {"ammo": Figure(STATS["ammo"].label, rounds, written)} if rounds.terms else {}
    return figures
