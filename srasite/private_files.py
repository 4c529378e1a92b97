"""What Safehouse stores is for its own user alone, whoever made the folder and whatever the umask."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any


def make_private(*paths: Path) -> None:
    """Passes over a file that is missing, is someone else's, or is on a disk that has no modes."""
    for path in paths:
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file that only its owner can read, and that takes the place of `path` once it is whole."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield draft
            os.fsync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sqlite_files(database: Path) -> list[Path]:
    return [Path(f"{database}{end}") for end in ("", "-wal", "-shm")]


class PrivateConnection(sqlite3.Connection):
    """SQLite would make the database readable by all. It gives -wal and -shm the mode that the database has."""

    def __init__(self, database: str | Path, **options: Any) -> None:
        with suppress(OSError):
            Path(database).touch(0o600, exist_ok=False)
        super().__init__(database, **options)
