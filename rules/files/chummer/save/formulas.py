"""Works out the formulas that a save stores in place of figures, such as `Rating * 0.2`. Nothing is executed."""

import ast
import operator
import re
from collections.abc import Callable
from decimal import Decimal

_LONGEST = 200
_LARGEST = 10**12
_FIXED = re.compile(r"fixedvalues\((.*)\)")
_ARITHMETIC = re.compile(r"[0-9.+\-*/()<>= ]+")
_OPERATIONS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_TESTS: dict[type, Callable[[Decimal, Decimal], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Eq: operator.eq,
    ast.GtE: operator.ge,
    ast.Gt: operator.gt,
}
_NAME = re.compile(r"[a-z]+(?: [a-z]+)*")


def at_rating(formula: str, rating: int) -> str:
    """`FixedValues(2,3,5)` lists a figure for each rating."""
    formula = formula.lower()
    if not (fixed := _FIXED.fullmatch(formula)):
        return formula
    figures = fixed[1].split(",")
    return figures[min(max(rating, 1), len(figures)) - 1]


def worked_out(formula: str, rating: int, named: Callable[[str], Decimal | None] = lambda _: None) -> Decimal | None:
    """None where it needs more than its rating and what `named` knows, which is asked for “Gear Cost” as `gearcost`."""
    if not formula or len(formula) > _LONGEST:
        return None

    def filled(name: re.Match[str]) -> str:
        value = Decimal(rating) if name[0] == "rating" else named(name[0].replace(" ", ""))
        return "?" if value is None else f"{value:f}"

    text = re.sub(r"[\[\]{}]|\bnumber(?=\()", "", at_rating(formula, rating)).replace(",", ".")
    text = _NAME.sub(filled, re.sub(r"\bdiv\b", "/", re.sub("(?<![<>])=", "==", text))).strip()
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
        case ast.Compare(left=left, ops=[test], comparators=[right]) if type(test) in _TESTS:
            return Decimal(_TESTS[type(test)](_value(left), _value(right)))
    raise ValueError(node)
