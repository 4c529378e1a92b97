"""Who plays a character. Its controller always has a seat at its table, and is its owner unless it has been lent."""

from django.db.models import Q
from django.utils import timezone

from characters.models import Character, EventKind, Roll
from characters.models.roll import TIME_TO_FOLLOW_UP
from characters.operations.base import Operation


def give_control(operation: Operation, character: Character, user_id: int | None) -> None:
    """To a member of its table, or with None to the GMs alone. The caller checks the right, and logs why."""
    if character.controller_id == user_id:
        return
    character.controller_id = user_id
    character.save(update_fields=["controller"])
    _recast(operation, character)


def return_to_owner(operation: Operation, character: Character) -> None:
    give_control(operation, character, character.owner_id)


def _recast(operation: Operation, character: Character) -> None:
    """A card stores who answers for each party, so those that can still be answered or spent on must be told."""
    recent = Roll.objects.filter(character=character, created__gt=timezone.now() - TIME_TO_FOLLOW_UP)
    for card in operation.table.cards.filter(Q(is_waiting=True) | Q(pk__in=recent.values("card"))).order_by("pk"):
        if party := card.cast.get(str(character.pk)):
            name, _, reveal = party
            card.cast[str(character.pk)] = [name, character.controller_id, reveal]
            card.save(update_fields=["cast"])
            operation.record(EventKind.SYNC, "", card=card)
