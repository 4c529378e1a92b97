"""`serve` and the other commands as a host runs them, side by side."""

import os
import signal
import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from django.db import connection

from benchmark.client import Browser
from benchmark.server import MANAGE, free_port, serving
from characters.operations.runners import profile
from srasite.accounts.models import User
from srasite.hosting.database_lock import locked_for_restoring
from tests.cast import Person, url
from tests.faults.harness import environment, run

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def wait_until_ended(served):
    deadline = time.monotonic() + 60
    while not os.waitid(os.P_PID, served.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        assert time.monotonic() < deadline, "The server is still running."
        time.sleep(0.05)


def test_a_restore_waits_for_the_server_to_stop_even_by_a_kill(solo, tmp_path):
    backup, elsewhere = tmp_path / "backup.zip", environment(SAFEHOUSE_DATA=str(tmp_path / "other"))
    with serving(MANAGE, [], environment(), tmp_path) as served:
        assert run(environment(), "backup", backup).returncode == 0
        Person("later")
        assert "A server is running" in run(elsewhere, "restore", backup, "--overwrite").stderr
        assert User.objects.count() == 2
        os.kill(served.pid, signal.SIGKILL)
        wait_until_ended(served)
        assert "What was there before is in" in run(elsewhere, "restore", backup, "--overwrite").stdout
    assert User.objects.count() == 1


def test_no_server_starts_during_a_restore(tmp_path):
    with locked_for_restoring():
        refused = run(environment(), "serve", "--port", free_port())
    assert (refused.returncode, "restore" in refused.stderr) == (1, True)


if connection.vendor == "sqlite":

    def test_a_second_server_is_refused(tmp_path):
        with serving(MANAGE, [], environment(), tmp_path):
            assert "Another server" in run(environment(), "serve", "--port", free_port()).stderr

else:

    def test_a_second_machine_accepts_the_logins_of_the_first(solo, tmp_path):
        with (
            serving(MANAGE, [], environment(), tmp_path),
            serving(MANAGE, [], environment(SAFEHOUSE_DATA=str(tmp_path)), tmp_path) as second,
            closing(Browser(second.port, solo.session_key)) as sol,
        ):
            assert sol.get(url("accounts:whoami")) == (200, b"sol")
        assert (tmp_path / "secret-key").read_text() == Path(os.environ["SAFEHOUSE_DATA"], "secret-key").read_text()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stalled_clients_do_not_keep_the_server_from_stopping(cast, tmp_path, stop):
    profile.set_portrait(cast.owner.actor, cast.runner.pk, bytes(20_000_000))
    workers = "2" if connection.vendor == "postgresql" and stop == signal.SIGTERM else "1"
    headers = f"HTTP/1.1\r\nHost: localhost\r\nCookie: sessionid={cast.gm.session_key}\r\n"
    upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nOrigin: http://localhost\r\n"
    stalls = [
        (f"POST /account/login/ {headers}Content-Length: 9\r\nExpect: 100-continue\r\n\r\n", b"100"),
        (f"GET {url('portrait', cast.runner)} {headers}\r\n", b"200"),
        (f"GET {url('campaigns:feed', cast.table)} {headers}{upgrade}Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n", b"101"),
    ]
    with serving(MANAGE, ["--workers", workers], environment(), tmp_path) as served, ExitStack() as lines:
        for request, status in stalls:
            line = lines.enter_context(socket.create_connection(("127.0.0.1", served.port), timeout=60))
            line.sendall(request.encode())
            assert line.recv(12) == b"HTTP/1.1 " + status
        os.kill(served.pid, stop)
        wait_until_ended(served)
    assert "Traceback" not in served.output()


def test_links_lead_to_where_the_server_last_was(tmp_path):
    own = environment(SAFEHOUSE_DATA=str(tmp_path))
    with serving(MANAGE, [], own, tmp_path) as served:
        assert run(own, "invite").stdout.startswith(f"{served.url}/account/signup/?invitation=")


@pytest.mark.parametrize(
    ("typed", "host"), [("HTTP://Café.Example:80/", "xn--caf-dma.example"), ("http://[2001:DB8::1]", "[2001:db8::1]")]
)
def test_any_public_address_passes_the_checks_of_host_and_origin(cast, tmp_path, typed, host):
    """All of it goes to loopback: the address is only in the headers."""
    token, site = "t" * 32, f"http://{host}"
    headers = {"Origin": site, "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    with serving(MANAGE, ["--demo"], environment(SAFEHOUSE_URL=typed), tmp_path) as served:
        for sent, status in ((host, 302), ("localhost", 302), ("other.example", 400)):
            with closing(HTTPConnection("127.0.0.1", served.port, timeout=60)) as line:
                line.request("POST", "/language/", headers=headers | {"Host": sent})
                assert line.getresponse().status == status
        address = f"{url('campaigns:feed', cast.table)}?after=0"
        with Browser(served.port, cast.gm.session_key).listen(address, site) as feed:
            assert '"number": 1' in feed.recv(timeout=20)
    assert f"This link lets one person in: {site}/account/signup/?invitation=" in served.output()
