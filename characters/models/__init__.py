"""Models store choices, never totals. Constraints hold what is always true; game rules belong to `rules`."""

from characters.models.character import (
    Approval,
    AttributeRow,
    Character,
    LedgerLine,
    Portrait,
    PossessionRow,
    SkillRow,
    Waiver,
)
from characters.models.event import Audience, Event, Roll
from characters.models.table import Membership, Role, Table

__all__ = [
    "Approval",
    "AttributeRow",
    "Audience",
    "Character",
    "Event",
    "LedgerLine",
    "Membership",
    "Portrait",
    "PossessionRow",
    "Role",
    "Roll",
    "SkillRow",
    "Table",
    "Waiver",
]
