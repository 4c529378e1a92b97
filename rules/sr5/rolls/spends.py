"""The ways to spend, regain and burn Edge (SR5-EDGE)."""

from rules.engine.base.fields import Values
from rules.engine.base.text import Label, msg, titled
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet
from rules.engine.dice.rolls import Declaration, Spend
from rules.engine.play import turns
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5_sra.rolls import roll_options
from rules.sr5_sra.sheet.condition import MOST_INITIATIVE_DICE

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
    return roll_options.priced(spend, ATTRIBUTES[EDGE].label)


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
