"""Deleting for good. One transaction makes a thing vanish, and `clear_leftovers` then removes its rows.

A table vanishes when it loses its members. A character vanishes when it moves to a table that has none, so whatever still
names it treats it like a runner that has left.
"""

from collections.abc import Sequence

from campaigns.models import Invitation
from characters.models import Character, Leftover, Membership, OpenTest, ShareLink, Table, TestState
from characters.operations.base import Operation


def desert(table_ids: Sequence[int]) -> None:
    """The tables must be locked. Every character that is still at one goes with it."""
    Membership.objects.filter(table__in=table_ids).delete()
    Invitation.objects.filter(campaign__in=table_ids).delete()
    ShareLink.objects.filter(character__table__in=table_ids).delete()
    Character.objects.filter(table__in=table_ids, owner__isnull=False).update(owner=None)
    Leftover.objects.bulk_create(Leftover(table_id=pk) for pk in table_ids)


def discard(operation: Operation, character_ids: Sequence[int]) -> None:
    """Takes characters from a table that goes on."""
    OpenTest.objects.filter(table=operation.table, leader__in=character_ids).update(state=TestState.ENDED)
    nowhere = Table.objects.create(system_key=operation.table.system_key, is_solo=True)
    Character.objects.filter(pk__in=character_ids).update(table=nowhere, archived=True)
    desert([nowhere.pk])
