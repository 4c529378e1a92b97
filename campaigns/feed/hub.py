"""One process's listeners, by table. Everything here runs on the server's event loop, but for `signal`."""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, TypeVar

from django.db import DatabaseError, close_old_connections, connection

from campaigns.feed.messages import Delivery, Ticket, deliveries
from campaigns.feed.notices import EVERYTHING, listen_to_others
from characters.models import Table

T = TypeVar("T")
_POLL_SECONDS = 0.5
_RETRY_SECONDS = 1
_RECHECK_SECONDS = 60
_LONGEST_QUEUE = 2_000

logger = logging.getLogger(__name__)


def table_topic(table_id: int) -> str:
    return f"table:{table_id}"


def session_topic(session_key: str) -> str:
    return f"session:{sha256(session_key.encode()).hexdigest()}"


@dataclass(eq=False)
class Listener:
    ticket: Ticket
    cursor: int
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    """None closes the socket."""


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._tables: dict[int, set[Listener]] = {}
        self._stale: set[int] = set()
        self._pumps: dict[int, asyncio.Task[None]] = {}
        self._watchers: list[asyncio.Task[None]] = []
        # Few threads, so that feeds never hold more than a few database connections.
        self._threads = ThreadPoolExecutor(2, "feed")

    def add(self, listener: Listener) -> None:
        if not self._tables:
            watchers = [self._recheck(), *([self._follow_others()] if connection.vendor == "postgresql" else [])]
            self._watchers = [self.loop.create_task(watcher) for watcher in watchers]
        self._tables.setdefault(listener.ticket.table_id, set()).add(listener)
        self._wake(listener.ticket.table_id)

    def remove(self, listener: Listener) -> None:
        listeners = self._tables.get(listener.ticket.table_id, set())
        listeners.discard(listener)
        if not listeners:
            self._tables.pop(listener.ticket.table_id, None)
        if not self._tables:
            for watcher in self._watchers:
                watcher.cancel()

    def receive(self, topic: str) -> None:
        if topic == EVERYTHING:
            self._wake(*self._tables)
            return
        if topic.startswith("table:"):
            self._wake(int(topic.removeprefix("table:")))
            return
        for table_id, listeners in self._tables.items():
            if any(session_topic(listener.ticket.session_key) == topic for listener in listeners):
                self._wake(table_id)

    def _wake(self, *table_ids: int) -> None:
        for table_id in table_ids:
            if table_id in self._tables:
                self._stale.add(table_id)
                if table_id not in self._pumps:
                    self._pumps[table_id] = self.loop.create_task(self._pump(table_id))

    async def _pump(self, table_id: int) -> None:
        """Delivers a table's new events. One runs for each table, so a listener gets each event once, in order."""
        while table_id in self._stale:
            self._stale.discard(table_id)
            listeners = list(self._tables.get(table_id, ()))
            places = [(listener.ticket, listener.cursor) for listener in listeners]
            try:
                found = await self._read(deliveries, table_id, places)
            except Exception:
                logger.exception("The feed of table %s could not be read; trying again", table_id)
                await asyncio.sleep(_RETRY_SECONDS)
                self._wake(table_id)
                continue
            for listener, delivery in zip(listeners, found, strict=True):
                self._hand_over(listener, delivery)
        del self._pumps[table_id]

    def _hand_over(self, listener: Listener, delivery: Delivery | None) -> None:
        if delivery is None or listener.outbox.qsize() > _LONGEST_QUEUE:
            self.remove(listener)
            listener.outbox.put_nowait(None)
            return
        listener.cursor = delivery.cursor
        for message in delivery.messages:
            listener.outbox.put_nowait(message)
        if delivery.has_more:
            self._wake(listener.ticket.table_id)

    async def _recheck(self) -> None:
        """Catches what sends no signal: an expired session, a changed password, a write from a command."""
        while True:
            await asyncio.sleep(_RECHECK_SECONDS)
            self._wake(*self._tables)

    async def _follow_others(self) -> None:
        """Listens for what other processes commit, and polls the database while it cannot listen."""
        hearing, stop = threading.Event(), threading.Event()
        threading.Thread(target=listen_to_others, args=(signal, hearing, stop), name="notices", daemon=True).start()
        try:
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                if not hearing.is_set():
                    with suppress(DatabaseError):
                        await self._poll()
        finally:
            stop.set()

    async def _poll(self) -> None:
        latest = await self._read(_last_events, list(self._tables))
        for table_id, listeners in self._tables.items():
            if table_id not in self._pumps and any(each.cursor != latest.get(table_id) for each in listeners):
                self._wake(table_id)

    async def _read(self, query: Callable[..., T], *arguments: Any) -> T:
        def read() -> T:
            try:
                return query(*arguments)
            finally:
                close_old_connections()

        return await self.loop.run_in_executor(self._threads, read)


def _last_events(table_ids: Sequence[int]) -> dict[int, int]:
    return dict(Table.objects.filter(pk__in=table_ids).values_list("pk", "last_event"))


_hub: Hub | None = None


def running_hub() -> Hub:
    global _hub
    if not _hub or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


def signal(topic: str) -> None:
    """Tells this process's hub that a topic has news. Any thread may call it."""
    if _hub and not _hub.loop.is_closed():
        _hub.loop.call_soon_threadsafe(_hub.receive, topic)
