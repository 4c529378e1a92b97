"""The tags about weapons, and those of a vehicle's modifications."""

import re
from collections.abc import Mapping
from functools import partial

from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.entries import SUBJECT
from rules.files.books.arms.attacks import SIGHT, natural_weapon
from rules.files.books.arms.sorts import category_for
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.grants import include
from rules.files.books.reading import Reading
from rules.sr5_sra.sheet.vehicles import OFF_ROAD

_MOVING = {"handling": "handling", "speed": "speed", "accel": "acceleration"}
_OF_A_VEHICLE = {
    **_MOVING,
    **{f"offroad{tag}": OFF_ROAD + stat for tag, stat in _MOVING.items()},
    **{stat: stat for stat in ("body", "pilot", "sensor", "seats")},
    "armor": "armour",
}
_SHARE_OF_SEATS = re.compile(r"\+Seats \* ([0-9.]+)")


def _plain(target: str, bonus: Bonus, reading: Reading) -> None:
    bonus.add(target, bonus.node.own_text)


def _smartlink(bonus: Bonus, reading: Reading) -> None:
    bonus.add("smartlink", bonus.node.own_text, group=SIGHT)


def _natural_weapon(bonus: Bonus, reading: Reading) -> None:
    include(bonus.draft, natural_weapon(bonus.node, reading).model_copy(update={"only_for": bonus.only_for}))


def _skills_offered(bonus: Bonus, reading: Reading) -> list[str]:
    how = bonus.node.first("selectskill").element.attrib
    names = [each.own_text for each in bonus.node.all("selectcategory/category")] or how.get("limittoskill", "").split(
        ","
    )
    if keys := [key for name in names if (key := key_for(name)) in reading.core.skills]:
        return keys
    if how.get("skillcategory") == "Combat Active":
        left_out = {key_for(name) for name in how.get("excludeskill", "").split(",")}
        return [
            key
            for key, skill in reading.core.skills.items()
            if skill.category == "combat" and not skill.is_group and key not in left_out
        ]
    others = ("physical", "social", "magical", "resonance", "technical", "vehicle")
    return [*["combat"] * (how.get("excludecategory") != "Combat Active"), *others]


def _skill_accuracy(bonus: Bonus, reading: Reading) -> None:
    """With a skill that no weapon uses, it stands for that skill's limit."""
    value = bonus.node.text("value")
    if bonus.node.name:
        key = key_for(bonus.node.name)
        is_combat = key in reading.core.skills and reading.core.skills[key].category == "combat"
        bonus.add(f"{'accuracy' if is_combat else 'skill_limit'}:{key}", value)
        return
    skills = _skills_offered(bonus, reading)
    if bonus.ask("skill", skills):
        bonus.add(f"{'skill_limit' if 'physical' in skills else 'accuracy'}:{SUBJECT}", value)
    else:
        bonus.by_hand(msg("+%(amount)s Accuracy with one skill", amount=value))


def _skill_damage(bonus: Bonus, reading: Reading) -> None:
    if bonus.ask("skill", _skills_offered(bonus, reading)):
        bonus.add(f"damage:{SUBJECT}", bonus.node.text("bonus"))
    else:
        bonus.by_hand(msg("+%(amount)s damage with one skill", amount=bonus.node.text("bonus")))


def _weapon_accuracy(bonus: Bonus, reading: Reading) -> None:
    name = bonus.node.name
    test = f"name~{name.removeprefix('[contains]')}" if name.startswith("[contains]") else f"name={name}"
    bonus.add("weapon:accuracy", bonus.node.text("value"), for_weapons=test)


def _category_dice(bonus: Bonus, reading: Reading) -> None:
    for each in bonus.node.all("category"):
        bonus.add("weapon:dice", each.text("value"), for_weapons=f"category={category_for(each.name)}")


def _dice_of_its_weapon(bonus: Bonus, reading: Reading) -> None:
    """As with our own weapon focus, it is put in the weapon that it is."""
    bonus.draft.fields["fits"] = ["weapon", "Implant weapons"]
    bonus.add("weapon:dice", bonus.node.own_text, group="focus")


def _vehicle_figure(stat: str, bonus: Bonus, reading: Reading) -> None:
    """Signed, it adds. Otherwise it replaces a lower figure."""
    formula = bonus.node.own_text
    if share := _SHARE_OF_SEATS.fullmatch(formula):
        bonus.add("vehicle:seats_percent", f"{share[1]} * 100")
    elif formula == "0":
        bonus.by_hand(msg("it cannot move by itself"))
    else:
        adds = stat == "body" or (formula.startswith(("+", "-")) and stat != "pilot")
        bonus.add(f"{'vehicle' if adds else 'vehicle_base'}:{stat}", formula)


READERS: Mapping[str, BonusReader] = {
    "naturalweapon": _natural_weapon,
    "smartlink": _smartlink,
    "weaponskillaccuracy": _skill_accuracy,
    "weaponcategorydv": _skill_damage,
    "weaponaccuracy": _weapon_accuracy,
    "weaponcategorydice": _category_dice,
    "weaponspecificdice": _dice_of_its_weapon,
    # The piece that has a Custom Fit (Stack) asks for this itself.
    "selectarmor": lambda *_: None,
    "throwstr": partial(_plain, "throwing_strength"),
    "throwrangestr": partial(_plain, "throwing_range"),
    "unarmedap": partial(_plain, "unarmed_ap"),
    "unarmedreach": partial(_plain, "unarmed_reach"),
    "specialmodificationlimit": partial(_plain, "special_modifications"),
    "vehicle-mod/devicerating": partial(_plain, "vehicle:device_rating"),
    **{f"vehicle-mod/{tag}": partial(_vehicle_figure, stat) for tag, stat in _OF_A_VEHICLE.items()},
}
