"""A spirit or a critter as the character file of an NPC."""

from collections.abc import Collection, Iterable, Iterator
from textwrap import shorten
from typing import Any

from rules.engine.base import limits
from rules.engine.character.kinds import CharacterKind
from rules.engine.content.details.creatures import Creature, Critter, NaturalWeapon, Trait
from rules.engine.content.entries import Entry
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.moves.combat_rules import CombatRules

Row = dict[str, Any]
_SPIRIT_SKILLS = ("unarmed-combat", "perception", "assensing", "astral-combat")
_BODY = ("BOD", "AGI", "REA", "STR", "WIL", "LOG", "INT", "CHA")
_PACES = {
    "walk": ("walk", "swim", "fly"),
    "run": ("run", "", "fly_run"),
    "sprint": ("sprint", "swim_sprint", "fly_sprint"),
}
_HUMAN_PACES = {"walk": 2, "run": 4, "sprint": 2, "swim": 1, "swim_sprint": 1}


def spirit_file(combat: CombatRules, sort: Entry, creature: Creature, force: int) -> Row:
    attributes, rating = combat.in_own_terms(creature.attributes_at(force), force)
    skills = {combat.skill_key(key) for key in _SPIRIT_SKILLS}
    return {
        **{"name": sort.name, "concept": f"Force {force}", "kind": CharacterKind.SPIRIT.value},
        "attributes": attributes,
        "skills": [{"name": key, "rating": rating} for key in sorted(skills)],
        "possessions": [_innate("Materialized", _initiative(creature, attributes, force))],
    }


def critter_file(combat: CombatRules, rules: Ruleset, targets: Collection[str], critter: Critter, force: int) -> Row:
    """`targets` are those that the system's effects can have."""
    creature = critter.creature
    attributes = combat.in_own_terms(dict.fromkeys(_BODY, 1) | creature.attributes_at(force), 0)[0]
    effects = _initiative(creature, attributes, force) | {"armour": creature.armour.at(force), "reach": creature.reach}
    effects |= {target: value for target, value in _paces(creature) if target in targets}
    return {
        "name": critter.name,
        "concept": f"Force {force}" if creature.has_force else critter.category,
        "kind": (CharacterKind.SPIRIT if creature.has_force else CharacterKind.CRITTER).value,
        "attributes": {combat.attribute_key("EDG"): 0} | attributes,
        "skills": list(_skills(combat, rules, critter, force).values()),
        "possessions": [
            *([_innate("Its nature", effects)] if any(effects.values()) else []),
            *(_weapon(combat, weapon, force) for weapon in creature.weapons),
            *(_trait(rules, trait, force, f"t{place}") for place, trait in enumerate(creature.traits)),
            *([_optional_powers(creature.optional_traits)] if creature.optional_traits else []),
        ],
    }


def _innate(name: str, effects: dict[str, int]) -> Row:
    listed = [{"target": target, "value": value} for target, value in effects.items() if value]
    return {"kind": "quality", "name": name, "entry": {"effects": listed}}


def _optional_powers(traits: Iterable[Trait]) -> Row:
    """The GM picks among them, and adds those to its sheet."""
    names = ", ".join(dict.fromkeys(f"{each.name} ({each.subject})" if each.subject else each.name for each in traits))
    return {"kind": "quality", "name": "Optional powers", "entry": {"summary": shorten(names, limits.SENTENCE)}}


def _initiative(creature: Creature, attributes: dict[str, int], force: int) -> dict[str, int]:
    shift = creature.initiative.at(force) - attributes["REA"] - attributes["INT"] if creature.initiative else 0
    return {"initiative_dice": creature.initiative_dice - 1, "initiative": shift}


def _paces(creature: Creature) -> Iterator[tuple[str, int]]:
    for pace, targets in _PACES.items():
        for target, rate in zip(targets, creature.movement.get(pace, "").split("/"), strict=False):
            if rate.isdecimal() and len(rate) < 3:
                yield target, int(rate) - _HUMAN_PACES.get(target, 0)


def _skills(combat: CombatRules, rules: Ruleset, critter: Critter, force: int) -> dict[str, Row]:
    """Of two that a system merges, the better stays. One that it lacks, such as Flight, is left out."""
    rows: dict[str, Row] = {}
    for skill in sorted(critter.creature.skills, key=lambda skill: skill.rating.at(force)):
        rating = combat.in_own_terms({}, min(limits.RATING, max(1, skill.rating.at(force))))[1]
        if not (definition := rules.skills.get(combat.skill_key(skill.key))):
            continue
        row: Row = {"name": definition.key, "rating": rating}
        if definition.named:
            row["name"] = f"{definition.name} ({skill.detail or critter.name})"
        elif skill.detail:
            row["specializations"] = [skill.detail]
        rows[row["name"]] = row
    return rows


def _weapon(combat: CombatRules, weapon: NaturalWeapon, force: int) -> Row:
    damage = weapon.damage.at(force)
    written = f"({combat.attribute_key('STR')}{damage:+})" if weapon.adds_strength else str(max(0, damage))
    stats = {"ap": str(weapon.ap.at(force)), "reach": str(weapon.reach)}
    entry = {"skill": combat.skill_key("unarmed-combat"), "damage": written + weapon.harm, "stats": stats}
    return {"kind": "weapon", "name": weapon.name, "entry": entry}


def _trait(rules: Ruleset, trait: Trait, force: int, key: str) -> Row:
    """Written in full, since a critter has its powers whichever books are ticked, and at any rating."""
    entry = rules.library.entries.get(trait.entry_id) or Entry(kind="critter-power", name=trait.name)
    rating = min(limits.RATING, max(1, trait.rating.at(force))) if trait.rating else entry.lowest_rating
    stored = entry.model_copy(update={"requires": (), "excludes": ()}).stored()
    return {
        **{"key": key, "kind": stored.pop("kind"), "name": stored.pop("name"), "entry": stored, "rating": rating},
        **{"subject": trait.subject, "subject_name": trait.subject},
    }
