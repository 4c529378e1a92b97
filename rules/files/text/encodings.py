"""Turns a file's bytes into text."""

from json import detect_encoding

from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg

_PADDING = "\ufeff \t\r\n\x00\x1a"
_ANY_BYTES = "latin-1"
"""It never fails, so the library never goes on to guess by statistics, which misreads short files."""


def text_of(content: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # It loads with the first file.

    read = UnicodeDammit(content, known_definite_encodings=[detect_encoding(content), "windows-1252", _ANY_BYTES])
    if read.original_encoding == _ANY_BYTES:
        raise RuleError(msg("The file is not text in UTF-8, UTF-16 or Windows-1252, or it is damaged."))
    return (read.unicode_markup or "").strip(_PADDING)
