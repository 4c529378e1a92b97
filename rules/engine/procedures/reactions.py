"""What is left of a defence for someone who is down."""

from dataclasses import replace

from rules.core.moves import Ask, Check
from rules.core.sheet import Sheet
from rules.core.text import Label, msg


def why_defenceless(sheet: Sheet) -> Label:
    return msg("%(condition)s: there is no defence.", condition=sheet.condition) if sheet.condition else ""


def while_able(sheet: Sheet, defence: Ask) -> Ask:
    """For someone who has gone down since being asked, any answer is no roll."""
    why = why_defenceless(sheet)
    return replace(defence, check=lambda _: Check(msg("Go on"), notes=(why,)), ways=()) if why else defence
