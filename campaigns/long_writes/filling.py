"""An import fills tables that have no members yet, and then makes them all visible in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any, Self

from django.db import DatabaseError
from django.utils import timezone

from campaigns.long_writes.clearing import clear_leftovers
from campaigns.long_writes.pacing import short_transaction
from campaigns.models import Invitation
from characters.models import Character, Event, Leftover, Membership, Role, Table
from characters.operations.base import Actor, Operation, already_done
from characters.storage.quotas import check_room, lock_account
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg

HOLD = timedelta(minutes=2)
"""An import that has made no step for this long counts as abandoned, and is cleared."""


class Filling:
    """An import in progress. Use it in a `with`, outside any transaction. If it does not finish, its tables go."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._tables: list[Table] = []
        self._runners: list[Character] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._tables:
            with suppress(DatabaseError):  # The hold then runs out by itself.
                Leftover.objects.filter(table__in=self._tables).update(held_until=None)
            clear_leftovers()

    @contextmanager
    def step(self) -> Iterator[None]:
        """One short transaction."""
        with short_transaction():
            held = Leftover.objects.filter(table__in=self._tables, held_until__isnull=False)
            if held.update(held_until=timezone.now() + HOLD) < len(self._tables):
                raise RuleError(msg("The import was held up for too long, and nothing was imported. Try again."))
            yield

    def new_table(self, **columns: Any) -> Operation:
        """Creates a hidden table, inside a step. The operation has no action key, and can be used in later steps."""
        table = Table.objects.create(**columns)
        Leftover.objects.create(table=table, held_until=timezone.now() + HOLD)
        self._tables.append(table)
        return Operation(Actor(self._actor.user), table, is_gm=True)

    def give(self, character: Character) -> None:
        """Makes the actor its owner when the import finishes. Any earlier, it would show in their list of runners."""
        self._runners.append(character)

    def finish(self, last: Callable[[], Event]) -> Event:
        """Seats the actor as GM. `last` records the event with the action key, in the same transaction."""
        user, campaigns = self._actor.user, [table for table in self._tables if not table.is_solo]
        with self.step():
            lock_account(user)
            if earlier := already_done(self._actor):
                return earlier
            check_room(user, runners=len(self._runners), campaigns=len(campaigns))
            Membership.objects.bulk_create(Membership(table=table, user=user, role=Role.GM) for table in self._tables)
            Invitation.objects.bulk_create(Invitation(campaign_id=table.pk) for table in campaigns)
            Character.objects.filter(pk__in=[runner.pk for runner in self._runners]).update(owner=user, controller=user)
            for runner in self._runners:
                runner.owner = runner.controller = user
            Leftover.objects.filter(table__in=self._tables).delete()
            event = last()
        self._tables = []
        return event
