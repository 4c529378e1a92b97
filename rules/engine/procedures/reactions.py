"""Spares a defence roll to someone who is down."""

from dataclasses import replace

from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.play.moves import Prompt, RollSpec


def why_defenceless(sheet: Sheet) -> Label:
    return msg("%(condition)s: there is no defence.", condition=sheet.condition) if sheet.condition else ""


def while_able(sheet: Sheet, defence: Prompt) -> Prompt:
    """The defence as it is, or a step with no roll if the defender has gone down since being asked."""
    why = why_defenceless(sheet)
    return replace(defence, spec=lambda _: RollSpec(msg("Go on"), notes=(why,)), ways=()) if why else defence
