"""A server on the test's database, and payments whose every trace can be checked."""

import os
import secrets
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPException
from urllib.parse import urlsplit

from django.db import connection
from django.db.models import Sum

from benchmark.client import Browser
from benchmark.server import MANAGE
from characters.models import Event, Table
from tests.cast import fresh, url


def database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def environment(**changes):
    return os.environ | {"DATABASE_URL": database_url(), "DJANGO_SETTINGS_MODULE": "srasite.settings"} | changes


def run(variables, *arguments):
    """A command in a process of its own."""
    command = [*MANAGE, *map(str, arguments)]
    return subprocess.run(command, env=variables, capture_output=True, text=True, check=False, timeout=120)


class Payments:
    """The GM pays a runner 1 karma and 10 nuyen at a time. Each payment writes four tables."""

    def __init__(self, cast, port):
        self._cast, self._port, self._session = cast, port, cast.gm.session_key
        self._opening = fresh(cast.runner).build
        self.confirmed, self.failures = set(), []

    def pay(self, key):
        """The status is 0 if the line was cut."""
        data = {"karma": 1, "nuyen": 10, "income": "on", "reason": "Job"}
        with closing(Browser(self._port, self._session)) as browser:
            try:
                # From no page, so that the time goes to writing, not to drawing.
                status, body = browser.post(url("ledger", self._cast.runner), data, page="/healthz", key=key)
            except (OSError, HTTPException):
                status, body = 0, b""
        if status == 200:
            self.confirmed.add(key)
        else:
            self.failures.append(status)
        return status, body.decode()

    @contextmanager
    def streaming(self):
        """Two writers retry what fails, as the page's button does, and one gives it up."""
        stop, deadline = threading.Event(), time.monotonic() + 300

        def write(retries):
            key = secrets.token_hex(8)
            while not stop.is_set() and time.monotonic() < deadline:
                if self.pay(key)[0] == 200 or not retries:
                    key = secrets.token_hex(8)

        with ThreadPoolExecutor(3) as pool:
            writers = pool.map(write, (True, True, False))
            try:
                yield
            finally:
                stop.set()
            list(writers)

    def wait_for(self, more):
        wanted, deadline = len(self.confirmed) + more, time.monotonic() + 60
        while len(self.confirmed) < wanted:
            assert time.monotonic() < deadline, f"Writes have stopped: {self.failures[-5:]}"
            time.sleep(0.005)

    def audit(self):
        """Checks that each payment is whole or absent, and gives the keys of those that were stored."""
        table, runner = Table.objects.get(pk=self._cast.table.pk), self._cast.runner
        numbers = table.events.order_by("number").values_list("number", flat=True)
        assert list(numbers) == list(range(1, table.last_event + 1))
        stored = list(
            Event.objects.exclude(action_key=None).values_list("action_key", "ledger__karma", "ledger__nuyen")
        )
        keys, build = {key for key, *_ in stored}, fresh(runner).build
        assert sorted(stored) == [(key, 1, 10) for key in sorted(keys)]
        assert self.confirmed <= keys
        assert (build.karma - self._opening.karma, build.nuyen - self._opening.nuyen) == (len(keys), 10 * len(keys))
        assert runner.ledger.aggregate(k=Sum("karma"), n=Sum("nuyen")) == {"k": build.karma, "n": build.nuyen}
        return keys
