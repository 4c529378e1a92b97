"""The contacts that several runners share."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import campaign_seat, contacts_of, shared_contact, team_of
from campaigns.models import SharedContact
from campaigns.operations import journal
from campaigns.views.table import campaign_page
from characters.access import Right, grant_for
from characters.http.paging import PAGE_SIZE, page_of
from characters.http.responses import Parameters, action, actor_of, fragment, page
from characters.models import Character
from rules.engine.base import limits

_TOP_CONNECTION = 12
_TOP_LOYALTY = 6


def _shown(contact: SharedContact, team: list[Character], *, is_gm: bool) -> dict[str, Any]:
    """A player's page is never handed the GM's notes."""
    return contact.content | {
        "pk": contact.pk,
        "gm_notes": contact.gm_notes if is_gm else "",
        "known_by": [
            (runner, contact.loyalties[str(runner.pk)]) for runner in team if contact.loyalties.get(str(runner.pk))
        ],
    }


@page
def contacts(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    team = list(team_of(seat.table))
    listed = page_of(request, contacts_of(seat.table), "contacts")
    shown = [_shown(contact, team, is_gm=seat.is_gm) for contact in listed.rows]
    return campaign_page(request, seat, "contacts", contacts=shown, page=listed)


@fragment
def runner_contacts(request: HttpRequest, pk: int) -> HttpResponse:
    """The panel that a sheet's Contacts tab loads."""
    grant = grant_for(request.user, pk, Right.VIEW)
    table = grant.character.table
    if table.is_solo:
        raise Http404
    known = [key for key, loyalties in contacts_of(table).values_list("pk", "loyalties") if loyalties.get(str(pk))]
    first = contacts_of(table).filter(pk__in=known[:PAGE_SIZE])
    shown = [_shown(contact, [grant.character], is_gm=grant.is_gm) for contact in first]
    context = {"table": table, "contacts": shown, "has_more": len(known) > PAGE_SIZE}
    return render(request, "campaigns/contacts/page.html#of_runner", context)


@fragment
def contact_form(request: HttpRequest, pk: int) -> HttpResponse:
    table = campaign_seat(request.user, pk, gm=True).table
    contact_id = Parameters(request.GET).id("contact", default=0)
    contact = shared_contact(table, contact_id) if contact_id else None
    team = [(runner, contact and contact.loyalties.get(str(runner.pk))) for runner in team_of(table)]
    return render(request, "campaigns/contacts/form.html", {"table": table, "contact": contact, "team": team})


@action
def save_contact(request: HttpRequest, pk: int) -> None:
    table = campaign_seat(request.user, pk, gm=True).table
    typed = Parameters(request.POST)
    loyalties = {r.pk: typed.integer(f"loyalty-{r.pk}", 0, _TOP_LOYALTY, default=0) for r in team_of(table)}
    changes = journal.ContactChanges(
        name=typed.text("name"),
        connection=typed.integer("connection", 1, _TOP_CONNECTION, default=1),
        notes=typed.text("notes", limits.NOTE, lines=True),
        gm_notes=typed.text("gm_notes", limits.NOTE, lines=True),
        loyalties=loyalties,
        removed=typed.switch("removed"),
    )
    journal.save_contact(
        actor_of(request), pk, typed.id("contact", default=0), changes, request.POST.get("version", "")
    )
