"""Refuses an oversized request before Django, which would first copy all of it to disk."""

from collections.abc import Awaitable, Callable
from typing import Any

from rules.core import limits

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

_LARGEST_BODY = limits.FILE_BYTES + 64 * 1024  # room for the form around the file


def limit_uploads(application: Any) -> Application:
    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        received = 0

        async def refuse() -> None:
            await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"text/plain")]})
            await send(
                {"type": "http.response.body", "body": b"An upload is limited to %d MB." % (_LARGEST_BODY >> 20)}
            )

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > _LARGEST_BODY:
                await refuse()
                return {"type": "http.disconnect"}
            return message

        if int(dict(scope.get("headers", ())).get(b"content-length", 0)) > _LARGEST_BODY:
            await refuse()
        else:
            await application(scope, counted, send)

    return limited
