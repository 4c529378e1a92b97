"""Resets by e-mail, through a real SMTP server on loopback."""

import re
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from benchmark.server import free_port
from srasite import environment
from srasite.accounts.models import User
from tests.cast import text_of, url
from tests.srasite.test_accounts import NEW, follow_reset_link, log_in

LOGIN = "post%40office:p%2Fss@"

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not", "ignore:Session.login_data")


class PostOffice:
    def __init__(self):
        self.messages, self.logins = [], set()

    async def handle_DATA(self, _server, _session, envelope):
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def check(self, server, _session, _envelope, _mechanism, given):
        self.logins.add((given.login, given.password, bool(server.transport.get_extra_info("ssl_object"))))
        return AuthResult(success=given.password == b"p/ss", handled=False)


@pytest.fixture
def post_office(solo, settings, monkeypatch, tmp_path):
    """Starts a server, and points the settings at it as SAFEHOUSE_EMAIL_URL would."""
    User.objects.update(email="sol@example.org")
    authority, stack = trustme.CA(), ExitStack()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def start(address, tls="", certified="127.0.0.1", running=True):
        office, port, context = PostOffice(), free_port(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(certified).configure_cert(context)
        options = {"authenticator": office.check, "auth_require_tls": False} | ({tls: context} if tls else {})
        if running:
            controller = Controller(office, "127.0.0.1", port, ready_timeout=30, **options)
            controller.start()
            stack.callback(controller.stop)
        monkeypatch.setenv("SAFEHOUSE_URL", "https://runners.example")
        monkeypatch.setenv("SAFEHOUSE_EMAIL_URL", f"{address}127.0.0.1:{port}")
        for name, value in environment.mail_server().items():
            setattr(settings, name, value)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.SENDS_EMAIL, settings.SITE_URL = True, environment.site_url()
        return office

    with stack:
        yield start


def ask(client, email="sol@example.org"):
    return client.post(url("accounts:reset"), {"email": email}, follow=True)


@pytest.mark.parametrize(
    ("address", "tls"), [("smtp://", ""), (f"smtp+tls://{LOGIN}", "tls_context"), (f"smtps://{LOGIN}", "ssl_context")]
)
def test_a_reset_arrives_once_and_lifts_the_pause(post_office, client, address, tls):
    office = post_office(address, tls)
    assert [log_in("Sol", "wrong") for _ in range(5)][-1] == 429
    for email in ("sol@example.org", "sol@example.org", "nobody@example.org"):
        assert "a link is on its way" in text_of(ask(client, email))
    [message] = office.messages
    assert (message["From"], message["To"]) == ("safehouse@runners.example", "sol@example.org")
    assert office.logins == ({(b"post@office", b"p/ss", True)} if tls else set())
    assert log_in("sol") == 429
    link = re.search(r"https://runners\.example/\S+", message.get_content())[0]
    assert (follow_reset_link(link), log_in("sol", NEW["new_password1"])) == (302, 302)


@pytest.mark.parametrize(
    ("address", "server", "cause"),
    [
        ("smtp://", {"running": False}, "Connection refused"),
        (f"smtp+tls://{LOGIN}", {}, "STARTTLS"),
        (f"smtp+tls://{LOGIN}", {"tls": "tls_context", "certified": "other.example"}, "certificate"),
        ("smtps://post:wrong@", {"tls": "ssl_context"}, "Authentication"),
    ],
)
def test_a_failing_mail_server_is_reported_alike_for_any_address(post_office, client, caplog, address, server, cause):
    office = post_office(address, **server)
    for email in ("sol@example.org", "nobody@example.org"):
        response = ask(client, email)
        assert (response.status_code, "cannot send e-mail" in text_of(response)) == (503, True)
    assert cause in caplog.text
    assert office.messages == []
    assert not any(password == b"p/ss" for _, password, _ in office.logins)
