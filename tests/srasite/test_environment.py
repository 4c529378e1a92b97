import sqlite3
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.db.utils import ConnectionHandler

from srasite import environment

SITE = "https://runners.example"


def test_the_secret_key_is_generated_once_and_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
    (tmp_path / "secret-key").chmod(0o644)
    assert (len(key) > 50, environment.secret_key(tmp_path)) == (True, key)
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("existing", [False, True])
def test_sqlite_is_private_and_synchronous_in_a_folder_that_the_host_made(
    tmp_path, monkeypatch, django_db_blocker, existing
):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    tmp_path.chmod(0o755)
    with closing(sqlite3.connect(tmp_path / "safehouse.sqlite3" if existing else ":memory:")) as earlier:
        earlier.executescript("PRAGMA journal_mode=WAL; CREATE TABLE earlier (x)")
        for path in tmp_path.iterdir():
            path.chmod(0o644)
        database = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
        with django_db_blocker.unblock(), closing(database), database.cursor() as cursor:
            cursor.execute("CREATE TABLE later (x)")
            assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
            assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600] * 3
    assert tmp_path.stat().st_mode & 0o777 == 0o755


def test_an_sqlite_url_names_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for url in ("sqlite:///game.db", f"sqlite:///{tmp_path}/game.db", "sqlite:///game.db?mode=memory"):
        monkeypatch.setenv("DATABASE_URL", url)
        assert environment.database(None)["NAME"] == tmp_path / "game.db"


MALFORMED = {
    "DATABASE_URL": [
        "mysql://localhost/db",
        "sqlite://name",
        "sqlite://folder/name",
        "sqlite:name",
        "sqlite://",
        "sqlite:///",
        "sqlite://:memory:",
        "sqlite:///:memory:",
        "sqlite:///file:name%3Fmode=memory",
    ],
    "SAFEHOUSE_URL": [
        "runners.example",
        "ftp://runners.example",
        f"{SITE}/safehouse",
        f"{SITE}?a=b",
        f"{SITE}:port",
        "https://me@runners.example",
        "https://under_score.example",
        "http://[::1",
    ],
    "SAFEHOUSE_EMAIL_URL": [
        "pigeon://loft",
        "smtp+starttls://user:hunter2@mail.example:587",
        "smtp+ssl://user:hunter2@mail.example:465",
        "smtp://user:hunter2@mail.example:587?tls=true",
        "smtp://user:12/hunter2@mail.example",
        "smtp://",
    ],
    "SAFEHOUSE_SIGNUP": ["closed", "first"],
    "SAFEHOUSE_DEBUG": ["yes", "1"],
}
READERS = {
    "DATABASE_URL": lambda: environment.database(None),
    "SAFEHOUSE_URL": environment.site_url,
    "SAFEHOUSE_EMAIL_URL": environment.mail_server,
    "SAFEHOUSE_SIGNUP": environment.signup,
    "SAFEHOUSE_DEBUG": environment.debug,
}


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in MALFORMED for value in MALFORMED[name]])
def test_a_malformed_or_unsafe_setting_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv("SAFEHOUSE_URL", SITE)
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        READERS[name]()
    assert "hunter2" not in str(refusal.value)


def test_email_needs_the_public_address(monkeypatch):
    monkeypatch.setenv("SAFEHOUSE_EMAIL_URL", "smtp://localhost")
    with pytest.raises(ImproperlyConfigured, match="needs SAFEHOUSE_URL"):
        environment.mail_server()


@pytest.mark.parametrize(
    ("url", "starttls"),
    [
        ("smtp://user:password@mail.example:587", True),
        ("smtp://user:password@192.0.2.1", True),
        ("smtp://user:password@localhost", False),
        ("smtp://user:password@[::1]", False),
        ("smtp://mail.example", False),
    ],
)
def test_a_mail_password_leaves_the_machine_only_under_tls(monkeypatch, url, starttls):
    monkeypatch.setenv("SAFEHOUSE_URL", SITE)
    monkeypatch.setenv("SAFEHOUSE_EMAIL_URL", url)
    assert environment.mail_server()["EMAIL_USE_TLS"] is starttls


@pytest.mark.parametrize(
    ("typed", "origin", "sender"),
    [
        ("HTTPS://Runners.Example:443/", SITE, "runners.example"),
        ("http://runners.example:443", "http://runners.example:443", "runners.example"),
        ("https://Café.example", "https://xn--caf-dma.example", "xn--caf-dma.example"),
        ("https://straße.example", "https://xn--strae-oqa.example", "xn--strae-oqa.example"),
        ("http://[2001:DB8:0::1]:8000", "http://[2001:db8::1]:8000", "[IPv6:2001:db8::1]"),
    ],
)
def test_the_public_address_is_read_as_a_browser_reads_it(monkeypatch, typed, origin, sender):
    monkeypatch.setenv("SAFEHOUSE_URL", typed)
    monkeypatch.setenv("SAFEHOUSE_EMAIL_URL", "smtp://localhost")
    assert environment.site_url() == origin
    message = EmailMessage(from_email=environment.mail_server()["DEFAULT_FROM_EMAIL"]).message()
    assert message["From"] == f"safehouse@{sender}"


@pytest.mark.parametrize(
    ("site", "given", "signup"),
    [("", "", "open"), (SITE, "", "first"), (SITE, "open", "open"), (SITE, "Invitation", "invitation")],
)
def test_sign_up_follows_the_public_address_unless_it_is_set(monkeypatch, site, given, signup):
    monkeypatch.setenv("SAFEHOUSE_URL", site)
    monkeypatch.setenv("SAFEHOUSE_SIGNUP", given)
    assert environment.signup() == signup
