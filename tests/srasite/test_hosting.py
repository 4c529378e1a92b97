import socket

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import OperationalError, connection

from characters.models import Character, Roll
from srasite import environment
from srasite.accounts.models import User
from srasite.asgi import application
from srasite.demo import furnish_demo
from tests.rules.helpers import command


def test_health_follows_the_database(client, db, monkeypatch):
    assert client.get("/healthz").status_code == 200

    def fail():
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(connection, "cursor", fail)
        assert client.get("/healthz").status_code == 503


def test_pages_carry_a_strict_content_policy(client):
    policy = client.get("/rules/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_secret_key_is_generated_once_and_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert (len(key) > 50, environment.secret_key(tmp_path)) == (True, key)
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("DATABASE_URL", "mysql://localhost/db", lambda: environment.database(None)),
        ("SAFEHOUSE_URL", "runners.example", environment.site_url),
        ("SAFEHOUSE_EMAIL_URL", "pigeon://loft", environment.mail_server),
        ("SAFEHOUSE_EMAIL_URL", "smtp://localhost", environment.mail_server),
        ("SAFEHOUSE_SIGNUP", "closed", lambda: environment.one_of("SAFEHOUSE_SIGNUP", "open")),
    ],
)
def test_a_malformed_setting_is_refused_by_name(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read()


def test_serve_names_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(CommandError, match="Cannot listen"):
        command("serve", "--port", busy.getsockname()[1])


def test_serve_refuses_several_workers_on_sqlite(monkeypatch):
    monkeypatch.setattr(connection, "vendor", "sqlite")
    with pytest.raises(CommandError, match="SQLite takes one worker"):
        command("serve", "--workers", 2)


def test_the_demo_is_furnished_once_with_passwords_of_its_own(db):
    passwords = furnish_demo()
    assert len(set(passwords.values())) == 6
    assert all(User.objects.get(username=name).check_password(secret) for name, secret in passwords.items())
    assert (Character.objects.filter(stage="play").count(), Roll.objects.count()) == (4, 4)
    assert furnish_demo() == {}


@pytest.mark.parametrize("declared", [True, False])
def test_an_oversized_upload_is_refused(declared):
    @async_to_sync
    async def status():
        size = 21 * 1024 * 1024
        headers = [(b"content-length", str(size).encode())] if declared else []
        scope = {"type": "http", "method": "POST", "path": "/", "headers": headers}
        request = ApplicationCommunicator(application, scope)
        if not declared:
            await request.send_input({"type": "http.request", "body": bytes(size), "more_body": True})
        return (await request.receive_output(30))["status"]

    assert status() == 413
