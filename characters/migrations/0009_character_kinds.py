"""Gives each character its kind, in place of the state `virtual`, the choice `nature` and the lack of an owner."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q

BATCH = 500
VIRTUAL = {"host": "host", "guard": "ic"}
NATURES = {"grunt": "grunt", "spirit": "spirit", "machine": "drone"}
FORMER_KEYS = (["state", "virtual"], ["choices", "nature"])


def _borrows_its_metatype(character: Any) -> bool:
    """A spirit or a drone keeps one that may give it figures: any but the stock human."""
    changed = character.table.definitions.get("metatypes", ())
    return character.metatype != "human" or any(row["key"] == "human" for row in changed)


def _convert(character: Any) -> None:
    virtual, nature = character.state.pop("virtual", None), character.choices.pop("nature", None)
    if virtual is not None:
        character.kind, character.metatype = VIRTUAL.get(virtual, "host"), ""
    elif nature in NATURES:
        character.kind = NATURES[nature]
        if nature != "grunt" and not _borrows_its_metatype(character):
            character.metatype = ""


def _converted_changes(changes: list[list[Any]], character: Any) -> list[list[Any]]:
    """An undo compares them with the build, and a void plays them again."""
    kept = [change for change in changes if change[:2] not in FORMER_KEYS]
    if character.metatype:
        return kept
    return [
        [*change[:2], *("" if key == "human" else key for key in change[2:])]
        if change[:2] == ["profile", "metatype"]
        else change
        for change in kept
    ]


def fill_kinds(apps: Any, schema_editor: Any) -> None:
    using = schema_editor.connection.alias
    characters, events = (apps.get_model("characters", name).objects.using(using) for name in ("Character", "Event"))
    characters.filter(owner=None).update(kind="npc")
    marked = characters.filter(Q(state__has_key="virtual") | Q(choices__has_key="nature"))
    ids = list(marked.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        batch = characters.select_related("table").in_bulk(ids[start : start + BATCH])
        for character in batch.values():
            _convert(character)
        characters.bulk_update(batch.values(), ["kind", "metatype", "state", "choices"])
        rewritten = []
        for event in events.filter(character__in=list(batch), data__has_key="changes").only("character", "data"):
            changes = _converted_changes(event.data["changes"], batch[event.character_id])
            if changes != event.data["changes"]:
                event.data["changes"] = changes
                rewritten.append(event)
        events.bulk_update(rewritten, ["data"], batch_size=BATCH)


class Migration(migrations.Migration):
    dependencies = [("characters", "0008_event_kinds")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="kind",
            field=models.CharField(default="runner", max_length=20),
        ),
        migrations.RunPython(fill_kinds, migrations.RunPython.noop),
    ]
