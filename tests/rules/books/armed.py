"""Runners with the arms, armour and vehicles of some books, and the figures of those."""

from rules.engine.character.state import TextKey, with_state
from rules.files.character.reading import read_character
from tests.rules.helpers import HEADER, findings, priorities, rebuilt, system_of


def runner(rules, system, *things, strength=3, skills=(), **keys):
    attributes = {"STR": strength, "AGI": 4, "REA": 4} if system == "sr5" else {"CAR": strength, "CHC": 2, "AUG": 1}
    file = {"system": system, "attributes": attributes, "possessions": things, "skills": skills}
    loaded = read_character(HEADER | file | ({"choices": priorities()} if system == "sr5" else {}) | keys, rules)
    return loaded.system.sheet(loaded.build, loaded.rules)


def thing(kind, name, *parts, **keys):
    return {"kind": kind, "name": name, "parts": parts, **keys}


def key_of(built, name):
    return next(key for key, item in built.possessions.items() if name in (item.entry.name, *item.entry.aliases))


def figures(built, name):
    """Each as a list shows it, or else its total."""
    worked = system_of(built).possession_figures(built, key_of(built, name))
    return {key: str(figure.text or figure.total.value) for key, figure in worked.items()}


def attack(built, name):
    return str(system_of(built).describe_attack(built, key_of(built, name)))


def loaded_with(built, gun, ammunition):
    load = TextKey(f"load:{key_of(built, gun)}").to(key_of(built, ammunition))
    return rebuilt(built, with_state(built.build, load))


def price(built):
    return sum(item.nuyen for item in built.build.possessions.values())


def faults(built):
    """What is wrong with the possessions, apart from their availability."""
    about_goods = (each for each in findings(built) if each.subject.startswith("possession:"))
    return [str(each.message) for each in about_goods if each.code != "availability"]
