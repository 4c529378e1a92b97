from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold, read_decimal, read_integer, read_text
from rules.engine.base.text import format_number, joined, msg, plural, restored_label, stored_label


@pytest.mark.parametrize(
    ("typed", "places", "value"),
    [
        (" 4 250 ¥", 2, "4250"),
        ("4\u202f250", 2, "4250"),
        ("¥4,250", 2, "4250"),
        ("4.250", 2, "4250"),
        ("1,250,000.50", 2, "1250000.5"),
        ("1.250,5", 2, "1250.5"),
        ("1,5", 2, "1.5"),
        (".5", 4, "0.5"),
        ("1,125", 4, "1.125"),
        ("−3", 0, "-3"),
        ("+2", 0, "2"),
    ],
)
def test_numbers_as_people_type_them(typed, places, value):
    assert read_decimal(typed, -10, 10**9, places) == Decimal(value)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "Type a number"), ("NaN", "not a number"), ("1e3", "not a number"), ("1,5", "whole"), ("9" * 5000, "range")],
)
def test_other_input_names_its_cause(typed, cause):
    with pytest.raises(RuleError, match=cause):
        read_integer(typed, 0, 10)


@given(st.decimals(-(10**9), 10**9, places=2))
def test_what_the_product_writes_it_reads_back(amount):
    assert read_decimal(format_number(amount), -(10**9), 10**9) == amount


def test_text_is_tidied_and_bounded():
    assert read_text("  two   words ", 20) == "two words"
    assert read_text("a\r\nb\n", 3, lines=True) == "a\nb"
    assert fold(" Agilité-Fine ") == "agilite fine"
    for bad, cause in (("abc", "1 character too long"), ("a\x00", "control character")):
        with pytest.raises(RuleError, match=cause):
            read_text(bad, 2)


def test_a_message_is_stored_as_its_key_and_arguments():
    label = msg(
        "%(a)s",
        a=joined(["100% mine", plural("%(count)s die", "%(count)s dice", -2), msg("%(n)s", n=Decimal("1234.5"))]),
    )
    assert str(restored_label(stored_label(label))) == "100% mine, −2 dice, 1,234.5"
