"""Short transactions that let other writers in between.

SQLite has one write lock and no queue for it: a writer that finds it taken sleeps, for up to 100 ms at a time, and
tries again. So committing is not enough. The lock must stay free for longer than that sleep.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from time import monotonic, sleep
from typing import TypeVar

from django.db import connection, transaction

from characters.storage.long_jobs import FairLock

T = TypeVar("T")
BATCH = 250
WORK_SECONDS = 0.2
REST_SECONDS = 0.11


class Pace:
    """Alternates work and rest. A process's long writes share one, or each would work while the other rests."""

    def __init__(self) -> None:
        self._working = FairLock()
        self._rested = self._stopped = float("-inf")

    @contextmanager
    def working(self) -> Iterator[None]:
        with self._working:
            try:
                idle = monotonic() - self._stopped
                if idle >= REST_SECONDS or self._stopped - self._rested >= WORK_SECONDS:
                    sleep(max(0, REST_SECONDS - idle))
                    self._rested = monotonic()
                yield
            finally:
                self._stopped = monotonic()


_pace = Pace()


@contextmanager
def short_transaction() -> Iterator[None]:
    # Inside another transaction, a rest would only hold the lock for longer.
    is_paced = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _pace.working() if is_paced else nullcontext(), transaction.atomic():
        yield


def batches(items: Sequence[T], size: int = BATCH) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
