"""`serve` as a host runs it: one worker on SQLite, two on PostgreSQL."""

import json
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from django.db import connection

from benchmark.client import Browser
from benchmark.server import MANAGE, serving
from characters.models import Roll
from tests.cast import fresh, url
from tests.faults.harness import environment

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def served(tmp_path):
    workers = "1" if connection.vendor == "sqlite" else "2"
    with serving(MANAGE, ["--workers", workers], environment(), tmp_path) as server:
        yield server
    assert "Traceback" not in server.output()


def twenty_posts(served, cast, data, key=""):
    barrier, session = threading.Barrier(20, timeout=30), cast.owner.session_key

    def post(_):
        with closing(Browser(served.port, session)) as browser:
            barrier.wait()
            return browser.post(url("roll", cast.runner), data, key=key)[0]

    with ThreadPoolExecutor(20) as pool:
        return Counter(pool.map(post, range(20)))


@pytest.mark.rule("SRA-ATT-7")
def test_twenty_spends_of_the_last_edge_point_give_one_spend(cast, served):
    for attempt in range(1, 4):
        cast.gm.do("points", cast.runner, key="CHC", value=1)
        assert twenty_posts(served, cast, {"test": "skill:dodge", "spend": "push"}) == {200: 1, 422: 19}
        assert (Roll.objects.count(), fresh(cast.runner).build.spent) == (attempt, {"CHC": 3})


def test_a_post_repeated_twenty_times_at_once_rolls_once(cast, served):
    assert twenty_posts(served, cast, {"test": "skill:dodge"}, key="one-single-tap") == {200: 20}
    assert Roll.objects.count() == 1


def test_every_listener_hears_every_roll_in_order_whichever_worker_it_has(cast, served):
    cast.table.refresh_from_db()
    first, session = cast.table.last_event + 1, cast.fellow.session_key
    with ExitStack() as stack, ThreadPoolExecutor(12) as pool:
        opening = pool.map(lambda _: Browser(served.port, session).listen(url("campaigns:feed", cast.table)), range(12))
        sockets = [stack.enter_context(socket) for socket in opening]
        assert twenty_posts(served, cast, {"test": "skill:dodge"}) == {200: 20}
        for socket in sockets:
            assert [json.loads(socket.recv(timeout=20))["number"] for _ in range(20)] == list(range(first, first + 20))
