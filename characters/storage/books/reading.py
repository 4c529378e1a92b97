"""Reads uploaded files in a process of its own.

In a server's thread, those seconds of work would slow every roll, and the parsed XML would stay in its memory.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO

from characters.models import StoredBook
from characters.storage.long_jobs import FairLock, release_connection
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg, restored_label

_MOST_SECONDS = 120
_reading = FairLock()


@dataclass(frozen=True, slots=True)
class ReadBooks:
    books: list[StoredBook]
    """Not saved yet."""
    absent: list[str]
    """The optional files that were not given."""


def read_uploads(uploads: Iterable[tuple[str, IO[bytes]]]) -> ReadBooks:
    """Of files with their names. Call it outside any transaction."""
    release_connection()
    with TemporaryDirectory() as folder, _reading:
        paths = {}
        for number, (name, upload) in enumerate(uploads):
            path = paths[name] = Path(folder, str(number))
            with path.open("wb") as copy:
                copyfileobj(upload, copy)
        answer = json.loads(_ask_reader(json.dumps(paths, default=str).encode()))
    if "refusal" in answer:
        raise RuleError(restored_label(answer["refusal"]))
    return ReadBooks([StoredBook(**columns) for columns in answer["books"]], answer["absent"])


def _ask_reader(question: bytes) -> bytes:
    command = [sys.executable, "-P", "-m", "characters.storage.books.reader"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        return subprocess.run(
            command, input=question, stdout=subprocess.PIPE, env=environment, timeout=_MOST_SECONDS, check=True
        ).stdout
    except subprocess.TimeoutExpired:
        raise RuleError(msg("Reading these files took more than %(most)s seconds.", most=_MOST_SECONDS)) from None
    except subprocess.CalledProcessError:
        raise RuleError(msg("These files could not be read. The server's log has the cause.")) from None
