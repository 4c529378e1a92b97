"""Makes a backup from one snapshot, without holding up the server's writes."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, JSONField, Model, TextField
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from srasite.backup.archive import COMPRESSION_LEVEL, MANIFEST, BackupError, Contents, Manifest, member_of
from srasite.backup.schema import LEFT_OUT, last_id, models_at

_PAGE_ROWS = 200


def write_backup(path: Path) -> Manifest:
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=COMPRESSION_LEVEL) as archive, _snapshot():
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


def _rows_of(model: type[Model]) -> Iterator[tuple[Any, ...]]:
    """A page at a time, since PostgreSQL's driver holds a whole result in memory."""
    # JSON travels as text, which is quicker and keeps JSON's null apart from SQL's.
    fields = model._meta.local_fields
    columns = [Cast(f.attname, TextField()) if isinstance(f, JSONField) else F(f.attname) for f in fields]
    rows, key = model._base_manager.order_by("pk").values_list(*columns), fields.index(model._meta.pk)
    page = list(rows[:_PAGE_ROWS])
    while page:
        yield from page
        page = list(rows.filter(pk__gt=page[-1][key])[:_PAGE_ROWS])


def _write_rows(archive: ZipFile, model: type[Model]) -> Contents:
    encode, count = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode, 0
    member = archive.open(member_of(model._meta.label_lower), "w", force_zip64=True)
    with TextIOWrapper(member, "ascii", newline="") as lines:
        for row in _rows_of(model):
            lines.write(encode(row) + "\n")
            count += 1
    return Contents(columns=[field.attname for field in model._meta.local_fields], rows=count, last_id=last_id(model))
