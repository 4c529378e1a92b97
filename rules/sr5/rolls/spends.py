"""The ways to spend, regain and burn Edge (SR5-EDGE)."""

from rules.core import turns
from rules.core.build import Build
from rules.core.changes import put
from rules.core.fields import Values
from rules.core.rolls import Declaration, Spend
from rules.core.sheet import Sheet
from rules.core.text import Label, msg, titled
from rules.fifth import testing
from rules.fifth.condition import MOST_INITIATIVE_DICE
from rules.sr5.definitions import ATTRIBUTES

EDGE = "EDG"
PUSH = Spend("push", msg("Push the Limit"), EDGE)
SECOND_CHANCE = Spend("second-chance", msg("Second Chance"), EDGE)
SEIZE = Spend("seize", msg("Seize the Initiative"), EDGE)
BLITZ = Spend("blitz", msg("Blitz"), EDGE)
CLOSE_CALL = Spend("close-call", msg("Close Call"), EDGE)
DEAD_MANS_TRIGGER = Spend("dead-mans-trigger", msg("Dead Man's Trigger"), EDGE)
REST = Spend("rest", msg("A good meal and eight hours of sleep"), EDGE, points=-1)
SMACKDOWN = Spend("smackdown", msg("Smackdown"), EDGE, burns=True)
NOT_DEAD_YET = Spend("not-dead-yet", msg("Not Dead Yet"), EDGE, burns=True)

BEFORE_THE_ROLL = {spend.key: spend for spend in (PUSH, SMACKDOWN)}


def priced(spend: Spend) -> Label:
    return testing.priced(spend, ATTRIBUTES[EDGE].label)


def declarations(sheet: Sheet) -> list[Declaration]:
    """The uses that need no roll."""
    offered = [
        Declaration(SEIZE, msg("Act first in each pass of this Combat Turn.")),
        Declaration(BLITZ, msg("Roll %(dice)s initiative dice this Combat Turn.", dice=MOST_INITIATIVE_DICE)),
        Declaration(REST, msg("Regain a point.")),
        Declaration(NOT_DEAD_YET, msg("Barely survive what would have killed you. Edge drops by 1 for good.")),
    ]
    return offered if EDGE in sheet.points else []


def declared(sheet: Sheet, declaration: Declaration, values: Values) -> tuple[Build, Label]:
    spend = declaration.spend
    build = not_dead_yet(sheet) if spend is NOT_DEAD_YET else sheet.after_paying(spend)
    if spend in (SEIZE, BLITZ):
        build = turns.declared(build, turns.SEIZED if spend is SEIZE else turns.BLITZED)
    return build, titled(spend.name if spend is REST else priced(spend), declaration.help)


def not_dead_yet(sheet: Sheet) -> Build:
    build, physical = sheet.after_paying(NOT_DEAD_YET), sheet.tracks["physical"]
    if physical.overflow > physical.overflow_size:
        return put(build, "damage", physical.key, physical.size + physical.overflow_size)
    return build
