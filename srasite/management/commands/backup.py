from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from srasite.backup.archive import Manifest
from srasite.backup.command import BackupCommand
from srasite.backup.writing import write_backup


class Command(BackupCommand):
    help = "Writes everything to one file. The server may keep running."

    def run(self, path: Path, options: dict[str, Any]) -> tuple[Manifest, str]:
        return write_backup(path), _("Backed up to %(path)s.") % {"path": path}
