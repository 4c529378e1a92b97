"""Takes from the players the lines of the log that name a GM's journal entry."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def withdraw_lines(apps: Any, schema_editor: Any) -> None:
    Event = apps.get_model("characters", "Event")
    JournalEntry = apps.get_model("campaigns", "JournalEntry")
    for table in JournalEntry.objects.values_list("campaign", flat=True).distinct():
        secret = dict(JournalEntry.objects.filter(campaign=table, gm_only=True).values_list("pk", "title"))
        shown = Event.objects.filter(table=table, audience="table")
        named = [
            pk
            for pk, data in shown.filter(kind="journal").values_list("pk", "data")
            if data["id"] in secret or (data["before"]["gm_only"] and data["after"]["removed"])
        ]
        quoted = [form % title for title in secret.values() for form in ("“%s”", "«\u00a0%s\u00a0»")]
        imported = shown.filter(kind="imported", character=None, stored_summary__icontains="Journal")
        named += [pk for pk, text in imported.values_list("pk", "stored_summary") if any(q in text for q in quoted)]
        for start in range(0, len(named), 400):
            some = named[start : start + 400]
            shown.filter(Q(pk__in=some) | Q(undoes__in=some)).update(audience="gm")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_imported_entries"), ("characters", "0006_leftovers")]

    operations = [migrations.RunPython(withdraw_lines, migrations.RunPython.noop)]
