import json
import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import psycopg
import pytest
from django.db import connection

from benchmark.client import Browser
from benchmark.postgres import scratch_postgres
from benchmark.server import MANAGE, serving
from tests.cast import url
from tests.faults.harness import Payments, database_url, environment, run

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_fifty_kills_lose_no_confirmed_write_and_leave_none_half_done(cast):
    random = Random(0)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        payments = Payments(cast, listener.getsockname()[1])
        connection.close()  # so that SQLite has to recover its log after each kill
        with (
            subprocess.Popen(
                [sys.executable, "-m", "tests.faults.respawner", str(listener.fileno())],
                cwd=Path(MANAGE[1]).parent,
                env=environment(),
                pass_fds=[listener.fileno()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
            ) as respawner,
            payments.streaming(),
        ):
            listener.close()
            assert respawner.stdout.readline()
            for _ in range(50):
                payments.wait_for(2)
                time.sleep(random.uniform(0, 0.05))
                respawner.stdin.write(b"kill\n")
                assert respawner.stdout.readline()
            payments.wait_for(2)
    assert set(payments.failures) == {0}
    assert len(payments.failures) >= 50
    assert len(payments.audit()) >= 100


def copy_database_to(cluster):
    dump = subprocess.check_output([cluster.programs / "pg_dump", "--no-owner", "--no-acl", database_url()])
    subprocess.run([cluster.programs / "psql", "-q1", "-v", "ON_ERROR_STOP=1", cluster.url], input=dump, check=True)


# Defined only for PostgreSQL, since CI lets no test skip.
if connection.vendor == "postgresql":

    def test_feeds_catch_up_and_writes_resume_after_postgresql_restarts(cast, tmp_path):
        cast.table.refresh_from_db()
        first, session = cast.table.last_event + 1, cast.gm.session_key
        with ExitStack() as stack:
            cluster = stack.enter_context(scratch_postgres())
            copy_database_to(cluster)
            hosting = environment(DATABASE_URL=cluster.url)
            served = stack.enter_context(serving(MANAGE, ["--workers", "2"], hosting, tmp_path))
            address = url("campaigns:feed", cast.table)
            feeds = [stack.enter_context(Browser(served.port, session).listen(address)) for _ in range(6)]
            payments = Payments(cast, served.port)
            with payments.streaming():
                for _ in range(2):
                    payments.wait_for(15)
                    cluster.restart()
                payments.wait_for(15)
            assert set(payments.failures) <= {503}
            assert [payments.pay(secrets.token_hex(8))[0] for _ in range(10)] == [200] * 10
            assert "A server is running" in run(hosting, "restore", "backup.zip").stderr
            with psycopg.connect(cluster.url) as database:
                query = "SELECT number, action_key FROM characters_event WHERE number >= %s ORDER BY number"
                stored = dict(database.execute(query, [first]).fetchall())
            assert payments.confirmed <= set(stored.values())
            assert list(stored) == list(range(first, first + len(stored)))
            for feed in feeds:
                heard = []
                while len(heard) < len(stored):
                    # Less than a heartbeat, and than the recheck that would hide a feed that no longer listens.
                    if message := json.loads(feed.recv(timeout=20)):
                        heard.append(message["number"])
                assert heard == list(stored)
