"""Reading in pieces gives what reading the whole gives, wherever the pieces end."""

import json
from decimal import Decimal
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.files.text import json_pieces
from rules.files.text.json_pieces import LongList, read_in_pieces

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=8,
)
SAMPLE = (
    '{\n "name": "Rain \\u00e9 \\" City",\n "log": [\n  {"a": -12.5e3, "b": [true, null]},\n  1234\n ],\n "x": {}\n}'
)


def in_pieces(text, size=3, most=10):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_pieces, "_READ_AT_ONCE", size)
        data = read_in_pieces(StringIO(text), {"log": most, "journal": most})
        return {key: list(value) if isinstance(value, LongList) else value for key, value in data.items()}


def refusal(read, content):
    with pytest.raises(RuleError) as caught:
        read(content)
    return str(caught.value)


@given(
    data=st.fixed_dictionaries({"log": st.lists(VALUES, max_size=4), "other": VALUES, "Journal": VALUES}),
    size=st.integers(1, 50),
    indent=st.sampled_from([None, 2]),
    escaped=st.booleans(),
)
def test_any_object_reads_as_it_does_whole(data, size, indent, escaped):
    text = json.dumps(data, indent=indent, ensure_ascii=escaped)
    assert in_pieces(text, size) == json.loads(text, parse_float=Decimal)


def test_a_fault_is_placed_at_its_line_and_column():
    cut = [SAMPLE[:end] for end in range(1, len(SAMPLE))]
    spoilt = [
        SAMPLE.replace(old, new) for old, new in (("1234", "12 34"), ("null", "nul"), ('"x":', '"x"'), ("{}", "{}}"))
    ]
    for text in cut + spoilt:
        with pytest.raises(json.JSONDecodeError) as whole:
            json.loads(text)
        assert f"line {whole.value.lineno}, column {whole.value.colno} " in refusal(in_pieces, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"log": [], "log": []}', "given twice"),
        ('{"log": [' + "1," * 10 + "1]}", "log: At most 10 entries"),
        ('{"log": ["' + "a" * 200 + '"]}', "One part of the file is larger"),
        ("{" + ",".join(f'"{number}": 0' for number in range(2_000)) + "}", "One part of the file is larger"),
    ],
    ids=["repeated", "too many", "long item", "long header"],
)
def test_what_would_fill_memory_is_refused(text, cause, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    assert cause in refusal(in_pieces, text)


def test_deep_nesting_is_refused():
    assert "nested too deeply" in refusal(in_pieces, '{"log": ' + "[" * 100_000)
