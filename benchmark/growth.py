"""Fills the database as years of use would. It copies rows in SQL, since playing them out would take hours."""

from django.db import connection, transaction
from django.db.models import F, Max, Model

from benchmark.scene import Scene
from characters.models import AttributeRow, Character, Event, EventKind, PossessionRow, SkillRow, Table

_TEAM = 5


def _copy(model: type[Model], original: int, count: int, **changed: str) -> None:
    """`changed` holds SQL, in which `n` counts the copies from 0."""
    name, columns = model._meta.db_table, [str(f.column) for f in model._meta.concrete_fields if not f.primary_key]
    values = ", ".join(changed.get(column, f'o."{column}"') for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"""INSERT INTO {name} ({", ".join(f'"{column}"' for column in columns)})
            WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {count})
            SELECT {values} FROM copies, {name} o WHERE o.id = {original}"""
        )


def _first_copy(model: type[Model], count: int) -> int:
    return int(model._default_manager.aggregate(last=Max("pk"))["last"]) - count + 1


@transaction.atomic
def grow(scene: Scene, runners: int, events: int) -> None:
    """A tenth of the events are rolls in the measured campaign, and the rest are spread over new tables."""
    model = Character.objects.filter(table=scene.table).exclude(pk__in=[scene.runner, scene.draft]).earliest("pk")
    tables, own = runners // _TEAM, events // 10
    _copy(Table, scene.table, tables, last_event=str(events))
    table = f"{_first_copy(Table, tables)} + n - n / {tables} * {tables}"
    _copy(Character, model.pk, runners, table_id=table)
    first = _first_copy(Character, runners)
    with connection.cursor() as cursor:
        for rows in (row._meta.db_table for row in (AttributeRow, SkillRow, PossessionRow)):
            cursor.execute(
                f"""INSERT INTO {rows} (character_id, key, value) SELECT c.id, r.key, r.value
                FROM {Character._meta.db_table} c, {rows} r WHERE c.id >= {first} AND r.character_id = {model.pk}"""
            )
    roll = Event.objects.filter(table=scene.table, kind=EventKind.ROLL, character=scene.runner).latest("pk")
    runner = f"{first} + n - n / {runners} * {runners}"
    _copy(
        Event, roll.pk, events - own, table_id=table, number=f"1 + n / {tables}", character_id=runner, action_key="NULL"
    )
    last = Table.objects.get(pk=scene.table).last_event
    _copy(Event, roll.pk, own, number=f"{last} + 1 + n", action_key="NULL")
    Table.objects.filter(pk=scene.table).update(last_event=F("last_event") + own)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # Its autovacuum would have, over the years.
