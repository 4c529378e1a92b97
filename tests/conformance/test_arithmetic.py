from decimal import Decimal

import pytest

from tests.conformance.readers.arithmetic import calculate, for_rating

pytestmark = pytest.mark.conformance


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("(Rating * 0.1) + 0.1", "0.4"),
        ("+Rating - 4", "-1"),
        ("600 div 12", "50"),
        ("10 * number(Rating > 2) + number(Rating > 3)", "10"),
        ("FixedValues(1,4,9)", "9"),
    ],
)
def test_a_formula_is_read_exactly(formula, value):
    assert calculate(for_rating(formula, 3), Rating=3) == Decimal(value)


@pytest.mark.parametrize("formula", ["", "Weapon Cost", "Force", "abs(1)", "2 ** 3", "'1'", "Rating.real"])
def test_anything_else_is_refused(formula):
    with pytest.raises(ValueError, match="Not arithmetic"):
        calculate(formula, Rating=3)
