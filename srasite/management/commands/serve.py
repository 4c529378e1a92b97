import os
import socket
import sqlite3
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, connection
from django.utils.translation import gettext as _

from srasite.addresses import DEFAULT_PORT, network_urls, url_of
from srasite.backup.writing import copy_before_migrating
from srasite.demo import furnish_demo


class Command(BaseCommand):
    help = "Migrates the database and serves Safehouse."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on the same network in")
        parser.add_argument("--demo", action="store_true", help="add a furnished campaign and print its passwords")
        parser.add_argument("--workers", type=int, default=1, help="processes; more than one needs PostgreSQL")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port, workers = options["host"], options["port"], options["workers"]
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError("SQLite takes one worker. Set DATABASE_URL to a PostgreSQL database to run more.")
        _check_address(host, port)
        try:
            self._keep_a_copy()
            call_command("migrate", verbosity=0, interactive=False)
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {error}") from None
        if options["demo"]:
            self._show_demo(furnish_demo())
        connection.close()
        _allow_many_feeds()
        self._announce(host, port)
        uvicorn.run(
            "srasite.asgi:application",
            host=host,
            port=port,
            workers=workers,
            lifespan="off",
            log_level="warning",
            server_header=False,
            # The feed only sends, and compression would cost each open socket memory.
            ws_max_size=1024,
            ws_per_message_deflate=False,
        )

    def _keep_a_copy(self) -> None:
        try:
            copy = copy_before_migrating()
        except (OSError, sqlite3.Error) as error:
            raise CommandError(_("Cannot copy the database before upgrading it: %s") % error) from None
        if copy:
            self.stdout.write(_("Upgrading the database. A copy of it as it was is in %s") % copy)

    def _announce(self, host: str, port: int) -> None:
        others = network_urls(host, port)
        if others:
            # The environment carries it to worker processes, which read the settings afresh.
            os.environ["SAFEHOUSE_NETWORK_URL"] = settings.NETWORK_URL = others[0]
            if not settings.SITE_URL:
                settings.ALLOWED_HOSTS = ["*"]
        local = url_of("127.0.0.1" if host in ("0.0.0.0", "::") else host, port)
        self.stdout.write(
            f"Safehouse is at {settings.SITE_URL or local} (data in {settings.DATA_DIR}). Ctrl-C stops it."
        )
        for url in () if settings.SITE_URL else others:
            self.stdout.write(f"From a phone on the same network: {url}")
        self.stdout.flush()

    def _show_demo(self, passwords: dict[str, str]) -> None:
        if not passwords:
            self.stdout.write("The demo is already there. For a lost password, run: reset_password demo-gm")
            return
        self.stdout.write("Demo accounts. These passwords are shown only once:")
        for name, password in passwords.items():
            self.stdout.write(f"  {name:<14} {password}")


def _allow_many_feeds() -> None:
    """Each feed is an open file, and the usual soft limit is 1,024 or less. Workers inherit the new one."""
    if sys.platform != "win32":
        import resource  # Windows lacks it.

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, but may refuse more than 10,240.
        wanted = max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _check_address(host: str, port: int) -> None:
    """Fails before anything is migrated or announced."""
    if not 0 < port < 65536:
        raise CommandError("--port must be from 1 to 65535.")
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise CommandError(f"Cannot listen on {url_of(host, port)}: {error.strerror}. Try another --port.") from None
