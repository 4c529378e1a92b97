"""Gives each character a controller, who is at first its owner."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def fill_controllers(apps: Any, schema_editor: Any) -> None:
    characters = apps.get_model("characters", "Character").objects.using(schema_editor.connection.alias)
    characters.exclude(owner=None).update(controller=models.F("owner"))


class Migration(migrations.Migration):
    dependencies = [("characters", "0010_entries_version"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.AddField(
            model_name="character",
            name="controller",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(fill_controllers, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("owner", None), ("controller__isnull", False), _connector="OR"),
                name="owned_has_controller",
            ),
        ),
        migrations.AlterField(
            model_name="card",
            name="cast",
            field=models.JSONField(
                default=dict, help_text="By character id: its name, its controller's id, and its `reveal`."
            ),
        ),
    ]
