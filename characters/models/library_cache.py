"""The libraries of tables that have books or content of their own, so that a request neither reads nor parses them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock

from rules.engine.content.library import Library

_MOST_LIBRARIES = 256
_MOST_ENTRIES = 20_000

_latest: OrderedDict[Hashable, Library] = OrderedDict()
_lock = Lock()
HOLDERS: list[Callable[[], None]] = []
"""Each empties another cache whose values hold libraries."""


def cached_library(key: Hashable) -> Library | None:
    with _lock:
        if library := _latest.get(key):
            _latest.move_to_end(key)
        return library


def keep_library(key: Hashable, library: Library) -> None:
    """`key` must change whenever the content does. Then nothing has to clear the cache, in any process."""
    with _lock:
        _latest[key] = library
        while len(_latest) > _MOST_LIBRARIES or sum(len(each.own.entries) for each in _latest.values()) > _MOST_ENTRIES:
            _latest.popitem(last=False)


def forget_libraries() -> None:
    """Frees the memory of their books. Those that are still wanted are read again."""
    with _lock:
        _latest.clear()
    for empty in HOLDERS:
        empty()
