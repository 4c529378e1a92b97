from typing import Any

import django.utils.timezone
from django.db import migrations, models


def mark_imported(apps: Any, schema_editor: object) -> None:
    """An entry that was written here has an event that added it, even if its author's account is gone."""
    entries = apps.get_model("campaigns", "JournalEntry").objects.filter(author=None)
    events = apps.get_model("characters", "Event").objects.filter(kind="journal", data__before__removed=True)
    for campaign in set(entries.values_list("campaign", flat=True)):
        written_here = set(events.filter(table=campaign).values_list("data__id", flat=True))
        for pk in set(entries.filter(campaign=campaign).values_list("pk", flat=True)) - written_here:
            entries.filter(pk=pk).update(imported=True)


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0002_fights'),
        ('characters', '0005_event_dates'),
    ]

    operations = [
        migrations.AddField(
            model_name='journalentry',
            name='imported',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='journalentry',
            name='author_name',
            field=models.TextField(blank=True, default='', help_text='Of an imported entry. It names no account here.'),
        ),
        migrations.AlterField(
            model_name='journalentry',
            name='created',
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.RunPython(mark_imported, migrations.RunPython.noop),
    ]
