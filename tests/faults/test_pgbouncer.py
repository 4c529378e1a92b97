"""Behind a real PgBouncer in transaction mode, which lends each transaction the next of its connections."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from django.db import connection

from benchmark.client import Browser
from benchmark.server import MANAGE, free_port, serving
from characters.operations.play import condition
from tests.cast import url
from tests.faults.harness import Payments, environment, run
from tests.support import missing

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

SETTINGS = """
[databases]
pooled = host={info.host} port={info.port} dbname={info.dbname} user={info.user} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
min_pool_size = 5
; Nothing that a transaction leaves on its connection is there for the next.
server_reset_query_always = 1
"""


@pytest.fixture
def pooled():
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer") or missing("PgBouncer")
    connection.ensure_connection()
    port, info = free_port(), connection.connection.info
    with tempfile.NamedTemporaryFile("w", suffix=".ini", dir="/tmp") as file:
        file.write(SETTINGS.format(info=info, port=port, password=info.password and f"password={info.password}"))
        file.flush()
        user = None if os.geteuid() else "nobody"  # It refuses to run as root.
        if user:
            shutil.chown(Path(file.name), user)
        with subprocess.Popen([program, "-q", file.name], user=user) as process:
            try:
                while process.poll() is None and not is_listening(port):
                    time.sleep(0.05)
                yield environment(DATABASE_URL=f"postgresql://{info.user}@127.0.0.1:{port}/pooled")
            finally:
                process.kill()


def is_listening(port):
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.1", port)) == 0


def snapshots_of_lock_holders():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT backend_xid, backend_xmin FROM pg_stat_activity JOIN pg_locks USING (pid)"
            " WHERE locktype = 'advisory' AND datname = current_database()"
        )
        return cursor.fetchall()


# Defined only for PostgreSQL, since CI lets no test skip.
if connection.vendor == "postgresql":

    def test_play_feeds_downloads_and_backups_all_work(cast, pooled, tmp_path):
        backup, session = tmp_path / "backup.zip", cast.gm.session_key
        with serving(MANAGE, ["--workers", "2"], pooled, tmp_path) as served, ExitStack() as stack:
            address, payments = url("campaigns:feed", cast.table), Payments(cast, served.port)
            feeds = [stack.enter_context(Browser(served.port, session).listen(address)) for _ in range(4)]
            assert [payments.pay(secrets.token_hex(8))[0] for _ in range(12)] == [200] * 12
            for _ in range(2):
                last = condition.take_damage(cast.gm.actor, cast.runner.pk, "stun", 1).number  # from another process
                for feed in feeds:
                    # Less than the recheck that would hide a feed that hears nothing.
                    while json.loads(feed.recv(timeout=20)).get("number") != last:
                        pass
            with closing(Browser(served.port, session)) as gm:
                for download in (url("accounts:download"), url("campaigns:export_log", cast.table)):
                    assert gm.get(download)[0] == 200
            assert run(pooled, "backup", backup).returncode == 0
            assert "A server is running" in run(pooled, "restore", backup, "--overwrite").stderr
            # The lock holds no vacuum back, but for the instant in which it is checked.
            assert any(snapshots_of_lock_holders() == [(None, None)] for _ in range(100))
        assert "Traceback" not in served.output()
        assert run(pooled, "restore", backup, "--overwrite").returncode == 0
        assert len(payments.audit()) == 12
