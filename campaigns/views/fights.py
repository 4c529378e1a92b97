"""The Fight page, and the panel that a sheet shows during a fight."""

from secrets import SystemRandom
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import campaign_seat
from campaigns.models import Encounter
from campaigns.operations import fights
from campaigns.operations.deletion import removed_npcs
from campaigns.order import Order
from campaigns.views.table import campaign_page
from campaigns.views.team import ticked
from characters.access import Right, everyone_at, grant_for, viewer_at
from characters.card_view import prompts_for
from characters.fighters import Fighter
from characters.models import Approval, Reveal, Table
from characters.paging import page_of
from characters.store import Runner, load_runners
from characters.web import Typed, action, actor_of, fragment, page
from rules.core import turns
from rules.core.hosts import HOST, VIRTUAL


def _tracker(table: Table, order: Order, *, is_gm: bool) -> dict[str, Any]:
    """A player's page is handed nothing of those who are hidden."""

    def seen(fighters: list[Fighter]) -> list[Fighter]:
        return [fighter for fighter in fighters if is_gm or not fighter.is_hidden]

    due = seen(order.due)
    acting = order.acting if order.acting in due else None
    return {
        "encounter": Encounter.objects.filter(pk=table.pk).first(),
        "fighters": seen(order.fighters),
        "acting": acting,
        "following": next((fighter for fighter in due if fighter is not acting), None),
        "yet_to_roll": seen(order.yet_to_roll),
        "is_rolling": not order.due and bool(order.yet_to_roll),
    }


def _is_ready(runner: Runner) -> bool:
    """For a fight that the GM starts. A host's guards join by themselves, when they attack."""
    return not runner.sheet.condition and VIRTUAL not in runner.build.state


@page
def fight(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    table = seat.table
    everyone = load_runners(everyone_at(table).filter(approval=Approval.APPROVED))
    order = Order.of(everyone)
    everyone = [runner for runner in everyone if runner.build.state.get(VIRTUAL) != HOST]
    context = _tracker(table, order, is_gm=seat.is_gm)
    aside = [
        r for r in everyone if not turns.is_fighting(r.build) and (seat.is_gm or r.character.reveal != Reveal.HIDDEN)
    ]
    acting = context["acting"]
    if acting and seat.is_gm and acting.runner.character.is_npc:
        context["moves"] = [group for group in table.system.fighting.moves(acting.runner.sheet) if not group.folded]
    return campaign_page(
        request,
        seat,
        "fight",
        aside=aside,
        usual=[] if context["encounter"] else [r.character.pk for r in aside if _is_ready(r)],
        npcs=[runner for runner in aside if runner.character.is_npc],
        npcs_must_roll=any(fighter.runner.character.is_npc for fighter in order.yet_to_roll) and seat.is_gm,
        removed=page_of(request, removed_npcs(table), "removed") if seat.is_gm else None,
        prompts=prompts_for(viewer_at(seat)),
        **context,
    )


@fragment
def runner_fight(request: HttpRequest, pk: int) -> HttpResponse:
    grant = grant_for(request.user, pk, Right.VIEW)
    table = grant.character.table
    order = Order.at(table)
    own = next((fighter for fighter in order.fighters if fighter.id == pk), None)
    context = {"grant": grant, "table": table, "own": own, **_tracker(table, order, is_gm=grant.is_gm)}
    if own:
        sheet, system = own.runner.sheet, table.system
        context["modes"] = system.fighting.modes(sheet)
        done = {"seize": turns.SEIZED, "blitz": turns.BLITZED}
        spends = (declaration.spend for declaration in system.declarations(sheet))
        context["spends"] = [
            s for s in spends if s.key in done and done[s.key] not in sheet.build.state and sheet.can_pay(s)
        ]
    return render(request, "campaigns/fight_panel.html", context)


@fragment
def score(request: HttpRequest, pk: int) -> HttpResponse:
    grant = grant_for(request.user, pk, Right.VIEW)
    fighter = Fighter.of(load_runners([grant.character])[0])
    return render(request, "campaigns/score.html", {"grant": grant, "fighter": fighter, "character": grant.character})


@action
def bring_in(request: HttpRequest, pk: int) -> None:
    campaign_seat(request.user, pk, gm=True)
    fights.bring_in(actor_of(request), pk, ticked(request), SystemRandom())


@action
def advance(request: HttpRequest, pk: int) -> None:
    typed = Typed(request.POST)
    turn, passes = typed.id("turn", default=0), typed.id("passes", default=0)
    fights.advance(actor_of(request), pk, typed.id("acting", default=0), (turn, passes) if turn else None)


@action
def roll_for_npcs(request: HttpRequest, pk: int) -> None:
    fights.roll_for_npcs(actor_of(request), pk, SystemRandom())


@action
def end(request: HttpRequest, pk: int) -> None:
    fights.end(actor_of(request), pk)


@action
def roll_initiative(request: HttpRequest, pk: int) -> None:
    fights.roll_initiative(actor_of(request), pk, request.POST.dict(), SystemRandom())


@action
def set_score(request: HttpRequest, pk: int) -> None:
    fights.set_score(actor_of(request), pk, Typed(request.POST).integer("value", -100, 100))


@action
def leave(request: HttpRequest, pk: int) -> None:
    fights.leave(actor_of(request), pk)
