"""How a change of rules is shown before it is saved. A save carries `seen`, the digest of the preview on the screen."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import reswap, retarget, trigger_client_event

from characters.access import seat_at
from characters.building.rule_preview import Preview, UnseenError
from characters.http.responses import actor_of, problem
from characters.models import Table
from characters.operations.base import already_done
from characters.operations.table.rule_changes import Plan, change_rules, preview_of
from rules.engine.base.text import Label

SEEN = "seen"


def previewed(table: Table, plan: Plan) -> Preview:
    return preview_of(table, plan(table))


def _prepared(request: HttpRequest, pk: int, plan: Plan) -> tuple[Preview, Callable[[str | None], object]]:
    """The sheets are worked out before the table is locked, since a large table's take a while."""
    table, actor = seat_at(request.user, pk, gm=True).table, actor_of(request)
    preview = Preview((), ()) if already_done(actor) else previewed(table, plan)
    return preview, partial(change_rules, actor, pk, plan)


def save_form(request: HttpRequest, pk: int, plan: Plan) -> HttpResponse | None:
    """For a form that holds its preview. None once it is saved."""
    _, save = _prepared(request, pk, plan)
    try:
        save(request.POST.get(SEEN))
    except UnseenError as error:
        return trigger_client_event(problem(request, 409, str(error)), "preview-outdated")
    return None


def ask_first(request: HttpRequest, pk: int, plan: Plan, heading: Label) -> HttpResponse | None:
    """For a lone button. None once it is done."""
    return once_agreed(request, *_prepared(request, pk, plan), heading)


def once_agreed(
    request: HttpRequest, preview: Preview, act: Callable[[str], object], heading: Label
) -> HttpResponse | None:
    """If a sheet would change, answers with a dialog that posts the same again."""
    if already_done(actor_of(request)):
        return None
    seen = request.POST.get(SEEN, "")
    if seen == preview.digest or not (seen or preview.groups):
        try:
            act(preview.digest)
        except UnseenError as error:
            preview = error.preview
        else:
            return None
    posted = [(name, value) for name, value in request.POST.items() if name != SEEN]
    context = {"preview": preview, "heading": heading, "posted": posted, "is_outdated": bool(seen)}
    return reswap(
        retarget(render(request, "characters/table/rule_preview.html#dialog", context), "#dialog-body"), "innerHTML"
    )
