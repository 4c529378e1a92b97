"""Reads JSON as editors save it: any Unicode encoding, a byte-order mark, Windows-1252."""

import json
from decimal import Decimal
from typing import Any

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.text import msg
from rules.core.typed import once


def read_json(content: bytes) -> Any:
    if len(content) > limits.FILE_BYTES:
        raise RuleError(msg("The file is larger than %(size)s MB.", size=limits.FILE_BYTES >> 20))
    text = _decoded(content).strip("\ufeff \t\r\n\x1a")
    if not text:
        raise RuleError(msg("The file is empty."))
    try:
        return json.loads(text, parse_float=Decimal, object_pairs_hook=once, strict=False)
    except json.JSONDecodeError as error:
        raise RuleError(
            msg(
                "The file is not valid JSON, or is cut short: see line %(line)s, column %(column)s (%(cause)s).",
                line=error.lineno,
                column=error.colno,
                cause=error.msg,
            )
        ) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise RuleError(msg("The file is nested too deeply, or holds a number that is too long.")) from None


def write_json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _decoded(content: bytes) -> str:
    for encoding in (json.detect_encoding(content), "cp1252"):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise RuleError(msg("The file is not text."))
