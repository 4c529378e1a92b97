import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _

from srasite.backup.archive import BackupError, Manifest
from srasite.hosting.database_lock import InUseError


class BackupCommand(BaseCommand):
    """What `backup` and `restore` share: the file, `--json`, and errors that name their cause."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--json", action="store_true", help="print one JSON value")

    def run(self, path: Path, options: dict[str, Any]) -> tuple[Manifest, str, Path | None]:
        """The backup's manifest, the line for people, and where what was replaced is kept."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        try:
            manifest, line, kept = self.run(path, options)
        except (BackupError, InUseError) as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            cause = error.strerror or error
            raise CommandError(_("Cannot use %(path)s: %(cause)s.") % {"path": path, "cause": cause}) from None
        except DatabaseError as error:
            raise CommandError(_("Cannot use the database: %(cause)s") % {"cause": error}) from None
        if options["json"]:
            self.stdout.write(json.dumps({"file": str(path), "kept": kept and str(kept), **manifest.summary}))
            return
        self.stdout.write(line)
        if kept:
            self.stdout.write(_("What was there before is in %(path)s") % {"path": kept})
