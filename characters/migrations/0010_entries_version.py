import secrets
from typing import Any

from django.db import migrations, models


def give_versions(apps: Any, _schema_editor: Any) -> None:
    tables = apps.get_model("characters", "Table").objects
    for pk in list(tables.filter(entries__isnull=False).distinct().values_list("pk", flat=True)):
        tables.filter(pk=pk).update(entries_version=secrets.token_hex(16))


class Migration(migrations.Migration):
    dependencies = [("characters", "0009_character_kinds")]

    operations = [
        migrations.AddField("table", "entries_version", models.CharField(blank=True, default="", max_length=32)),
        migrations.RunPython(give_versions, migrations.RunPython.noop),
    ]
