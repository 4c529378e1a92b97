from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from srasite.backup.archive import Manifest
from srasite.backup.command import BackupCommand
from srasite.backup.restoring import restore_backup


class Command(BackupCommand):
    help = "Loads a backup, whole or not at all. It refuses while a server is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--overwrite", "--force", action="store_true", help="replace the data that is there")
        parser.add_argument("--no-copy", action="store_true", help="do not back that data up first")

    def run(self, path: Path, options: dict[str, Any]) -> tuple[Manifest, str, Path | None]:
        manifest, copy = restore_backup(path, overwrite=options["overwrite"], keep_copy=not options["no_copy"])
        line = _("Restored the backup of %(time)s. Everyone must log in again.") % {"time": manifest.created}
        return manifest, line, copy
