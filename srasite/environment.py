"""Reads the host's settings from the environment, and refuses malformed ones. docs/hosting.md lists them."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent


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
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Written aside and then moved, so that a crash cannot leave an empty key.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            Path(draft.name).replace(path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"cannot use {path}: {error.strerror}.") from None


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url or url.startswith("sqlite:"):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": dj_database_url.parse(url)["NAME"] if url else folder / "safehouse.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql:// or sqlite:///.")
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL is not a valid URL: percent-encode its password.") from None
    # The pool doubles its wait between attempts until `reconnect_timeout`, which would prolong a long outage.
    pool = {"min_size": 1, "max_size": 10, "timeout": 10, "reconnect_timeout": 5}
    config["OPTIONS"] = {"pool": pool, **config.get("OPTIONS", {})}
    return config


def site_url() -> str:
    url = text("SAFEHOUSE_URL").rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise ImproperlyConfigured(f"SAFEHOUSE_URL must look like https://runners.example.org, not {url!r}.")
    return url


def mail_server() -> dict[str, Any]:
    """Django's EMAIL_ settings; empty if no e-mail is configured."""
    url = text("SAFEHOUSE_EMAIL_URL")
    if not url:
        return {}
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    malformed = ImproperlyConfigured("SAFEHOUSE_EMAIL_URL must look like smtp+tls://user:password@host:587.")
    try:
        parts = urlsplit(url)
        port = parts.port or ports[parts.scheme]
    except (ValueError, KeyError):
        raise malformed from None
    if not parts.hostname:
        raise malformed
    if not site_url():
        raise ImproperlyConfigured("SAFEHOUSE_EMAIL_URL needs SAFEHOUSE_URL, for the links in its messages.")
    return {
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp+tls",
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": text("SAFEHOUSE_EMAIL_FROM", f"safehouse@{urlsplit(site_url()).hostname}"),
    }
