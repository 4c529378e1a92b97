"""Work that is too long to do in one go, such as an export. It must not keep the other tables waiting."""

from collections.abc import Iterable, Iterator
from threading import Lock
from typing import TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

T = TypeVar("T")
M = TypeVar("M", bound=Model)
A_FEW = 20
"""The size of a batch of rows that can each hold a long text."""


class FairLock:
    """A lock that goes to a waiting thread before the one that has just released it."""

    def __init__(self) -> None:
        self._next, self._held = Lock(), Lock()

    def __enter__(self) -> None:
        with self._next:
            self._held.acquire()

    def __exit__(self, *_: object) -> None:
        self._held.release()


_working = FairLock()


def release_connection() -> None:
    """Call it before long work without the database: PostgreSQL's pool is small. The next query connects again."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


def a_few_at_a_time(rows: QuerySet[M]) -> Iterator[QuerySet[M]]:
    """The rows in small batches, oldest first. Unlike `iterator`, it keeps no cursor open between batches."""
    rows = rows.order_by("pk")
    ids = list(rows.values_list("pk", flat=True))
    return (rows.filter(pk__in=ids[start : start + A_FEW]) for start in range(0, len(ids), A_FEW))


def in_turns(pieces: Iterable[T]) -> Iterator[T]:
    """A process makes one piece of one job at a time, and a job holds a connection only meanwhile.

    So ten jobs take no more of the pool, or of the processor, than one. `pieces` must not call this itself.
    """
    rest = iter(pieces)
    while True:
        release_connection()
        try:
            with _working:
                piece = next(rest)
        except StopIteration:
            return
        finally:
            release_connection()
        yield piece
