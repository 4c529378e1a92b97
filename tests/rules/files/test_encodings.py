import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.base.errors import RuleError
from rules.files.text.encodings import text_of


@given(
    st.text(st.characters(codec="utf-8", min_codepoint=32)),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
)
def test_unicode_is_never_taken_for_another_encoding(name, encoding):
    text = f'{{"name": "{name}"}}'
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("name", ["Zoé", "“Doc” O’Neil", "4 250 ¥", "€", "ÉÈÊ"])
def test_windows_1252_is_read(name):
    assert text_of(f"<name>{name}</name>\r\n\x1a".encode("cp1252")) == f"<name>{name}</name>"


def test_no_other_encoding_is_guessed():
    with pytest.raises(RuleError, match="not text in UTF-8"):
        text_of('{"name": "影、走る"}'.encode("shift-jis"))
