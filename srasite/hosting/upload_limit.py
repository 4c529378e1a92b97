"""Refuses an oversized request before Django, which would first copy all of it to disk."""

from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import DatabaseError, connection
from django.http import parse_cookie
from django.urls import Resolver404, resolve

from rules.engine.base import limits
from rules.files.books.source.archive import ZIP_BYTES
from rules.files.text.sizes import CAMPAIGN_BYTES

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]
Refusal = tuple[int, str]

_FORM = 64 * 1024  # room for the form around the file
_LARGE = {"transfers:import_campaign": CAMPAIGN_BYTES, "characters:upload_books": ZIP_BYTES}


def _most_at(path: str) -> int:
    try:
        return _LARGE.get(resolve(path).view_name, limits.FILE_BYTES)
    except Resolver404:
        return limits.FILE_BYTES


@sync_to_async(thread_sensitive=False)
def _why_no_large_file(cookies: str) -> Refusal | None:
    """Strangers must not be able to fill the disk with files of that size."""
    from django.contrib.sessions.backends.db import SessionStore  # Its model needs Django set up.

    try:
        if SESSION_KEY not in SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)):
            return 401, "You are logged out. Log in from another tab, then retry."
    except DatabaseError:
        return 503, "The database is not answering."
    finally:
        connection.close()
    return None


def limit_uploads(application: Any) -> Application:
    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        received, allowed = 0, limits.FILE_BYTES

        async def refuses(size: int) -> bool:
            nonlocal allowed
            if size <= allowed + _FORM:
                return False
            most = _most_at(scope["path"])
            refusal: Refusal | None = 413, f"An upload is limited to {most >> 20} MB."
            if size <= most + _FORM:
                refusal, allowed = await _why_no_large_file(headers.get(b"cookie", b"").decode("latin-1")), most
            if refusal:
                status, cause = refusal
                await send(
                    {"type": "http.response.start", "status": status, "headers": [(b"content-type", b"text/plain")]}
                )
                await send({"type": "http.response.body", "body": cause.encode()})
            return bool(refusal)

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return {"type": "http.disconnect"} if await refuses(received) else message

        if not await refuses(int(headers.get(b"content-length", 0))):
            await application(scope, counted, send)

    return limited
