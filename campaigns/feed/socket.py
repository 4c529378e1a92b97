"""The WebSocket itself. An ordinary Django view authorises it, and ends before the socket starts to wait."""

import asyncio
from typing import Any

from django.conf import settings

from campaigns.feed.hub import Listener, running_hub

ADMITTED = "safehouse.admitted"
"""The key, in the replayed request's scope, of the list in which the view leaves a ticket and a cursor."""

_HEARTBEAT_SECONDS = 25
_SHUT_OUT = 4403


def with_feed(http: Any) -> Any:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "websocket":
            await http(scope, receive, send)
            return
        await receive()
        listener = await _admit(http, scope) if _is_same_origin(scope) else None
        if listener:
            await send({"type": "websocket.accept"})
            await _serve(listener, receive, send)
        else:
            await send({"type": "websocket.close"})

    return application


def _is_same_origin(scope: dict[str, Any]) -> bool:
    """Browsers send cookies with a WebSocket from any site, so the origin is what stops another site listening."""
    headers = dict(scope["headers"])
    origin = headers.get(b"origin", b"").decode("latin-1")
    return bool(origin) and (
        origin == settings.SITE_URL or origin.partition("://")[2] == headers.get(b"host", b"").decode("latin-1")
    )


async def _admit(http: Any, scope: dict[str, Any]) -> Listener | None:
    admitted: list[Listener] = []
    request: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    request.put_nowait({"type": "http.request"})

    async def ignore(_message: object) -> None:
        pass

    scheme = "https" if scope.get("scheme") == "wss" else "http"
    await http(scope | {"type": "http", "method": "GET", "scheme": scheme, ADMITTED: admitted}, request.get, ignore)
    return admitted[0] if admitted else None


async def _serve(listener: Listener, receive: Any, send: Any) -> None:
    hub = running_hub()
    hub.add(listener)
    sending = asyncio.create_task(_send_all(listener, send))
    try:
        while (await receive())["type"] != "websocket.disconnect":
            pass
    finally:
        hub.remove(listener)
        sending.cancel()
        await asyncio.gather(sending, return_exceptions=True)


async def _send_all(listener: Listener, send: Any) -> None:
    while True:
        try:
            async with asyncio.timeout(_HEARTBEAT_SECONDS):
                message = await listener.outbox.get()
        except TimeoutError:
            message = "{}"  # A page cannot see protocol pings, and must be able to tell that the line is dead.
        if message is None:
            await send({"type": "websocket.close", "code": _SHUT_OUT})
            return
        await send({"type": "websocket.send", "text": message})
