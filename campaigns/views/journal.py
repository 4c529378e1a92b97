"""The campaign's journal."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access import campaign_seat, journal_of
from campaigns.operations import journal
from campaigns.views.table import campaign_page
from characters.web import Typed, action, actor_of, fragment, page
from rules.core import limits

_PAGE_SIZE = 10


@page
def entries(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    visible = journal_of(seat.table, is_gm=seat.is_gm).select_related("author").order_by("-pk")
    before = Typed(request.GET).id("before", default=0)
    found = list((visible.filter(pk__lt=before) if before else visible)[: _PAGE_SIZE + 1])
    older = found[_PAGE_SIZE - 1].pk if len(found) > _PAGE_SIZE else None
    return campaign_page(
        request, seat, "journal", entries=found[:_PAGE_SIZE], log={"older": older, "is_first": not before}
    )


@fragment
def entry_form(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    entry_id = Typed(request.GET).id("entry", default=0)
    entry = get_object_or_404(journal_of(seat.table, is_gm=seat.is_gm), pk=entry_id) if entry_id else None
    return render(request, "campaigns/entry_form.html", {"seat": seat, "table": seat.table, "entry": entry})


@action
def save_entry(request: HttpRequest, pk: int) -> None:
    campaign_seat(request.user, pk)
    typed = Typed(request.POST)
    changes: dict[str, Any] = {
        "title": typed.text("title"),
        "body": typed.text("body", limits.NOTE, lines=True),
        "gm_only": typed.switch("gm_only"),
        "removed": typed.switch("removed"),
    }
    journal.save_entry(actor_of(request), pk, typed.id("entry", default=0), changes, request.POST.get("version", ""))
