"""The set-up of docs/hosting.md. The test sends what the proxy would."""

import resource
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from websockets.sync.client import connect

from benchmark.server import MANAGE, serving
from tests.cast import url
from tests.faults.harness import environment

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

HOST = "runners.example.org"
SITE = f"https://{HOST}"
TOKEN = "t" * 32


def ask(served, path, form=None, *, client="", source="127.0.0.1"):
    headers = {"Host": HOST, "Origin": SITE, "Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    if client:
        headers |= {"X-Forwarded-Proto": "https", "X-Forwarded-For": client}
    with closing(HTTPConnection("127.0.0.1", served.port, timeout=60, source_address=(source, 0))) as line:
        line.request("POST" if form else "GET", path, form and urlencode(form), headers)
        return line.getresponse()


def test_the_deployment_check_is_clean():
    command = [*MANAGE, "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=environment(SAFEHOUSE_URL=SITE), capture_output=True, text=True, check=False)
    assert "no issues (2 silenced)" in done.stdout, done.stderr


def test_serving_behind_a_proxy(cast, tmp_path):
    with_few_files = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *MANAGE]
    with serving(with_few_files, [], environment(SAFEHOUSE_URL=SITE), tmp_path) as served:
        assert resource.prlimit(served.pid, resource.RLIMIT_NOFILE)[0] > 1_000

        assert ask(served, "/rules/").headers["Location"] == f"{SITE}/rules/"
        assert ask(served, "/rules/", client="192.0.2.1").headers["Strict-Transport-Security"] == "max-age=2592000"
        assert ask(served, "/rules/", client="192.0.2.1", source="127.0.0.2").status == 400  # not the proxy
        assert ask(served, url("accounts:signup"), client="192.0.2.1").status == 403

        def guess(client):
            return ask(served, url("accounts:login"), {"username": "nobody", "password": "wrong"}, client=client)

        assert [guess("192.0.2.1").status for _ in range(5)][-1] == 429
        assert guess("192.0.2.2").status == 200

        headers = {"Cookie": f"sessionid={cast.gm.session_key}", "X-Forwarded-Proto": "https"}
        address = f"ws://127.0.0.1:{served.port}{url('campaigns:feed', cast.table)}?after=0"
        with connect(address, origin=SITE, additional_headers=headers, proxy=None) as feed:
            assert '"number": 1' in feed.recv(timeout=20)
