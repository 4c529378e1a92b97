"""The parts of a system that are needed to play a card, or to take a change back."""

from typing import Protocol

from rules.engine.character.sheet_rules import SheetRules
from rules.engine.play.fighting import Fighting
from rules.engine.play.rolling import Rolling


class PlayRules(SheetRules, Protocol):
    rolling: Rolling
    fighting: Fighting
