from rules.core.changes import put
from rules.core.turns import MODE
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
    return rebuilt(built, put(built.build, "state", MODE, mode))


def worn(*names):
    return [stock("armour", name) for name in names]


def target(test):
    return test.breakdowns[0].total.value
