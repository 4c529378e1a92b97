"""Runners with 4 in each standard attribute and Edge 3. In SR5 that is limits of 6 and tracks of 10."""

from characters.play.fighters import Fighter
from tests.cast import fresh
from tests.rules.helpers import bonus, priorities, stock, talent

PISTOL, RIFLE = "attack:Ares Predator V", "attack:AK-97"
GRENADE = "High explosive grenade"
_ATTRIBUTES = {
    "sr5": dict.fromkeys(("BOD", "AGI", "REA", "STR", "WIL", "LOG", "INT", "CHA"), 4) | {"EDG": 3},
    "sra": dict.fromkeys(("CAR", "AGI", "REA", "MEN", "INT", "CHA"), 4) | {"CHC": 3},
}


def person(table, skills=None, *things, armour=0, choices=None, **keys):
    """Keys in capitals are attributes."""
    attributes = _ATTRIBUTES[table.system.key] | {key: keys.pop(key) for key in list(keys) if key.isupper()}
    choices = (priorities() if table.system.key == "sr5" else {}) | (choices or {})
    worn = [bonus("armour", armour, "Vest")] if armour else []
    return table.add(attributes, skills, [*things, *worn], choices=choices, **keys)


def weapon(name, **keys):
    return stock("weapon", name, **keys)


def gunner(table, *things, **keys):
    """It shoots with 10 dice in SR5, and 8 in SRA."""
    guns = weapon("Ares Predator V"), weapon("AK-97")
    if table.system.key == "sra":
        return person(table, {"Handguns": 3, "Long Guns": 3}, *guns, *things, **{"AGI": 8} | keys)
    skills = dict.fromkeys(("Pistols", "Automatics", "Longarms", "Heavy Weapons", "Throwing Weapons"), 6)
    return person(table, skills, *guns, *things, **keys)


def mage(table, *spells, tradition="hermetic", **keys):
    known = (stock("spell", spell) if isinstance(spell, str) else spell for spell in spells)
    if table.system.key == "sra":
        skills, choices = {"Sorcery": 3, "Conjuring": 3}, {"path": "mage"}
    else:
        skills = {"Spellcasting": 5, "Summoning": 5, "Counterspelling": 5}
        choices = talent("magician", "A", tradition=tradition)
    return person(table, skills, *known, choices=choices, **{"MAG": 6} | keys)


def decker(table, **keys):
    """Its deck has rating 3: Attack 4, Sleaze 5, Data Processing 6 and Firewall 3."""
    skills = {"Cracking": 3} if table.system.key == "sra" else {"Cybercombat": 6, "Hacking": 5}
    return person(table, skills, stock("electronics", "Novatech Navigator"), **keys)


def score(fighter):
    return Fighter.of(fresh(fighter)).score.value


def edge(fighter, pool="EDG"):
    return fighter.sheet.points[pool].left


def notes(test):
    return " ".join(map(str, test.notes))
