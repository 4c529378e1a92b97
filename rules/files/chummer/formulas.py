"""Works out the formulas that a save stores in place of figures, such as `Rating * 0.2`. Nothing is executed."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal

_LONGEST = 200
_LARGEST = 10**12
_FIXED = re.compile(r"fixedvalues\((.*)\)")
_ARITHMETIC = re.compile(r"[0-9.+\-*/() ]+")
_OPERATIONS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def at_rating(formula: str, rating: int) -> str:
    """`FixedValues(2,3,5)` lists a figure for each rating."""
    formula = formula.lower()
    if not (fixed := _FIXED.fullmatch(formula)):
        return formula
    figures = fixed[1].split(",")
    return figures[min(max(rating, 1), len(figures)) - 1]


def worked_out(formula: str, rating: int, names: Mapping[str, int] | None = None) -> Decimal | None:
    """None where it needs more than its rating and `names`."""
    if len(formula) > _LONGEST:
        return None
    values = {"rating": rating, "div": "/", **(names or {})}
    text = re.sub(r"[\[\]{}]", "", at_rating(formula, rating)).replace(",", ".")
    text = re.sub(r"[a-z]+", lambda name: str(values.get(name[0], "?")), text).strip()
    if not _ARITHMETIC.fullmatch(text) or re.search(r"[0-9.)] *\(", text):
        return None
    try:
        value = _value(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError):
        return None
    return value if abs(value) < _LARGEST else None


def _value(node: ast.expr) -> Decimal:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Decimal(str(number))
        case ast.UnaryOp(op=sign, operand=operand):
            return -_value(operand) if isinstance(sign, ast.USub) else _value(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATIONS:
            return _OPERATIONS[type(op)](_value(left), _value(right))
    raise ValueError(node)
