"""Where a runner acts from, and how fast (SR3-INIT, MAT-3, HR-39)."""

from rules.engine.base.fields import Option, choice_field
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, rated
from rules.engine.character.sheet import Sheet
from rules.engine.play.moves import Prompt, RollSpec
from rules.engine.play.turns import MODE, Initiative
from rules.engine.procedures.replay import CardReplay
from rules.sr3.content.definitions import ASTRAL, MATRIX, RIGGING
from rules.sr3.moves.guided.driving import ASSUMED_SPEED, PACE, slowness
from rules.sr3.sheet.condition import wound_term
from rules.sr3.sheet.deck import deck_of
from rules.sr3.sheet.icons import IC_COLOUR, IC_RATING, is_connected

_PROJECTING = 20


def modes_of(sheet: Sheet) -> list[Option]:
    if is_connected(sheet.build):
        return [Option(MATRIX, msg("In the Matrix"))]
    modes = [Option("", msg("In the body"))]
    if sheet.build.choices.get("talent") == "magician" and sheet.attributes["MAG"].value:
        modes.append(Option(ASTRAL, msg("In astral space")))
    if sheet.bonuses.total("rig"):
        modes.append(Option(RIGGING, msg("Rigging")))
    return modes


def mode_of(sheet: Sheet) -> str:
    """The mode that the runner acts from. If it has lost the means for the stored one, it acts from its body."""
    modes, stored = [option.value for option in modes_of(sheet)], MODE.of(sheet.build)
    return stored if stored in modes else modes[0]


def initiative_of(sheet: Sheet) -> Initiative:
    if rating := IC_RATING.of(sheet.build):
        return Initiative(Total.of(Term(msg("Rating"), rating, "MAT-3")), 1 + IC_COLOUR.of(sheet.build), (rating,))
    mode, reaction, wounds = mode_of(sheet), sheet.attributes["REA"], wound_term(sheet.figures, -1)
    score, dice = sheet.figures["initiative_now"].total, sheet.figures["initiative_dice"].total.value
    if mode == ASTRAL:
        wits = Term(sheet.attributes["INT"].name, sheet.attributes["INT"].value, "SR3-INIT-2")
        score, dice = Total.of(wits, Term(msg("Projecting"), _PROJECTING, "SR3-INIT-2")).plus([wounds]), 1
    elif mode == RIGGING and (rig := sheet.bonuses.total("rig")):
        unboosted = Term(msg("Unboosted Reaction"), reaction.natural, "SR3-INIT-2")
        score, dice = Total.of(unboosted, Term(msg("Rigged"), 2 * rig, "SR3-INIT-2")).plus([wounds]), 1 + rig
    elif mode == MATRIX and (deck := deck_of(sheet.build)):
        speed = deck.initiative(reaction.natural)
        score, dice = speed.base.plus([wounds]), speed.dice
    slow = slowness(PACE.of(sheet.build) or 100) * sheet.rules.on(ASSUMED_SPEED)
    return Initiative(
        score.plus([Term(msg("Slower than its rating"), -slow, "HR-39", ASSUMED_SPEED)]), dice, (reaction.value,)
    )


def shift(replay: CardReplay) -> None:
    def prompt() -> Prompt:
        modes, now = modes_of(replay.sheet()), MODE.of(replay.sheet().build)
        # A blank answer would mean the default, so the body's option has the value "body".
        options = [Option(mode.value or "body", mode.label) for mode in modes]
        usual = next((option.value for option in options if option.value != (now or "body")), "body")
        return Prompt(
            msg("Acting from"),
            lambda _: RollSpec(msg("Change")),
            [choice_field("place", msg("From now on"), usual, options)],
        )

    place = replay.step("shift", replay.actor, prompt).text("place").replace("body", "")
    replay.title(lambda: next(mode.label for mode in modes_of(replay.sheet()) if mode.value == place))
    replay.remember("place", replay.actor, MODE.to(place))
    replay.note(replay.keep("now", Label, lambda: rated(msg("Initiative"), initiative_of(replay.sheet()).notation)))
