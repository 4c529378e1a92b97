"""Sends a file of any size. While it waits for the client, it holds one piece and no database connection."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO, cast

from asgiref.sync import sync_to_async
from django.http import HttpResponse, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

from characters.storage.long_jobs import in_turns, release_connection

_SMALL = 1 << 20
_SENT_AT_ONCE = 1 << 17


def _headers(name: str, content_type: str) -> dict[str, str]:
    disposition = content_disposition_header(True, name) or ""
    return {"Content-Type": content_type, "Content-Disposition": disposition, "Cache-Control": "no-store"}


async def _sent(pieces: Iterator[bytes], language: str | None) -> AsyncIterator[bytes]:
    @sync_to_async
    def following() -> bytes | None:
        with translation.override(language):
            return next(pieces, None)

    while (piece := await following()) is not None:
        yield piece


def _streaming(pieces: Iterator[bytes], headers: dict[str, str]) -> StreamingHttpResponse:
    release_connection()
    return StreamingHttpResponse(_sent(pieces, translation.get_language()), headers=headers)


def streamed(name: str, content_type: str, pieces: Iterable[bytes]) -> StreamingHttpResponse:
    """Each piece is made when the client is ready for it."""
    return _streaming(in_turns(pieces), _headers(name, content_type))


def spooled(name: str, content_type: str, write: Callable[[IO[bytes]], object]) -> HttpResponse:
    """Written whole first, so that it can still be refused, and does not depend on how long the client takes."""
    headers = _headers(name, content_type)
    with ExitStack() as cleanup:
        file = cleanup.enter_context(SpooledTemporaryFile(_SMALL))
        write(file)
        size = file.tell()
        file.seek(0)
        if size <= _SMALL:
            release_connection()
            return HttpResponse(file.read(), headers=headers)
        cleanup.pop_all()
    # The decorators of views touch only its headers.
    return cast(HttpResponse, _streaming(_emptied(file), headers | {"Content-Length": str(size)}))


def _emptied(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while piece := file.read(_SENT_AT_ONCE):
            yield piece


def write_pieces(pieces: Iterable[bytes], file: IO[bytes]) -> None:
    for piece in in_turns(pieces):
        file.write(piece)
