"""Reads the formulae in Chummer's figures, such as `(Rating * 3)` and `FixedValues(2,3,5)`."""

import ast
import operator
import re
from decimal import Decimal

_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Gt: operator.gt,
}


def for_rating(text, rating):
    """The rating's own part of a `FixedValues` list; any other text as it is."""
    listed = re.fullmatch(r"FixedValues\((.*)\)", text)
    return listed[1].split(",")[max(rating, 1) - 1] if listed else text


def calculate(formula, **names):
    """Raises `ValueError` on anything but arithmetic over numbers and `names`."""

    def value(node):
        match node:
            case ast.Constant(int(number) | float(number)):
                return Decimal(str(number))
            case ast.Name(name) if name in names:
                return Decimal(names[name])
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](value(operand))
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]) if type(sign) in _OPERATORS:
                return Decimal(_OPERATORS[type(sign)](value(left), value(right)))
            case ast.Call(ast.Name("number"), [truth], []):
                return value(truth)
        raise ValueError(f"Not arithmetic: {formula}")

    try:
        return value(ast.parse(formula.replace(" div ", " / ").strip(), mode="eval").body)
    except SyntaxError:
        raise ValueError(f"Not arithmetic: {formula}") from None
