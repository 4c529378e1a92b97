"""What an entry's rating stands for, where it is not a plain rating."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.base.text import Label, msg

RATED_IN = "rated_in"
"""The stat that names one of `MEANINGS`."""


@dataclass(frozen=True, slots=True)
class Meaning:
    label: Label
    """Of the form's field."""
    phrase: Label
    amount: Callable[[int], Label] | None = None
    """For a measure: how a rating is written."""


MEANINGS = {
    "force": Meaning(msg("Force"), msg("its rating is its Force")),
    "potency": Meaning(msg("Force/Potency"), msg("its rating is its Force/Potency")),
    "upgrade": Meaning(msg("Upgraded to"), msg("its rating is the upgraded figure")),
    "metres": Meaning(msg("Length"), msg("rated in metres"), lambda count: msg("%(count)s m", count=count)),
    "decimetres": Meaning(
        msg("Length"), msg("10 cm for each rating"), lambda count: msg("%(count)s cm", count=10 * count)
    ),
    "square-metres": Meaning(
        msg("Surface"), msg("rated in square metres"), lambda count: msg("%(count)s m²", count=count)
    ),
    "hours": Meaning(msg("Duration"), msg("rated in hours"), lambda count: msg("%(count)s h", count=count)),
}
