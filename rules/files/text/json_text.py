"""Reads JSON as editors save it, and writes it."""

import json
from io import StringIO
from typing import Any

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.files.text.encodings import text_of
from rules.files.text.json_pieces import read_in_pieces


def read_json(content: bytes) -> Any:
    if len(content) > limits.FILE_BYTES:
        raise RuleError(msg("The file is larger than %(size)s MB.", size=limits.FILE_BYTES >> 20))
    return read_in_pieces(StringIO(text_of(content), newline=""), {})


def write_json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"
