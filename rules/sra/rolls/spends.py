"""The spends of Augmentation, Edge and Magic points (SRA-SPD). An action takes one only (SRA-ATT-7)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.base import limits
from rules.engine.base.fields import Field, Values
from rules.engine.base.text import Label, msg, qualified, rated, titled
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.dice.rolls import Declaration, Spend
from rules.engine.play import turns
from rules.sr5_sra.rolls import roll_options
from rules.sr5_sra.sheet.condition import MOST_INITIATIVE_DICE
from rules.sra.content.definitions import ATTRIBUTES
from rules.sra.rolls.base_tests import BaseTest

REDLINE = Spend("redline", msg("Redline"), "AUG")
REPAIR = Spend("repair", msg("Repair"), "AUG")
PUSH = Spend("push", msg("Push the Limit"), "CHC")
BLITZ = Spend("blitz", msg("Blitz"), "CHC")
SECOND_CHANCE = Spend("second-chance", msg("Second chance"), "CHC")
SURPASS = Spend("surpass", msg("Surpass"), "CHC")
SEIZE = Spend("seize", msg("Seize the initiative"), "CHC")
CLOSE_CALL = Spend("close-call", msg("Close call"), "CHC")
LUCKY_BREAK = Spend("lucky-break", msg("Lucky break"), "CHC")
STROKE_OF_LUCK = Spend("stroke-of-luck", msg("Stroke of luck"), "CHC")
MORE_POWER = Spend("more-power", msg("More power"), "MAG")
MIRACLE = Spend("miracle", msg("Miracle"), "MAG")
IMPROVISE = Spend("improvise", msg("Improvise"), "MAG")

REDLINE_POINTS = {1: 1, 2: 4}
SURPASS_STEP = 2
IMPROVISE_FACTOR = 2


def priced(spend: Spend) -> Label:
    return roll_options.priced(spend, ATTRIBUTES[spend.pool].label)


def surpassed(sheet: Sheet, rating: int) -> int:
    return max(rating, min(rating + SURPASS_STEP, sheet.rules.number("surpass-cap")))


def spends_before(sheet: Sheet, base: BaseTest) -> dict[str, Spend]:
    """What can be declared for this test, whether or not the points are there."""
    of_edge = [] if base.skill and base.skill.soft else [PUSH, *([SURPASS] if base.skill else []), STROKE_OF_LUCK]
    spends = [*of_edge, *_redlines(sheet, base)]
    if base.is_magic:
        forces = range(1, sheet.attributes["MAG"].value // IMPROVISE_FACTOR + 1)
        spends += [MORE_POWER, *(improvised(force) for force in forces)]
    return {spend.key: spend for spend in spends if spend.pool in sheet.points}


def _redlines(sheet: Sheet, base: BaseTest) -> Iterator[Spend]:
    targets = (*base.targets, *(f"attribute:{key}" for key in sheet.attributes))
    for key in dict.fromkeys(bonus.owner for bonus in sheet.bonuses.on(targets) if bonus.owner):
        item = sheet.build.possessions[key]
        if item.entry.kind == "implant" and item.rating:
            for extra, points in REDLINE_POINTS.items():
                name = qualified(REDLINE.name, rated(item.entry.label, item.rating + extra))
                yield Spend(f"{REDLINE.key}:{key}:{extra}", name, REDLINE.pool, points)


def improvised(force: int) -> Spend:
    name = qualified(IMPROVISE.name, msg("Force %(force)s", force=force))
    return Spend(f"{IMPROVISE.key}:{force}", name, IMPROVISE.pool, IMPROVISE_FACTOR * force)


_WHAT = Field(key="what", label=msg("What happens"), type="text", default="", required=True)
_COST = Field(key="cost", label=msg("Its Force or cost"), type="number", default=1, minimum=1, maximum=limits.RATING)


def declarations(sheet: Sheet) -> list[Declaration]:
    """The spends that need no roll."""
    offered = (
        Declaration(BLITZ, msg("Roll %(dice)s initiative dice this round.", dice=_blitz_dice(sheet))),
        Declaration(SEIZE, msg("Act first this round.")),
        Declaration(LUCKY_BREAK, msg("Something small goes your way."), (_WHAT,)),
        Declaration(
            IMPROVISE,
            msg("Use, once, a spell, power or form that your path could learn. It costs twice its Force or cost."),
            (replace(_WHAT, label=msg("Which one")), _COST),
        ),
    )
    return [declaration for declaration in offered if declaration.spend.pool in sheet.points]


def _blitz_dice(sheet: Sheet) -> int:
    return min(MOST_INITIATIVE_DICE, sheet.figures["initiative_dice"].total.value + sheet.attributes["CHC"].value)


def declared(sheet: Sheet, declaration: Declaration, values: Values) -> tuple[Build, Label]:
    spend = improvised(int(values["cost"])) if declaration.spend is IMPROVISE else declaration.spend
    build = sheet.after_paying(spend)
    if spend in (SEIZE, BLITZ):
        build = turns.declared(build, turns.SEIZED if spend is SEIZE else turns.BLITZED)
    return build, titled(priced(spend), str(values.get("what", "")) or declaration.help)
