"""Loads a backup: drops the tables, migrates to the backup's state, loads, and migrates on.

All of it is one transaction, since both databases can roll a change of schema back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import CharField, Field, JSONField, Model, TextField
from django.utils.translation import gettext as _

from srasite.backup.archive import BackupError, Contents, Manifest, batches_of, damaged, newer, open_backup
from srasite.backup.copies import copy_before_restoring
from srasite.backup.schema import KEY_TABLE, LEFT_OUT, continue_ids, models_at, targets_of
from srasite.hosting.database_lock import locked_for_restoring


def restore_backup(path: Path, *, overwrite: bool, keep_copy: bool) -> tuple[Manifest, Path | None]:
    """Also gives the backup that it made of the data that it replaced."""
    with locked_for_restoring(), open_backup(path) as (archive, manifest):
        loader = MigrationLoader(None)
        models, replaces = _models_of(manifest, loader), _holds_data()
        if replaces and not overwrite:
            raise BackupError(_("The database already holds data. To replace all of it, add --overwrite."))
        with (
            copy_before_restoring() if replaces and keep_copy else nullcontext() as copy,
            # SQLite changes a schema only with its foreign keys off, and cannot switch them inside a transaction.
            connection.constraint_checks_disabled(),
            transaction.atomic(),
        ):
            _drop_tables()
            MigrationExecutor(connection).migrate(targets_of(loader, manifest.migrations))
            try:
                with _keys_checked_afterwards():
                    for label, model in models.items():
                        _load(archive, model, manifest.models[label])
            except (IntegrityError, DataError, ValidationError, ValueError, TypeError, ArithmeticError) as error:
                raise damaged(error) from None
            call_command("migrate", verbosity=0, interactive=False)
    return manifest, copy


def _models_of(manifest: Manifest, loader: MigrationLoader) -> dict[str, type[Model]]:
    if any(key not in loader.graph.nodes for key in manifest.migrations):
        raise newer()
    models = models_at(loader, manifest.migrations)
    expected = {label: sorted(f.attname for f in model._meta.local_fields) for label, model in models.items()}
    if not models or expected != {label: sorted(held.columns) for label, held in manifest.models.items()}:
        raise damaged(_("its tables do not match its migrations."))
    return models


def _data_tables() -> set[str]:
    """Finds them by their app's prefix, so that those of any other version count too."""
    prefixes = tuple(f"{app.label}_" for app in apps.get_app_configs() if app.models and app.label not in LEFT_OUT)
    return {table for table in connection.introspection.table_names() if table.startswith(prefixes)}


def _holds_data() -> bool:
    with connection.cursor() as cursor:
        for table in _data_tables() - {KEY_TABLE}:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _drop_tables() -> None:
    ours = {"django_migrations", *connection.introspection.django_table_names(), *_data_tables()}
    cascade = "" if connection.vendor == "sqlite" else " CASCADE"
    with connection.cursor() as cursor:
        for table in sorted(ours.intersection(connection.introspection.table_names())):
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


@contextmanager
def _keys_checked_afterwards() -> Iterator[None]:
    """PostgreSQL's keys then stay immediate, since it will not migrate a table that has checks pending."""
    if connection.vendor == "sqlite":
        yield
        connection.check_constraints()
    else:
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            yield
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def _converter(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    if isinstance(field, JSONField | TextField | CharField):
        return str
    database = transaction.get_connection()
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


def _load(archive: ZipFile, model: type[Model], held: Contents) -> None:
    """In plain SQL: the ORM would stamp each row with the present time."""
    by_name = {field.attname: field for field in model._meta.local_fields}
    fields, quote = [by_name[name] for name in held.columns], connection.ops.quote_name
    columns, places = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    converters = [_converter(field) for field in fields]
    with connection.cursor() as cursor:
        for batch in batches_of(archive, model._meta.label_lower, held.rows):
            rows = [
                [None if value is None else convert(value) for convert, value in zip(converters, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})", rows)
    continue_ids(model, held.last_id)
