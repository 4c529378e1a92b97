"""Works out arithmetic over named figures, such as `host_price * 0.2`. Nothing is executed."""

import ast
import operator
import re
from collections.abc import Callable
from decimal import ROUND_UP, Decimal
from functools import lru_cache

LONGEST = 200
_LARGEST = 10**12
_WRITTEN = re.compile(r"[a-z_0-9.,+\-*/%()<>= ]+")
# Python's parser would print a warning about these.
_RUN_TOGETHER = re.compile(r"[0-9.][a-z_]")
_OPERATIONS: dict[type, Callable[[Decimal, Decimal], Decimal | bool]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Eq: operator.eq,
    ast.GtE: operator.ge,
    ast.Gt: operator.gt,
}
Named = Callable[[str], Decimal | None]


def calculated(formula: str, named: Named) -> Decimal | None:
    """A comparison gives 1 or 0. None if it is no formula, divides by zero, or has a name that `named` lacks."""
    try:
        value = _value(_parsed(formula), named)
    except (ValueError, ArithmeticError):
        return None
    return value if abs(value) < _LARGEST else None


def away_from_zero(value: Decimal) -> int:
    # Rounded first, since 1 / 3 * 6 is a hair off 2.
    return int(round(value, 8).to_integral_value(ROUND_UP))


@lru_cache(maxsize=4096)
def _parsed(formula: str) -> ast.expr | None:
    if len(formula) > LONGEST or not _WRITTEN.fullmatch(formula) or _RUN_TOGETHER.search(formula):
        return None
    try:
        return ast.parse(formula.strip(), mode="eval").body
    except SyntaxError:
        return None


def _value(node: ast.expr | None, named: Named) -> Decimal:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Decimal(str(number))
        case ast.Name(id=name) if (value := named(name)) is not None:
            return value
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return -_value(operand, named) if isinstance(sign, ast.USub) else _value(operand, named)
        case ast.BinOp(left=left, op=op, right=right) | ast.Compare(left=left, ops=[op], comparators=[right]) if (
            type(op) in _OPERATIONS
        ):
            return Decimal(_OPERATIONS[type(op)](_value(left, named), _value(right, named)))
        case ast.Call(func=ast.Name(id="max" | "min" as name), args=arguments, keywords=[]):
            return (max if name == "max" else min)(_value(each, named) for each in arguments)
    raise ValueError(node)
