"""Lists a zip's files without unpacking any, and refuses one that is unsafe or too large."""

import zlib
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath, PureWindowsPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import quoted
from rules.engine.base.text import msg

ZIP_BYTES = 300 * 1024 * 1024
"""Chummer's whole folder holds its program, its sheets and every language."""
UNPACKED_BYTES = 1024 * 1024 * 1024
MOST_FILES = 20_000
_LONGEST_READ = 4 * 1024 * 1024
_ENCRYPTED = 0x1
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError)


@dataclass(frozen=True, slots=True)
class Member:
    """A file that may be wanted, and is not read until it is."""

    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


class _ShortReads:
    """`ZipFile` takes its whole list of files in one read, and spends seconds on a list of millions."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.seek, self.tell, self.seekable = file, file.seek, file.tell, file.seekable
        self.is_listing = True

    def read(self, size: int = -1, /) -> bytes:
        if self.is_listing and size > _LONGEST_READ:
            raise _too_many_files()
        return self._file.read(size)


def is_zip(name: str, file: IO[bytes]) -> bool:
    """Leaves the file at its start."""
    file.seek(0)
    start = file.read(2)
    file.seek(0)
    return start == b"PK" or name.lower().endswith(".zip")


def members_of(file: IO[bytes], size: int, open_until: ExitStack) -> list[Member]:
    if size > ZIP_BYTES:
        raise RuleError(msg("The file is larger than %(size)s MB.", size=ZIP_BYTES >> 20))
    source = _ShortReads(file)
    try:
        archive = open_until.enter_context(ZipFile(source))
    except _DAMAGE:
        raise _damaged() from None
    source.is_listing = False
    listed = archive.infolist()
    if len(listed) > MOST_FILES:
        raise _too_many_files()
    if sum(info.file_size for info in listed) > UNPACKED_BYTES:
        raise RuleError(msg("Unpacked, the file is larger than %(size)s MB.", size=UNPACKED_BYTES >> 20))
    return [Member(_path(info), info.file_size, partial(_unpacked, archive, info)) for info in listed]


def _path(info: ZipInfo) -> PurePosixPath:
    # It reads both sorts of slash, and some Windows programs write the backward one.
    path = PureWindowsPath(info.filename)
    if path.anchor or ".." in path.parts:
        raise RuleError(msg("The zip has a path that leads outside it: “%(path)s”.", path=quoted(info.filename)))
    return PurePosixPath(*path.parts)


def _unpacked(archive: ZipFile, info: ZipInfo) -> bytes:
    if info.flag_bits & _ENCRYPTED:
        raise RuleError(msg("The zip has a password. Make one without."))
    # Only with these two does `zipfile` stop at the size asked for.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise RuleError(msg("The zip uses a rare sort of compression. Make an ordinary one."))
    try:
        with archive.open(info) as packed:
            return packed.read(info.file_size + 1)
    except _DAMAGE:
        raise _damaged() from None


def _damaged() -> RuleError:
    return RuleError(msg("The zip is damaged or cut short. Make it again."))


def _too_many_files() -> RuleError:
    return RuleError(msg("The zip has more than %(most)s files.", most=MOST_FILES))
