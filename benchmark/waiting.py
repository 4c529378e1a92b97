"""How long another table's rolls wait while a large campaign is imported, and while its GM's account is deleted."""

import json
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle

from benchmark.client import Browser
from benchmark.measures import timed
from benchmark.scene import Scene, session_of
from characters.models import Table
from characters.operations.base import Actor
from srasite.accounts.models import User
from transfers.campaign_export import campaign_file

_BETWEEN_ROLLS = 0.05
PATIENCE = 900


def long_campaign(scene: Scene, events: int) -> bytes:
    """The scene's own export, with its log repeated."""
    table = Table.objects.get(pk=scene.table)
    file = json.loads(b"".join(campaign_file(table, table.members.earliest("pk").user)))
    file["log"] = [line for _, line in zip(range(events), cycle(file["log"]))]
    return json.dumps(file, ensure_ascii=False).encode()


def longest_roll(port: int, scene: Scene, work: Callable[[], None]) -> tuple[float, float]:
    """In milliseconds; and the seconds that `work` took."""
    with closing(Browser(port, scene.player_sessions[0])) as player, ThreadPoolExecutor(1) as pool:
        roll = partial(player.post, f"/runners/{scene.runner}/roll/", {"test": scene.test})
        timed(roll)
        start, working, longest = time.perf_counter(), pool.submit(work), 0.0
        while True:
            longest = max(longest, timed(roll))
            if working.done():
                working.result()
                return longest, time.perf_counter() - start
            time.sleep(_BETWEEN_ROLLS)


def longest_waits(port: int, scene: Scene, events: int) -> dict[str, float]:
    password = secrets.token_urlsafe()
    gm = User.objects.create_user("leaving-gm", password=password)
    file, session = long_campaign(scene, events), session_of(Actor(gm))

    def take_in() -> None:
        with closing(Browser(port, session, PATIENCE)) as browser:
            timed(partial(browser.upload, "/campaigns/import/", file))

    def delete() -> None:
        with closing(Browser(port, session, PATIENCE)) as browser:
            browser.post("/account/delete/", {"password": password})

    import_wait, import_time = longest_roll(port, scene, take_in)
    log = Table.objects.get(members__user=gm).events
    if log.count() < events:
        raise RuntimeError("The import left out some of the log.")
    deletion_wait, deletion_time = longest_roll(port, scene, delete)
    if log.exists() or User.objects.filter(pk=gm.pk).exists():
        raise RuntimeError("The account was not cleared by the time that its deletion was answered.")
    return {
        "import_wait_ms": import_wait,
        "campaign_import_s": import_time,
        "deletion_wait_ms": deletion_wait,
        "deletion_s": deletion_time,
    }
