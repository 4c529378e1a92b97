from rules.engine.play.turns import MODE
from rules.systems import SYSTEMS
from tests.rules.helpers import priorities, rebuilt, sheet, stock

SR3 = SYSTEMS["sr3"]
ORDER = ("BOD", "QUI", "STR", "CHA", "INT", "WIL")
MAGICIAN = {"talent": "magician"}


def draft(attributes=None, skills=(), possessions=(), choices=None, **keys):
    return sheet(attributes, skills, possessions, system="sr3", choices=priorities() | (choices or {}), **keys)


def playing(*parts, **keys):
    return draft(*parts, stage="play", **keys)


def acting_from(built, mode):
    return rebuilt(built, MODE.set(built.build, mode))


def worn(*names):
    return [stock("armour", name) for name in names]


def target(test):
    return test.breakdowns[0].total.value
