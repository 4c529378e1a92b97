"""The terms on which a runner has a lifestyle, or one of its options."""

from decimal import Decimal
from typing import Annotated, Literal

from rules.engine.base import limits
from rules.engine.base.schema import Schema, decimal, switch, whole

MOST_ROOMMATES = 100
MOST_SHARE = 1000
ASPECTS = ("area", "comforts", "security")
_Points = Annotated[int, whole(0, limits.RATING)]
_Switch = Annotated[bool, switch()]


class Tenancy(Schema):
    period: Literal["", "month", "week", "day"] = ""
    """What its quantity counts; if empty, what its entry's price buys."""
    area: _Points = 0
    """Like the next two, the points bought above what the lifestyle comes with."""
    comforts: _Points = 0
    security: _Points = 0
    extra_points: _Points = 0
    """Lifestyle points that were rolled for."""
    roommates: Annotated[int, whole(0, MOST_ROOMMATES)] = 0
    split: _Switch = False
    """The roommates pay their part."""
    share: Annotated[Decimal, decimal(0, MOST_SHARE, 2)] = Decimal(100)
    """The percentage that this runner pays."""
    trust_fund: _Switch = False
    in_nuyen: _Switch = False
    """An option that lifestyle points could cover is paid for instead."""
