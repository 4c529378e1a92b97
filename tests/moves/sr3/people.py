"""SR3 runners with 4 in each attribute: Reaction 4 and a Combat Pool of 6. A magician's Spell Pool is 4."""

from tests.moves.people import weapon
from tests.rules.helpers import bonus, implant, limit, own, stock

PISTOL, RIFLE = "attack:Ares Predator", "attack:AK-97"
_ATTRIBUTES = dict.fromkeys(("BOD", "QUI", "STR", "CHA", "INT", "WIL"), 4)
_WEAPON_SKILLS = ("Pistols", "Submachine Guns", "Assault Rifles", "Shotguns", "Heavy Weapons", "Throwing Weapons")


def person(table, skills=None, *things, ballistic=0, impact=0, **keys):
    """Keys in capitals are attributes."""
    attributes = _ATTRIBUTES | {key: keys.pop(key) for key in list(keys) if key.isupper()}
    worn = [bonus(key, value, key) for key, value in (("ballistic", ballistic), ("impact", impact)) if value]
    return table.add(attributes, skills, [*things, *worn], **keys)


def gunner(table, *things, skill=4, **keys):
    guns = weapon("Ares Predator"), weapon("AK-97")
    return person(table, dict.fromkeys(_WEAPON_SKILLS, skill), *guns, *things, **keys)


def mage(table, *spells, skill=6, force=6, **keys):
    known = (stock("spell", spell, rating=force) for spell in spells)
    return person(table, {"Sorcery": skill}, *known, choices={"talent": "magician"}, **keys)


def driver(table, *things, handling=4, speed=120, body=3, rig=0, **keys):
    """Its vehicle is called Car. With a `rig`, it is rigging."""
    stats = {"skill_key": "car", "handling": str(handling), "speed": str(speed), "acceleration": "8", "body": str(body)}
    rigs = [implant("Vehicle control rig", rig)] if rig else []
    fighter = person(table, {"Car": 4}, own("vehicle", "Car", stats=stats), *rigs, *things, **keys)
    if rig:
        fighter.start("shift", place="rigging")
    return fighter


def tn(test):
    return limit(test)


def left(fighter, pool="combat"):
    return fighter.sheet.points[pool].left


def near(*fighters, metres="on"):
    """Ticks them, or stands them that far from where a grenade is aimed."""
    return {f"on-{fighter.pk}": metres for fighter in fighters}


def in_test(test):
    """The house rules that its terms name."""
    totals = (test.pool, *(breakdown.total for breakdown in test.breakdowns))
    return {term.house_rule for total in totals for term in total.terms} - {""}


def on_card(card):
    return {term.house_rule for line in card.lines("number") for term in line.total.terms} - {""}


def switched(table, key, is_on):
    """Returns what `in_test` or `on_card` should then find."""
    table.house_rule(key, is_on)
    return {key} if is_on else set()


def next_turn(table, *fighters):
    """They have had scores of 10 or less, and act in this order."""
    for fighter in fighters:
        table.end_phase(fighter)


def in_order(table, *fighters):
    """Starts a fight in which each has one phase."""
    table.fight(*fighters, score=10)
    for place, fighter in enumerate(fighters):
        table.gm.do("campaigns:set_score", fighter, value=10 - place)
