"""The figures of lifestyles and of their options."""

from decimal import Decimal
from functools import partial

from rules.engine.base.text import Label, format_signed, msg, nuyen_text, plural, rated
from rules.engine.content.possession_kinds import Stat
from rules.engine.content.possessions import Possession

HOMES, OPTIONS = "Lifestyles", "Lifestyle options"
"""Categories. An option fits the first."""
ASPECT_NAMES = {"area": msg("Area"), "comforts": msg("Comforts"), "security": msg("Security")}
LEVELS = {
    **{"street": msg("Street"), "squatter": msg("Squatter"), "low": msg("Low"), "middle": msg("Middle")},
    **{"high": msg("High"), "luxury": msg("Luxury")},
}
DAYS = {"month": 30, "week": 7, "day": 1}
_MONEY = r"\d{1,9}(\.\d{1,2})?"
_SIGNED = r"[+-]?\d{1,2}"


def time_paid(lifestyle: Possession) -> Label:
    if lifestyle.period == "week":
        return plural("by the week, %(count)s week paid", "by the week, %(count)s weeks paid", lifestyle.quantity)
    if lifestyle.period == "day":
        return plural("by the day, %(count)s day paid", "by the day, %(count)s days paid", lifestyle.quantity)
    return plural("%(count)s month paid", "%(count)s months paid", lifestyle.quantity)


def _services(lifestyle: Possession) -> Label:
    return msg("with %(price)s of contracts and services", price=nuyen_text(Decimal(lifestyle.entry.stats["services"])))


def _change(aspect: str, item: Possession) -> Label:
    """An option's. A lifestyle's own levels are told with its price, where its options count."""
    written = item.entry.stats[aspect]
    return rated(ASPECT_NAMES[aspect], format_signed(int(written))) if written[0] in "+-" else ""


def _points_used(option: Possession) -> Label:
    points = int(option.entry.stats["uses_points"])
    if points < 0:
        return plural("gives %(count)s lifestyle point", "gives %(count)s lifestyle points", -points)
    return plural("%(count)s lifestyle point", "%(count)s lifestyle points", points)


_priced = partial(Stat, shown=False, sets_price=True)
# fmt: off
LIFESTYLE_STATS = (
    Stat("starting_dice", msg("Dice for starting nuyen"), "3", r"\d{1,2}", shown=False),
    Stat("starting_factor", msg("Nuyen for each pip"), "60", r"\d{1,6}", shown=False),
    _priced("period", msg("Paid by the"), "day, week", "day|week"),
    _priced("services", msg("Contracts and services in its price"), "250", _MONEY, phrase=_services),
    _priced("points", msg("Lifestyle points"), "3", r"\d{1,3}"),
    Stat("rolled_points", msg("Rolls for more lifestyle points"), "1d6", shown=False),
    Stat("grids", msg("Free grids:"), "public, local"),
    *(Stat(key, name, "2-3, +1", r"\d{1,2}-\d{1,2}|[+-]\d{1,2}", phrase=partial(_change, key))
      for key, name in ASPECT_NAMES.items()),
    *(Stat(f"{key}_limit", msg("%(name)s limit", name=name), "-1", _SIGNED) for key, name in ASPECT_NAMES.items()),
    *(_priced(f"{key}_price", msg("Nuyen for a point of %(name)s", name=name), "50", _MONEY)
      for key, name in ASPECT_NAMES.items()),
    _priced("option", msg("Sort of option"), "asset, quality, service, contract", "asset|quality|service|contract"),
    _priced("discount", msg("Nuyen off the rent"), "300", _MONEY),
    _priced("free_with", msg("Costs only points with"), "Middle, High"),
    Stat("uses_points", msg("Lifestyle points that it uses"), "1", _SIGNED, phrase=_points_used),
    Stat("repeats", msg("Can be taken again"), "yes", "yes", shown=False),
)
# fmt: on
