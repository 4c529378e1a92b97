"""Which models a backup holds, as they were at a given migration state, and their id sequences."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.models.fields import AutoFieldMixin

Migration = tuple[str, str]
# Logins and lockouts lapse, and `migrate` makes the rest afresh. Every other app is backed up.
LEFT_OUT = frozenset({"auth", "axes", "contenttypes", "sessions"})
KEY_TABLE = "accounts_sharedkey"
"""Left out too: with the secret key, whoever has a backup could forge a link that resets a password."""


def targets_of(loader: MigrationLoader, migrations: Collection[Migration]) -> list[Migration]:
    """The last of `migrations` in each app, and the newest of the apps that are left out."""
    nodes = loader.graph.node_map
    last = [
        key
        for key in migrations
        if not any(child.key[0] == key[0] and child.key in migrations for child in nodes[key].children)
    ]
    return [*last, *(key for key in loader.graph.leaf_nodes() if key[0] in LEFT_OUT)]


def models_at(loader: MigrationLoader, migrations: Collection[Migration]) -> dict[str, type[Model]]:
    models = loader.project_state(targets_of(loader, migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models if _is_backed_up(model)}


def _is_backed_up(model: type[Model]) -> bool:
    linked = [field.related_model for field in model._meta.fields if field.related_model and model._meta.auto_created]
    is_wanted = not model._meta.proxy and model._meta.db_table != KEY_TABLE
    return is_wanted and all(each._meta.app_label not in LEFT_OUT for each in (model, *linked))


def last_id(model: type[Model]) -> int:
    key, table = model._meta.pk, model._meta.db_table
    if not isinstance(key, AutoFieldMixin):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, key.column])
        return int(cursor.fetchone()[0] or 0)


def continue_ids(model: type[Model], last: int) -> None:
    key, table = model._meta.pk, model._meta.db_table
    if not isinstance(key, AutoFieldMixin):
        return
    last = max(last, model._base_manager.order_by("-pk").values_list("pk", flat=True).first() or 0)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        elif last:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, key.column, last])
