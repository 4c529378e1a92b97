"""Deleting a campaign, a runner or NPCs. Each starts with a dialog that says what goes and what stays."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.access import campaign_seat
from campaigns.long_writes.clearing import clear_leftovers
from campaigns.operations import deletion
from characters.access import Right, grant_for
from characters.web import Typed, action, actor_of, fragment, go_to
from rules.core import limits

_NAMES_SHOWN = 12
_LONGEST_ID = len(str(limits.ID))


@fragment
def campaign_form(request: HttpRequest, pk: int) -> HttpResponse:
    table = campaign_seat(request.user, pk, gm=True).table
    context = {
        "table": table,
        "others": table.members.count() - 1,
        "runners": table.characters.exclude(owner=None).count(),
    }
    return render(request, "campaigns/delete.html#campaign", context)


@action
def campaign(request: HttpRequest, pk: int) -> HttpResponse:
    deletion.delete_campaign(actor_of(request), pk)
    clear_leftovers()
    return go_to(request, reverse("campaigns:list"))


@fragment
def character_form(request: HttpRequest, pk: int) -> HttpResponse:
    grant = grant_for(request.user, pk, Right.VIEW)
    deletion.require_right_to_delete(grant)
    return render(request, "campaigns/delete.html#character", {"character": grant.character})


@action
def character(request: HttpRequest, pk: int) -> HttpResponse:
    """An NPC's form names its campaign, which a second tap could not learn from the NPC."""
    table_id = Typed(request.POST).id("table", default=0)
    deletion.delete_character(actor_of(request), pk)
    clear_leftovers()
    return go_to(request, reverse("campaigns:fight", args=[table_id]) if table_id else reverse("characters:list"))


@fragment
def removed_form(request: HttpRequest, pk: int) -> HttpResponse:
    """For the one that `npc` names, or else for all."""
    table = campaign_seat(request.user, pk, gm=True).table
    removed = deletion.removed_npcs(table)
    if only := Typed(request.GET).id("npc", default=0):
        removed = removed.filter(pk=only)
    found = list(removed.values_list("pk", "name")[: limits.KEPT_AT_A_TABLE])
    context = {
        "table": table,
        "count": len(found),
        "ids": " ".join(str(npc_id) for npc_id, _name in found),
        "names": [name for _id, name in found[:_NAMES_SHOWN]],
    }
    return render(request, "campaigns/delete.html#removed", context)


@action
def removed(request: HttpRequest, pk: int) -> None:
    campaign_seat(request.user, pk, gm=True)
    listed = Typed(request.POST).text("npcs", limits.KEPT_AT_A_TABLE * (_LONGEST_ID + 1)).split()
    deletion.delete_removed_npcs(actor_of(request), pk, [Typed({"npcs": each}).id("npcs") for each in listed])
    clear_leftovers()
