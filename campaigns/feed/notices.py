"""News between the processes that share a PostgreSQL database, by NOTIFY."""

import logging
import os
import secrets
from collections.abc import Callable
from threading import Event

import psycopg
from django.db import connection

EVERYTHING = "*"
"""The topic for whatever was published while nobody listened."""

_CHANNEL = "safehouse"
_RETRY_SECONDS = 1
_MACHINE = secrets.token_hex(8)

logger = logging.getLogger(__name__)


def _this_process() -> str:
    return f"{_MACHINE}-{os.getpid()}"


def notify_others(topic: str) -> None:
    """Notifies the other processes. PostgreSQL sends the notice when the transaction commits."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [_CHANNEL, f"{_this_process()} {topic}"])


def listen_to_others(tell: Callable[[str], None], hearing: Event, stop: Event) -> None:
    """Runs in a thread, since psycopg cannot use the event loop of Windows. Behind a pooler it ends at once."""
    while not stop.is_set():
        try:
            with psycopg.connect(autocommit=True, **connection.get_connection_params()) as line:
                # A pooler fakes its process id. It would leave our LISTEN on a connection that it lends to others.
                if line.execute("SELECT pg_backend_pid()").fetchone() != (line.info.backend_pid,):
                    return
                line.execute(f"LISTEN {_CHANNEL}")
                hearing.set()
                tell(EVERYTHING)
                while not stop.is_set():
                    for notice in line.notifies(timeout=_RETRY_SECONDS):
                        sender, _, topic = notice.payload.partition(" ")
                        if sender != _this_process():
                            tell(topic)
        except psycopg.Error as error:
            hearing.clear()
            logger.warning("The feed lost PostgreSQL, and will reconnect: %s", error)
            stop.wait(_RETRY_SECONDS)
