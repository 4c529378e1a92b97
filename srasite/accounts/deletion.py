"""Deleting an account without taking anything from anyone else.

One transaction takes the user from each table and closes the account. The rows are cleared after it.
"""

from dataclasses import dataclass

from axes.utils import reset
from django.db import transaction

from campaigns.long_writes.clearing import clear_leftovers
from campaigns.operations import membership
from campaigns.operations.deletion import desert, discard_with_a_line
from characters.access import own_characters, shared_tables
from characters.models import Leftover, Membership, Table
from characters.operations.base import Actor, Operation, lock_tables
from srasite.accounts.models import User


@dataclass(frozen=True, slots=True)
class Departure:
    """What becomes of one campaign."""

    table: Table
    is_last: bool
    heir: Membership | None
    """The longest-standing member, if no other GM is left."""


def departures_of(user: User) -> list[Departure]:
    departures = []
    for table in shared_tables(user):
        others = list(table.members.exclude(user=user).select_related("user").order_by("pk"))
        needs_gm = others and not any(member.is_gm for member in others)
        departures.append(Departure(table, is_last=not others, heir=others[0] if needs_gm else None))
    return departures


def delete_account(user: User) -> None:
    close_account(user)
    clear_leftovers()


@transaction.atomic
def close_account(user: User) -> None:
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_active=True).first():
        return
    lock_tables(*user.memberships.values_list("table", flat=True))
    actor = Actor(user)
    for departure in departures_of(user):
        table = departure.table
        if departure.is_last:
            continue
        if runners := list(own_characters(user).filter(table=table)):
            discard_with_a_line(Operation(actor, table, is_gm=False), runners)
        if departure.heir:
            membership.set_role(actor, table.pk, departure.heir.user_id, gm=True)
        membership.leave(actor, table.pk)
    desert(list(user.memberships.values_list("table", flat=True)))
    reset(username=user.login_name)
    # Logs point at the row until it is cleared. Nobody can sign up under a name with spaces.
    closed = User(pk=user.pk, username=f"deleted account {user.pk}", is_active=False)
    closed.set_unusable_password()
    closed.save(force_update=True)
    Leftover.objects.create(user=closed)
