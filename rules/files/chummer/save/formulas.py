"""Reads the formulas that Chummer stores in place of figures, such as `Rating * 0.2`. Nothing is executed."""

import re
from collections.abc import Callable
from decimal import Decimal

from rules.engine.base.formulas import LONGEST, Named, calculated

_FIXED = re.compile(r"fixedvalues\((.*)\)")
_NAME = re.compile(r"[a-z]+(?: [a-z]+)*")
_SIGNS = {"div": "/", "mod": "%", "=": "==", ",": "."}
_SIGN = re.compile(r"\b(?:div|mod)\b|(?<![<>])=|,")


def at_rating(formula: str, rating: int) -> str:
    """`FixedValues(2,3,5)` lists a figure for each rating."""
    formula = formula.lower()
    if not (fixed := _FIXED.fullmatch(formula)):
        return formula
    figures = fixed[1].split(",")
    return figures[min(max(rating, 1), len(figures)) - 1]


def rewritten(formula: str, rating: int, renamed: Callable[[str], str] = str) -> str:
    """The formula for that rating, as `calculated` reads it. `renamed` is asked for “Gear Cost” as `gearcost`."""
    if len(text := at_rating(formula, rating)) > LONGEST:
        return ""
    text = _SIGN.sub(lambda sign: _SIGNS[sign[0]], re.sub(r"[\[\]{}]|\bnumber(?=\()", "", text))
    return _NAME.sub(lambda name: renamed(name[0].replace(" ", "")), text).strip()


def worked_out(formula: str, rating: int, named: Named = lambda _: None) -> Decimal | None:
    """None where it needs more than its rating and what `named` knows."""
    if formula.isascii() and formula.isdecimal() and len(formula) < 12:
        return Decimal(formula)
    return calculated(rewritten(formula, rating), lambda name: Decimal(rating) if name == "rating" else named(name))
