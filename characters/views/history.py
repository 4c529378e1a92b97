"""Undoing a change from the history or the log."""

from django.http import HttpRequest, HttpResponse

from characters.access import seat_at, visible_event
from characters.http.responses import Parameters, action, actor_of
from characters.models.event_kinds import UndoMethod
from characters.operations.undo import dispatch, table_rules
from characters.views.previews import ask_first
from rules.engine.base.text import msg, titled


@action
def undo(request: HttpRequest, pk: int) -> HttpResponse | None:
    seat_at(request.user, pk)
    event = visible_event(request.user, Parameters(request.POST).id("event"))
    if event.traits.undo is UndoMethod.RULES and event.table_id == pk:
        return ask_first(
            request, pk, lambda table: table_rules.undoing(table, event), titled(msg("Undo"), event.summary)
        )
    dispatch.undo(actor_of(request), pk, event.pk)
    return None


@action
def undo_last_edit(request: HttpRequest, pk: int) -> None:
    dispatch.undo_last_edit(actor_of(request), pk)
