"""Reads the host's settings from the environment, and refuses malformed ones. docs/hosting.md lists them."""

import os
import secrets
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from platformdirs import user_data_path
from pydantic import AnyHttpUrl

from srasite.private_files import PrivateConnection, make_private, replacing, sqlite_files

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent
KEY_FILE = "secret-key"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def one_of(name: str, *values: str) -> str:
    """The first value is the default."""
    value = text(name, values[0]).lower()
    if value not in values:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(values)}, not {value!r}.")
    return value


def whole_number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or not int(value):
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def data_folder() -> Path:
    default = user_data_path("safehouse") if INSTALLED else ASSETS / "data"
    folder = Path(text("SAFEHOUSE_DATA", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"cannot use {folder} as SAFEHOUSE_DATA: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    if given := text("SAFEHOUSE_SECRET_KEY"):
        return given
    path = folder / KEY_FILE
    try:
        if not path.exists():
            with replacing(path) as draft:
                draft.write_text(secrets.token_urlsafe(50))
        make_private(path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"cannot use {path}: {error.strerror}.") from None


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url or url.startswith("sqlite:"):
        return _sqlite((_file_named_by(url) if url else folder / "safehouse.sqlite3").resolve())
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql:// or sqlite:///.")
    try:
        # A server-side cursor outlives its transaction, which PgBouncer does not allow.
        config = dj_database_url.parse(url, conn_health_checks=True, disable_server_side_cursors=True)
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL is not a valid URL: percent-encode its password.") from None
    # The pool doubles its wait between attempts until `reconnect_timeout`, which would prolong a long outage.
    pool = {"min_size": 1, "max_size": 10, "timeout": 10, "reconnect_timeout": 5}
    return {**config, "OPTIONS": {"pool": pool, **config.get("OPTIONS", {})}}


def _file_named_by(url: str) -> Path:
    """SQLite takes no name, `:memory:` and some `file:` names for a database that is gone when it closes."""
    name = dj_database_url.parse(url)["NAME"] if url.startswith("sqlite:///") else ""
    if not name or name.startswith((":memory:", "file:")):
        raise ImproperlyConfigured(
            f"DATABASE_URL must name a file, as in sqlite:///name or sqlite:////full/path, not {url!r}."
        )
    return Path(name)


def _sqlite(path: Path) -> dict[str, Any]:
    make_private(*sqlite_files(path))
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            "factory": PrivateConnection,
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without `fullfsync`, macOS leaves a commit in the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def site_url() -> str:
    """As a browser writes it in `Origin`: in lower case and ASCII, with no default port."""
    typed = text("SAFEHOUSE_URL").rstrip("/")
    if not typed:
        return ""
    malformed = ImproperlyConfigured(f"SAFEHOUSE_URL must look like https://runners.example.org, not {typed!r}.")
    try:
        url = urlsplit(str(AnyHttpUrl(typed)))
    except ValueError:
        raise malformed from None
    if url.path != "/" or url.query or url.fragment or not host_of(url.geturl()):
        raise malformed
    return f"{url.scheme}://{url.netloc}"


def host_of(url: str) -> str:
    """As Django's host check reads it, which keeps the brackets of an IPv6 address. Empty if it cannot."""
    return split_domain_port(urlsplit(url).netloc)[0]


def is_this_machine(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def debug() -> bool:
    wanted = one_of("SAFEHOUSE_DEBUG", "0", "1") == "1"
    if wanted and site_url() and not is_this_machine(host_of(site_url())):
        raise ImproperlyConfigured("SAFEHOUSE_DEBUG would show tracebacks and settings to anyone at SAFEHOUSE_URL.")
    return wanted


def signup() -> str:
    """`first` is open until there is an account, and then by invitation."""
    if site_url() and not text("SAFEHOUSE_SIGNUP"):
        return "first"
    return one_of("SAFEHOUSE_SIGNUP", "open", "invitation")


def mail_server() -> dict[str, Any]:
    """Django's EMAIL_ settings; empty if no e-mail is configured."""
    url = text("SAFEHOUSE_EMAIL_URL")
    if not url:
        return {}
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    malformed = ImproperlyConfigured(
        "SAFEHOUSE_EMAIL_URL must be smtp://, smtp+tls:// or smtps://, then user:password@host:port and nothing more."
        " Percent-encode the password."
    )
    try:
        parts = urlsplit(url)
        usual_port, port = ports[parts.scheme], parts.port
    except (ValueError, KeyError):
        raise malformed from None
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
        raise malformed
    if not site_url():
        raise ImproperlyConfigured("SAFEHOUSE_EMAIL_URL needs SAFEHOUSE_URL, for the links in its messages.")
    password_travels = bool(parts.password) and not is_this_machine(parts.hostname)
    domain = host_of(site_url()).replace("[", "[IPv6:")
    return {
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port or usual_port,
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp+tls" or (parts.scheme == "smtp" and password_travels),
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": text("SAFEHOUSE_EMAIL_FROM", f"safehouse@{domain}"),
    }
