"""The entry point of both `safehouse` and `manage.py`."""

import codecs
import os
import sys
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

_PLAIN_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "−": "-", "→": "->", "×": "x", "÷": "/", "“": '"', "”": '"'})


def _in_ascii(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_PLAIN_SIGNS).encode("ascii", "backslashreplace"), error.end


def main() -> None:
    # Redirected output on Windows is in a code page, which lacks some signs and most names.
    codecs.register_error("in_ascii", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="in_ascii")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "srasite.settings")
    try:
        # Django would swallow a settings error here and report an unknown command.
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"Safehouse cannot start: {error}")
    execute_from_command_line(sys.argv)
