"""The backup file: a zip of `manifest.json` and, for each model, its rows as JSON arrays, one to a line.

A zip's directory comes last and declares each size, so a truncated file or a bomb shows before anything is unpacked.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _
from pydantic import BaseModel, NonNegativeInt

FORMAT = "safehouse-backup"
VERSION = 1
MANIFEST = "manifest.json"
# At this level deflate packs at most about 230 to 1, so a real backup is never taken for a bomb.
COMPRESSION_LEVEL = 1
_MOST_PACKED = 300
_LONGEST_MANIFEST = 2**20
_LONGEST_ROW = 2**28
_BATCH_ROWS, _BATCH_BYTES = 1_000, 2**22


class BackupError(Exception):
    """Its message names the cause, for the host."""


class Contents(BaseModel):
    """What the backup holds of one model."""

    columns: list[str]
    rows: NonNegativeInt
    last_id: NonNegativeInt
    """The highest id ever given out. Stored JSON may still name a deleted row, so none is used twice."""


class Manifest(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    created: str
    migrations: list[tuple[str, str]]
    models: dict[str, Contents]

    @property
    def summary(self) -> dict[str, Any]:
        return {"created": self.created, "rows": {label: held.rows for label, held in self.models.items()}}


def member_of(label: str) -> str:
    return f"{label}.jsonl"


def damaged(cause: object) -> BackupError:
    return BackupError(_("The backup is damaged: %(cause)s") % {"cause": str(cause)[:300]})


def newer() -> BackupError:
    return BackupError(_("This backup was made by a newer version of Safehouse. Upgrade, then restore it."))


def _foreign() -> BackupError:
    return BackupError(_("This is not a Safehouse backup. Use a file that the backup command wrote."))


def _bomb() -> BackupError:
    return BackupError(_("This file unpacks to far more than a backup would: it looks like a compression bomb."))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
        raise damaged(error) from None


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    with path.open("rb") as file:
        starts_as_zip = file.read(2) == b"PK"
        try:
            archive = ZipFile(file)
        except (BadZipFile, ValueError, NotImplementedError):
            if starts_as_zip:
                raise BackupError(_("The backup is truncated: its end is missing. Copy it again.")) from None
            raise _foreign() from None
        if sum(member.file_size for member in archive.infolist()) > _MOST_PACKED * path.stat().st_size:
            raise _bomb()
        yield archive, _manifest_of(archive)


def _manifest_of(archive: ZipFile) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise _foreign()
    with _reading(), archive.open(MANIFEST) as member:
        value = json.loads(member.read(_LONGEST_MANIFEST))
        if not isinstance(value, dict) or value.get("format") != FORMAT:
            raise _foreign()
        if isinstance(value.get("version"), int) and value["version"] > VERSION:
            raise newer()
        return Manifest.model_validate(value)


def batches_of(archive: ZipFile, label: str, promised: int) -> Iterator[list[Any]]:
    """A model's rows, a few megabytes at a time."""
    batch: list[Any] = []
    size = count = 0
    with _reading(), archive.open(member_of(label)) as member:
        while count <= promised and (line := member.readline(_LONGEST_ROW)):
            if len(line) >= _LONGEST_ROW:
                raise _bomb()
            batch.append(json.loads(line))
            size, count = size + len(line), count + 1
            if len(batch) == _BATCH_ROWS or size > _BATCH_BYTES:
                yield batch
                batch, size = [], 0
    if count != promised:
        raise damaged(_("%(model)s should have %(rows)s rows.") % {"model": label, "rows": promised})
    yield batch
