"""The campaign list, a campaign's table page, and its log."""

from typing import Any

from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.access import campaign_seat
from campaigns.operations import membership
from characters.access import characters_at, own_characters, shared_tables
from characters.log import log_page
from characters.models import Approval, Event, Membership
from characters.operations import rolling
from characters.store import load_runners
from characters.web import Typed, action, actor_of, go_to, page
from rules.systems import DEFAULT_SYSTEM, SYSTEMS, find_system

_RECENT_EVENTS = 8


def campaign_page(request: HttpRequest, seat: Membership, tab: str, **context: Any) -> HttpResponse:
    return render(request, f"campaigns/{tab}.html", {"seat": seat, "table": seat.table, "tab": tab, **context})


@page
def campaign_list(request: HttpRequest) -> HttpResponse:
    runners = Count("characters", filter=Q(characters__archived=False))
    tables = shared_tables(request.user).annotate(role=F("members__role"), runners=runners)
    return render(request, "campaigns/list.html", {"tables": tables, "systems": SYSTEMS.values()})


@action
def create(request: HttpRequest) -> HttpResponse:
    typed = Typed(request.POST)
    system = find_system(typed.text("system") or DEFAULT_SYSTEM.key)
    event = membership.create_campaign(actor_of(request), typed.text("name"), system)
    return go_to(request, reverse("campaigns:table", args=[event.table_id]))


@page
def table(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    characters = list(characters_at(seat.table))
    has_runner = any(character.owner_id == request.user.pk for character in characters)
    return campaign_page(
        request,
        seat,
        "table",
        roster=load_runners(c for c in characters if c.approval == Approval.APPROVED),
        arriving=[c for c in characters if c.approval != Approval.APPROVED],
        needs_runner=not has_runner and not seat.is_gm,
        bringable=own_characters(request.user).filter(
            archived=False, table__is_solo=True, table__system_key=seat.table.system_key
        ),
        log=log_page(request, Event.objects.filter(table=pk, kind=rolling.KIND), "number", _RECENT_EVENTS),
    )


@page
def log(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    events = Event.objects.filter(table=pk)
    everything = Typed(request.GET).switch("everything")
    if not everything:
        events = events.filter(kind=rolling.KIND)
    return campaign_page(request, seat, "log", log=log_page(request, events, "number"), everything=everything)
