from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from srasite.backup.archive import Manifest
from srasite.backup.command import BackupCommand
from srasite.backup.copies import back_up_to


class Command(BackupCommand):
    help = "Writes everything to one file. The server may keep running."

    def run(self, path: Path, options: dict[str, Any]) -> tuple[Manifest, str, Path | None]:
        manifest, previous = back_up_to(path.resolve())
        return manifest, _("Backed up to %(path)s.") % {"path": path}, previous
