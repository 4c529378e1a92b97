"""Splits the kinds of event that had several meanings: "share" and "npc".

It goes by the stored wording, since an event loses its links to others when their campaign is deleted.
"""

from typing import Any

from django.db import migrations

# The new kind, the old one, and the wordings that tell them apart. A runner's share of a payout stays "share".
SPLITS = (
    ("share_link", "share", ("Made a share link", "Revoked the share link")),
    ("campaign", "share", ("A journal entry is no longer shared",)),  # Not "journal", whose data an undo reads.
    ("refresh_share", "share", ("Points refreshed",)),
    ("undo_share", "share", ("Undid: %(what)s",)),
    (
        "host",
        "npc",
        ("The host is saved", "The GM makes the tally %(tally)s", "The run is over", "The GM ends the run"),
    ),
)


def split_kinds(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("characters", "Event").objects.using(schema_editor.connection.alias)
    for new, old, wordings in SPLITS:
        events.filter(kind=old, stored_summary__key__in=wordings).update(kind=new)


def join_kinds(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("characters", "Event").objects.using(schema_editor.connection.alias)
    for new, old, wordings in SPLITS:
        events.filter(kind=new, stored_summary__key__in=wordings).update(kind=old)


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_exact_cards")]

    operations = [migrations.RunPython(split_kinds, join_kinds)]
