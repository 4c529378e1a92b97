"""Deleting an account without taking anything from anyone else.

The user leaves each table. Then the tables with no member are cleared, but for what others still need: the history of a
runner that lives on, and a blank row for a character that a remaining log points at. No one can open either.
"""

from dataclasses import dataclass

from axes.utils import reset
from django.db import models, transaction
from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from campaigns.operations import membership
from characters.access import shared_tables
from characters.models import Card, Character, Event, LedgerLine, Membership, OpenTest, Roll, Table
from characters.operations.base import Actor, lock_tables
from srasite.accounts.models import User

_COPIES_OF_THE_SHEET = ("created", "build", "profile", "story")
"""Kinds of event whose data repeats a runner's own text."""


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


@transaction.atomic
def delete_account(user: User) -> None:
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk).first():
        return
    lock_tables(*Table.objects.filter(Q(members__user=user) | Q(members=None)).values_list("pk", flat=True))
    actor = Actor(user)
    for departure in departures_of(user):
        if departure.heir:
            membership.set_role(actor, departure.table.pk, departure.heir.user_id, gm=True)
        if not departure.is_last:
            membership.leave(actor, departure.table.pk)
    user.memberships.all().delete()
    user.characters.update(owner=None)
    deserted = Table.objects.filter(members=None)
    _clear_logs(deserted)
    _clear_characters(deserted)
    _clear_tables(deserted)
    reset(username=user.login_name)
    user.delete()


def _clear_logs(deserted: QuerySet[Table]) -> None:
    events = Event.objects.filter(table__in=deserted)
    unwanted = events.filter(Q(character=None) | Q(character__table__in=deserted))
    LedgerLine.objects.filter(event__in=unwanted).delete()
    Event.objects.filter(undoes__in=unwanted).update(undoes=None)
    Event.objects.filter(part_of__in=unwanted).update(part_of=None)
    unwanted.only("pk").delete()
    Roll.objects.filter(table__in=deserted, events=None).only("pk").delete()
    Card.objects.filter(table__in=deserted, events=None, rolls=None).only("pk").delete()
    OpenTest.objects.filter(table__in=deserted, rolls=None).delete()


def _clear_characters(deserted: QuerySet[Table]) -> None:
    for character in Character.objects.filter(table__in=deserted, owner=None):
        if not _deleted(character):
            character.events.filter(kind__in=_COPIES_OF_THE_SHEET).update(data={})
            kept = {name: getattr(character, name) for name in ("pk", "table_id", "metatype", "reveal", "created")}
            _blank(Character(archived=True, **kept))


def _clear_tables(deserted: QuerySet[Table]) -> None:
    Campaign.objects.filter(table__in=deserted).delete()
    for table in deserted:
        if not _deleted(table):
            _blank(Table(pk=table.pk, system_key=table.system_key, is_solo=True, last_event=table.last_event))


def _deleted(row: models.Model) -> bool:
    try:
        row.delete()
    except models.ProtectedError:
        return False
    return True


def _blank(row: models.Model) -> None:
    """Saves `row` over the one with its id, and deletes what belonged to that. Ledger lines are part of a log."""
    row.save(force_update=True)
    for link in row._meta.get_fields(include_hidden=True):
        if isinstance(link, models.ForeignObjectRel) and link.on_delete is models.CASCADE:
            model = link.field.model
            if model is not LedgerLine:
                model._base_manager.filter(**{link.field.name: row}).delete()
