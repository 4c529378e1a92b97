"""The campaign's journal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import campaign_seat, journal_entry, journal_of
from campaigns.operations import journal
from campaigns.views.table import campaign_page
from characters.http.paging import position_in
from characters.http.responses import Parameters, action, actor_of, fragment, page
from rules.engine.base import limits

_PAGE_SIZE = 10


@page
def entries(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    visible = journal_of(seat.table, is_gm=seat.is_gm).select_related("author").order_by("-pk")
    before = position_in(request)
    found = list((visible.filter(pk__lt=before) if before else visible)[: _PAGE_SIZE + 1])
    older = found[_PAGE_SIZE - 1].pk if len(found) > _PAGE_SIZE else None
    return campaign_page(
        request, seat, "journal", entries=found[:_PAGE_SIZE], log={"older": older, "is_first": not before}
    )


@fragment
def entry_form(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    entry_id = Parameters(request.GET).id("entry", default=0)
    entry = journal_entry(seat.table, entry_id, is_gm=seat.is_gm) if entry_id else None
    return render(request, "campaigns/journal/entry_form.html", {"seat": seat, "table": seat.table, "entry": entry})


@action
def save_entry(request: HttpRequest, pk: int) -> None:
    campaign_seat(request.user, pk)
    typed = Parameters(request.POST)
    changes = journal.EntryChanges(
        title=typed.text("title"),
        body=typed.text("body", limits.NOTE, lines=True),
        gm_only=typed.switch("gm_only"),
        removed=typed.switch("removed"),
    )
    journal.save_entry(actor_of(request), pk, typed.id("entry", default=0), changes, request.POST.get("version", ""))
