"""Keeps a restore and a server apart, and two servers off one SQLite database. Each lock dies with its process."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any

import psycopg
from django.db import connection
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

_KEY = int.from_bytes(b"safehous")
_CHECK_SECONDS = 1


class InUseError(Exception):
    """Its message says what to stop, for the host."""


def locked_for_serving() -> AbstractContextManager[None]:
    if connection.vendor == "sqlite":
        return _file_lock(_("Another server, or a restore, is using this database. SQLite takes one at a time."))
    return _advisory_lock("pg_try_advisory_xact_lock_shared", _("A restore is running. Start the server once it ends."))


def locked_for_restoring() -> AbstractContextManager[None]:
    refusal = _("A server is running on this database, or another restore is. Stop it, then restore.")
    if connection.vendor == "sqlite":
        return _file_lock(refusal)
    return _advisory_lock("pg_try_advisory_xact_lock", refusal)


@contextmanager
def _file_lock(refusal: str) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(f"{connection.settings_dict['NAME']}.lock", timeout=0, mode=0o600))
        except Timeout:
            raise InUseError(refusal) from None
        yield


@contextmanager
def _advisory_lock(function: str, refusal: str) -> Iterator[None]:
    """Held by an open transaction, which PgBouncer keeps on one connection and ends when its client goes.

    The transaction writes nothing and keeps no snapshot, so it does not hold up vacuuming.
    """
    parameters, stop = connection.get_connection_params(), threading.Event()

    def take(line: psycopg.Connection[Any]) -> bool:
        return line.execute(f"SELECT {function}({_KEY})").fetchone() == (True,)

    def connect() -> psycopg.Connection[Any]:
        line = psycopg.connect(**parameters)
        line.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        return line

    def keep(line: psycopg.Connection[Any]) -> None:
        """Asking again keeps the transaction from idling out, and gets the lock back after PostgreSQL restarts."""
        while not stop.wait(_CHECK_SECONDS):
            with suppress(psycopg.Error):
                line = connect() if line.closed else line
                try:
                    take(line)
                except psycopg.Error:
                    line.close()
        with suppress(psycopg.Error), line:
            line.rollback()

    with connection.wrap_database_errors:
        first = connect()
        if not take(first):
            first.close()
            raise InUseError(refusal)
    keeper = threading.Thread(target=keep, args=(first,), name="database-lock", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stop.set()
        keeper.join(_CHECK_SECONDS)
