"""Reads JSON as editors save it, and writes it."""

import json
from decimal import Decimal
from typing import Any

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.text import msg
from rules.core.typed import once
from rules.files.encodings import text_of


def read_json(content: bytes) -> Any:
    if len(content) > limits.FILE_BYTES:
        raise RuleError(msg("The file is larger than %(size)s MB.", size=limits.FILE_BYTES >> 20))
    text = text_of(content)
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
