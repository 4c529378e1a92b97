"""Makes a backup from one snapshot, without holding up the server's writes."""

import json
import os
import sqlite3
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import TextIOWrapper
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, JSONField, Model, TextField
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from srasite.backup.archive import COMPRESSION_LEVEL, MANIFEST, BackupError, Contents, Manifest, member_of
from srasite.backup.schema import LEFT_OUT, last_id, models_at


def write_backup(path: Path) -> Manifest:
    path = path.resolve()
    _check_destination(path)
    with (
        _replacing(path) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=COMPRESSION_LEVEL) as archive,
        _snapshot(),
    ):
        loader = MigrationLoader(connection)
        migrations = sorted(key for key in loader.applied_migrations if key[0] not in LEFT_OUT)
        if not migrations:
            raise BackupError(_("There is nothing to back up. Check SAFEHOUSE_DATA and DATABASE_URL."))
        if any(key not in loader.graph.nodes for key in migrations):
            raise BackupError(_("A newer version of Safehouse has used this database. Back it up with that version."))
        manifest = Manifest(
            created=timezone.now().isoformat(timespec="seconds"),
            migrations=migrations,
            models={label: _write_rows(archive, model) for label, model in models_at(loader, migrations).items()},
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def copy_before_migrating() -> Path | None:
    """Copies an SQLite database that has migrations to come. A start that keeps failing reuses the name."""
    if connection.vendor != "sqlite":
        return None
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if not plan or not executor.loader.applied_migrations:
        return None
    database, coming = Path(connection.settings_dict["NAME"]), plan[0][0]
    path = database.with_name(f"{database.stem}.before-{coming.app_label}-{coming.name}{database.suffix}")
    with _replacing(path) as draft, closing(sqlite3.connect(draft)) as copy:
        connection.connection.backup(copy)
    return path


def _check_destination(path: Path) -> None:
    in_use = [settings.DATA_DIR / "secret-key"]
    if connection.vendor == "sqlite":
        in_use += [Path(f"{connection.settings_dict['NAME']}{end}").resolve() for end in ("", "-wal", "-shm")]
    if path in in_use or (path.exists() and not path.is_file()):
        raise BackupError(_("A backup cannot replace %(path)s. Name another file.") % {"path": path})


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A file that only its owner can read, and that takes the place of `path` once it is whole."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield draft
            os.fsync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "sqlite":
        # `atomic` would take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _write_rows(archive: ZipFile, model: type[Model]) -> Contents:
    fields = model._meta.local_fields
    # JSON travels as text, which is quicker and keeps JSON's null apart from SQL's.
    columns = [Cast(f.attname, TextField()) if isinstance(f, JSONField) else F(f.attname) for f in fields]
    encode, count = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode, 0
    member = archive.open(member_of(model._meta.label_lower), "w", force_zip64=True)
    with TextIOWrapper(member, "ascii", newline="") as lines:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(chunk_size=200):
            lines.write(encode(row) + "\n")
            count += 1
    return Contents(columns=[field.attname for field in fields], rows=count, last_id=last_id(model))
