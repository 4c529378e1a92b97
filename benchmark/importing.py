"""How long a large Chummer save takes to come in."""

import time
from pathlib import Path
from statistics import median

from benchmark.client import Browser

_BYTES, _ITEMS, _TRIES = 2_000_000, 400, 5


def large_save() -> bytes:
    """No real save may be kept here. Like theirs, most of this one's bulk is in fields that are not read."""
    attributes = "".join(
        f"<attribute><name>{key}</name><metatypemin>1</metatypemin><metatypemax>6</metatypemax><base>2</base>"
        "<totalvalue>3</totalvalue></attribute>"
        for key in ("BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL", "EDG")
    )
    unread = "<unread>False</unread>\n" * (_BYTES // _ITEMS // 23)
    gear = "".join(
        f"<gear><guid>{number}</guid><name>Thing {number}</name><qty>1</qty><cost>50</cost>{unread}</gear>"
        for number in range(_ITEMS)
    )
    return (
        "<character><appversion>5.225.0</appversion><gameedition>SR5</gameedition><metatype>Human</metatype>"
        f"<created>True</created><attributes>{attributes}</attributes><gears>{gear}</gears></character>"
    ).encode()


def import_ms(browser: Browser, save: Path | None) -> float:
    """From the upload until the runner is stored."""
    content, times = save.read_bytes() if save else large_save(), []
    for _ in range(_TRIES):
        start = time.perf_counter()
        status, body = browser.upload("/runners/import/save/", content)
        if status != 200:
            raise RuntimeError(f"The import was answered {status}: {body[:300]!r}")
        times.append((time.perf_counter() - start) * 1000)
    return median(times)
