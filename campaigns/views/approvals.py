from django.http import HttpRequest, HttpResponse

from campaigns.access import campaign_seat
from campaigns.operations import approvals
from campaigns.views.table import campaign_page
from characters.access import characters_at
from characters.building.bill_preview import bill_context
from characters.building.purchases import Purchase
from characters.building.review import reviews_of
from characters.building.update_preview import preview_of
from characters.building.updates import Update
from characters.http.responses import Parameters, action, actor_of, page
from characters.models import Approval, Proposal
from characters.storage.store import load_runners

_LONGEST_COMMENT = 5_000


@page
def queue(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk, gm=True)
    runners = load_runners(characters_at(seat.table).filter(approval=Approval.SUBMITTED))
    proposals = Proposal.objects.filter(character__in=characters_at(seat.table)).order_by("pk")
    asking = {
        r.character.pk: r for r in load_runners(characters_at(seat.table).filter(pk__in=proposals.values("character")))
    }
    purchases = [
        {"proposal": proposal, "runner": runner, **bill_context(runner, Purchase.model_validate(proposal.purchase))}
        for proposal in proposals.purchases()
        if (runner := asking.get(proposal.character_id))
    ]
    updates = [
        (proposal, runner.character, preview_of(runner, update) if update.is_for(runner) else None)
        for proposal in proposals.updates()
        if (runner := asking.get(proposal.character_id)) and (update := Update.model_validate(proposal.purchase))
    ]
    waiting = list(zip(runners, reviews_of(runners), strict=True))
    return campaign_page(request, seat, "approvals", waiting=waiting, purchases=purchases, updates=updates)


@action
def submit(request: HttpRequest, pk: int) -> None:
    approvals.submit(actor_of(request), pk)


@action
def approve(request: HttpRequest, pk: int) -> None:
    approvals.approve(actor_of(request), pk, Parameters(request.POST).id("revision"))


@action
def send_back(request: HttpRequest, pk: int) -> None:
    approvals.send_back(actor_of(request), pk, Parameters(request.POST).text("comment", _LONGEST_COMMENT, lines=True))
