"""Undoing a change from the history or the log."""

from django.http import HttpRequest

from characters.operations import undo as operations
from characters.web import Typed, action, actor_of


@action
def undo(request: HttpRequest, pk: int) -> None:
    operations.undo(actor_of(request), pk, Typed(request.POST).id("event"))


@action
def undo_last_edit(request: HttpRequest, pk: int) -> None:
    operations.undo_last_edit(actor_of(request), pk)
