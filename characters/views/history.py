"""Undoing a change from the history or the log."""

from django.http import HttpRequest, HttpResponse

from characters.access import seat_at, visible_event
from characters.operations import house_rules
from characters.operations import undo as operations
from characters.views.previews import ask_first
from characters.web import Typed, action, actor_of
from rules.core.text import msg, titled


@action
def undo(request: HttpRequest, pk: int) -> HttpResponse | None:
    seat_at(request.user, pk)
    event = visible_event(request.user, Typed(request.POST).id("event"))
    if event.kind in house_rules.KINDS and event.table_id == pk:
        return ask_first(
            request, pk, lambda table: house_rules.undoing(table, event), titled(msg("Undo"), event.summary)
        )
    operations.undo(actor_of(request), pk, event.pk)
    return None


@action
def undo_last_edit(request: HttpRequest, pk: int) -> None:
    operations.undo_last_edit(actor_of(request), pk)
