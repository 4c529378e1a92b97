"""Where backups go, and the copies that are kept of whatever a backup, a restore or an upgrade replaces."""

import glob
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from srasite.backup.archive import BackupError, Manifest, open_backup
from srasite.backup.writing import write_backup
from srasite.environment import KEY_FILE
from srasite.private_files import replacing, sqlite_files

_COPIES_KEPT = 3


def back_up_to(path: Path) -> tuple[Manifest, Path | None]:
    """Also gives the new name of the backup that was at `path`."""
    previous = path.with_name(f"{path.name}.previous") if _holds_a_backup(path) else None
    with replacing(path) as draft:
        manifest = write_backup(draft)
        if previous:
            path.replace(previous)
    return manifest, previous


def _holds_a_backup(path: Path) -> bool:
    """Refuses a path that holds anything else."""
    refusal = BackupError(_("A backup cannot replace %(path)s. Name another file.") % {"path": path})
    in_use = sqlite_files(Path(connection.settings_dict["NAME"])) if connection.vendor == "sqlite" else []
    if path in (settings.DATA_DIR / KEY_FILE, *in_use) or (path.exists() and not path.is_file()):
        raise refusal
    if not path.exists() or not path.stat().st_size:
        return False
    try:
        with open_backup(path):
            return True
    except BackupError:
        raise refusal from None


@contextmanager
def copy_before_restoring() -> Iterator[Path]:
    """A restore that fails has changed nothing, so its copy goes."""
    path = _named_for(f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}", ".zip")
    try:
        with replacing(path) as draft:
            write_backup(draft)
    except (BackupError, OSError, DatabaseError) as error:
        message = _("Cannot back up the data that is there. To replace it with no copy kept, add --no-copy. %(cause)s")
        raise BackupError(message % {"cause": error}) from None
    try:
        yield path
    except Exception:
        path.unlink()
        raise
    _keep_the_newest("replaced", path)


def copy_before_migrating() -> Path | None:
    """Copies a database that has migrations to come. A start that keeps failing reuses the name."""
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if not plan or not any(app == "accounts" for app, _name in executor.loader.applied_migrations):
        return None
    is_file, coming = connection.vendor == "sqlite", plan[0][0]
    path = _named_for(f"before-{coming.app_label}-{coming.name}", _namesake().suffix)
    with replacing(path) as draft:
        if is_file:
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
        else:
            write_backup(draft)
    _keep_the_newest("before", path)
    return path


def _namesake() -> Path:
    """Copies go beside an SQLite database, and otherwise in the data folder."""
    name = connection.settings_dict["NAME"]
    return Path(name) if connection.vendor == "sqlite" else settings.DATA_DIR / f"{slugify(name) or 'safehouse'}.zip"


def _named_for(occasion: str, suffix: str) -> Path:
    return _namesake().with_name(f"{_namesake().stem}.{occasion}{suffix}")


def _keep_the_newest(kind: str, newest: Path) -> None:
    """Goes by the whole shape of our names, so that a copy which the host named is left alone."""
    shape = {"before": "before-*-[0-9][0-9][0-9][0-9]_*", "replaced": f"replaced-{'[0-9]' * 8}-*"}[kind]
    older = set(newest.parent.glob(f"{glob.escape(_namesake().stem)}.{shape}{newest.suffix}")) - {newest}
    for path in sorted(older, key=lambda path: path.stat().st_mtime_ns, reverse=True)[_COPIES_KEPT - 1 :]:
        with suppress(OSError):
            path.unlink()
