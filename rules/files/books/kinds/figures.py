"""The figures that goods of every kind share: ratings, price, availability and capacity."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.formulas import away_from_zero, calculated
from rules.engine.base.parsing import quoted
from rules.engine.base.text import msg
from rules.engine.content.details.rating_meanings import MEANINGS, RATED_IN
from rules.files.books.reading import Draft
from rules.files.chummer.save.formulas import at_rating, rewritten, worked_out
from rules.files.chummer.save.node import as_number

T = TypeVar("T")
LIMB_BASE = 3
MOST_CAPACITY = 100
_VARIABLE = re.compile(r"variable\((\d{1,9})[^)]*\)")
_AVAILABILITY = re.compile(r"(?P<adds>\+)?(?P<figure>.*?)(?:(?<=[\d)}g ])(?P<legality>[rf]))?(?P<or_gear> or gear)?")
_NAMES = {
    **dict.fromkeys(("weaponcost", "armorcost", "vehiclecost", "parentcost", "gearcost"), "host_price"),
    **{name: f"host_{name}" for name in ("handling", "speed", "acceleration", "sensor", "seats", "pilot", "capacity")},
    **dict.fromkeys(("strminimum", "agiminimum"), str(LIMB_BASE)),
    "armor": "host_armour",
    "body": "max(total_body, 0.5)",
    "slots": "host_takes",
    "parentrating": "host_rating",
    "childrencost": "contents_price",
    "parentgearcost": "beside_price",
}
# The sheet judges a limb against its owner's maximum.
_OPEN_ENDED = {"qty": limits.RATING, "{strmaximum}": 15, "{agimaximum}": 15}
_RATING_LABELS = {
    "string_force": "force",
    "string_force_potency": "potency",
    "string_upgradedrating": "upgrade",
    "string_hours": "hours",
    "rating_meters": "metres",
    "rating_lengthincmby10": "decimetres",
    "rating_sqmeters": "square-metres",
}
_LARGEST_LOT = 1000


def read_figures(draft: Draft, *, rating: str = "rating", capacity: str = "capacity") -> None:
    """Reads them all. The arguments name the tags that hold the highest rating and the capacity."""
    read_ratings(draft, rating)
    read_price(draft)
    read_availability(draft)
    read_capacity(draft, capacity)


def ratings_of(draft: Draft) -> range:
    """Those that it comes in, once they are read. Without any, it is just 0."""
    highest = draft.fields.get("max_rating", 0)
    return range(min(draft.fields.get("min_rating", 1), highest), highest + 1)


def by_rating(draft: Draft, formula: str) -> list[Decimal] | None:
    """A figure for each rating, or a single one if they are all the same. None if it goes by more than the rating."""
    values = [_fixed(draft, formula, rating) for rating in _ratings_for(draft, formula)]
    return None if None in values else _shortened([value for value in values if value is not None])


def read_ratings(draft: Draft, tag: str = "rating") -> None:
    """A bound that goes by the host leaves the entry's own wide open."""
    if not (written := draft.node.text(tag).lower()):
        return
    highest = _OPEN_ENDED.get(written) or _bound(draft, "max_rating", written, limits.RATING)
    if highest > 0:
        lowest = _bound(draft, "min_rating", draft.node.text("minrating") or "1", 1)
        draft.fields |= {"min_rating": max(1, min(lowest, highest)), "max_rating": highest}
        _read_rating_label(draft)


def _read_rating_label(draft: Draft) -> None:
    label = draft.node.text("ratinglabel").lower()
    # The rating of any focus is called its Force.
    if label in ("", "string_rating") or draft.fields["kind"] == "focus":
        return
    if not (key := _RATING_LABELS.get(label)):
        draft.by_hand.append(msg("what its rating stands for, as its page says"))
        return
    draft.stats[RATED_IN] = key
    if MEANINGS[key].amount and as_number(draft.node.text("cost")):
        draft.by_hand.append(msg("the price of a larger amount, as its page says"))


def read_price(draft: Draft, formula: str | None = None) -> None:
    formula = draft.node.text("cost") if formula is None else formula
    if least := _VARIABLE.fullmatch(formula.lower()):
        draft.fields |= {"open_price": True, "nuyen": [Decimal(least[1])]}
    elif formula:
        _read(draft, "nuyen", formula, lambda price: round(max(price, Decimal(0)), 2))
    if (pack := draft.node.whole("costfor", 0, limits.QUANTITY)) > 1:
        draft.fields["pack"] = pack
    elif (price := as_number(formula)) and 0 < price < _LARGEST_LOT:
        # A price with a fraction of a cent, as a foreign currency has, is exact only for a whole lot.
        lot = Fraction(100 * price).limit_denominator(_LARGEST_LOT).denominator
        draft.fields |= {"pack": lot, "nuyen": [round(price * lot, 2)]} if lot > 1 else {}


def read_availability(draft: Draft, formula: str | None = None) -> None:
    """Where the legality goes by the rating, the strictest stands for all."""
    formula = draft.node.line("avail") if formula is None else formula
    each = (_AVAILABILITY.fullmatch(at_rating(formula, rating)) for rating in _ratings_for(draft, formula))
    if not formula or not (parts := [part for part in each if part]):
        return
    figures = f"FixedValues({','.join(['0'] * (ratings_of(draft).start - 1) + [part['figure'] for part in parts])})"
    _read(draft, "availability", figures if len(parts) > 1 else parts[0]["figure"], away_from_zero)
    if parts[0]["or_gear"]:
        least = draft.fields.get("availability", [0])
        _set_formula(draft, "availability", [f"max({figure}, contents_availability)" for figure in least])
    if legality := min((part["legality"] for part in parts if part["legality"]), default=""):
        draft.fields["legality"] = legality.upper()
    if parts[0]["adds"]:
        draft.fields["adds_availability"] = True


def read_capacity(draft: Draft, tag: str = "capacity") -> None:
    """`8` is what it holds, `[6]` what it takes in a host, and `8/[6]` both."""
    written = draft.node.text(tag)
    holds, both, takes = written.partition("/[")
    if not both and "[" in written:
        holds, takes = "", written
    if holds not in ("", "0"):
        _read(draft, "capacity", holds, lambda size: round(max(Decimal(0), min(size, Decimal(MOST_CAPACITY))), 4))
    if takes:
        read_takes(draft, "0" if takes.strip("[]") == "*" else takes)


def read_takes(draft: Draft, formula: str) -> None:
    """The capacity or slots that it uses in a host. Below zero, it makes room."""
    _read(
        draft, "takes", formula, lambda size: round(max(Decimal(-MOST_CAPACITY), min(size, Decimal(MOST_CAPACITY))), 4)
    )


def _ratings_for(draft: Draft, formula: str) -> Sequence[int]:
    ratings, formula = ratings_of(draft), formula.lower()
    return ratings if "rating" in formula or "fixedvalues" in formula else ratings[:1]


def _shortened(values: list[T]) -> list[T]:
    return values[:1] if len(set(values)) == 1 else values


def _fixed(draft: Draft, formula: str, rating: int) -> Decimal | None:
    def named(name: str) -> Decimal | None:
        if name == "minrating" and "min_rating" not in draft.fields.get("formulas", ()):
            return Decimal(draft.fields.get("min_rating", 1))
        return Decimal(_NAMES[name]) if _NAMES.get(name, "").isdecimal() else None

    return worked_out(formula, max(rating, 1), named)


def _bound(draft: Draft, name: str, formula: str, widest: int) -> int:
    if (value := _fixed(draft, formula, 1)) is not None:
        return min(away_from_zero(value), limits.RATING)
    _set_formula(draft, name, [_ours(draft, formula, 1)])
    return widest


def _read(draft: Draft, name: str, formula: str, rounded: Callable[[Decimal], object]) -> None:
    if values := by_rating(draft, formula):
        draft.fields[name] = _shortened([rounded(value) for value in values])
        return
    formulas = _shortened([_ours(draft, formula, rating) for rating in _ratings_for(draft, formula)])
    if name == "capacity":
        raise _unreadable(formula)
    _set_formula(draft, name, formulas)
    if not any(word in each for each in formulas for word in ("host_", "total_", "beside_", "min_rating")):
        # It goes by its contents alone, so this is what it comes to while it is empty.
        empty = (calculated(each, lambda _: Decimal(0)) or Decimal(0) for each in formulas)
        draft.fields[name] = [rounded(value) for value in empty]


def _ours(draft: Draft, formula: str, rating: int) -> str:
    """The formula in the names of `Entry.formulas`."""
    names = _NAMES | {"rating": "rating" if draft.fields.get("max_rating") else "1", "minrating": "min_rating"}
    if draft.record.kind == "implant":
        names["gearcost"] = "contents_price"
    ours = rewritten(formula, rating, lambda name: names.get(name, "?"))
    if not ours or "?" in ours:
        raise _unreadable(formula)
    return ours


def _set_formula(draft: Draft, name: str, formulas: list[str]) -> None:
    draft.fields.setdefault("formulas", {})[name] = formulas


def _unreadable(formula: str) -> RuleError:
    return RuleError(msg("“%(formula)s” is not a formula that can be worked out.", formula=quoted(formula)))
