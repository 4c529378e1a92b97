"""Runs Uvicorn. Its workers import this before Django is set up."""

import logging
import sys
from asyncio import CancelledError
from contextlib import suppress

import uvicorn
from uvicorn.config import LOGGING_CONFIG

# Less than the ten seconds after which container engines kill a process.
_SECONDS_TO_FINISH = 5


class _NotCutOff(logging.Filter):
    """Uvicorn says how many requests it cut off in stopping. A traceback for each would read as a crash."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))


def run(host: str, port: int, workers: int) -> None:
    _allow_many_feeds()
    loggers = LOGGING_CONFIG["loggers"] | {"uvicorn.error": {"filters": ["not_cut_off"]}}
    uvicorn.run(
        "srasite.asgi:application",
        host=host,
        port=port,
        workers=workers,
        lifespan="off",
        log_level="warning",
        log_config=LOGGING_CONFIG | {"filters": {"not_cut_off": {"()": _NotCutOff}}, "loggers": loggers},
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        # The feed only sends, and compression would cost each open socket memory.
        ws_max_size=1024,
        ws_per_message_deflate=False,
    )


def _allow_many_feeds() -> None:
    """Each feed is an open file, and the usual soft limit is 1,024 or less. Workers inherit the new one."""
    if sys.platform != "win32":
        import resource  # Windows lacks it.

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, but may refuse more than 10,240.
        wanted = max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
