"""A roll's options, the roll itself, and pinning it."""

from secrets import SystemRandom

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from characters.access import Right, grant_for
from characters.operations import play, rolling
from characters.store import load_runner
from characters.throttle import refuse_if_rolling_too_fast
from characters.web import Typed, action, actor_of, fragment
from rules.core.fields import read_fields


@fragment
def options(request: HttpRequest, pk: int) -> HttpResponse:
    grant = grant_for(request.user, pk, Right.VIEW)
    runner = load_runner(grant.character)
    typed = Typed(request.GET)
    key = typed.key("test")
    fields = runner.system.roll_fields(runner.sheet, key)
    chosen = read_fields(fields, request.GET)
    context = {
        "character": runner.character,
        "can_act": grant.can_play and not runner.character.archived,
        "test": runner.system.prepare(runner.sheet, key, chosen),
        "fields": [(field, chosen[field.key]) for field in fields],
        "pin": typed.key("pin") if typed.key("pin") in runner.build.pins else "",
        "attribute": runner.sheet.attributes.get(key.removeprefix("attribute:")),
    }
    # Changing an option redraws only what it affects, so that the other fields keep their focus and text.
    part = "#preview" if "preview" in request.GET else ""
    return render(request, f"characters/rolls/options.html{part}", context)


@action
def roll(request: HttpRequest, pk: int) -> HttpResponse:
    if refusal := refuse_if_rolling_too_fast(request):
        return refusal
    event = rolling.roll_test(actor_of(request), pk, request.POST, SystemRandom())
    response = render(request, "characters/rolls/result.html", {"event": event})
    return trigger_client_event(response, "sheet-changed") if event.data else response


@action
def pin(request: HttpRequest, pk: int) -> None:
    play.pin_roll(actor_of(request), pk, Typed(request.POST).key("test"), request.POST)


@action
def unpin(request: HttpRequest, pk: int) -> None:
    play.unpin_roll(actor_of(request), pk, Typed(request.POST).key("pin"))
