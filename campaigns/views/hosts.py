"""The Matrix page: the GM's hosts, and each run as a track."""

from collections.abc import Sequence
from dataclasses import dataclass
from secrets import SystemRandom

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import campaign_seat
from campaigns.models import Encounter
from campaigns.operations import hosts
from campaigns.views.table import campaign_page
from characters.access import Right, Viewer, everyone_at, grant_for, viewer_at
from characters.forms.answers import answers_in
from characters.http.responses import Parameters, action, actor_of, fragment, page
from characters.models import Table
from characters.presenters.log.card_view import prompts_for
from characters.presenters.sheet_view import CharacterView, SheetView, character_view, sheet_view
from characters.storage.store import Runner, load_runner, load_runners
from characters.views.builder import adjustment_from
from rules.engine.base.parsing import read_name
from rules.engine.base.text import Label, msg
from rules.engine.character.kinds import CharacterKind
from rules.engine.play.hosts import SERVES, HostView


@dataclass(frozen=True, slots=True)
class HostTrack:
    character: CharacterView
    standing: Label
    tally: int
    marks: list[tuple[int, bool]]
    """Each point of the tally, and whether it is a trigger step."""


@dataclass(frozen=True, slots=True)
class Shown:
    character: CharacterView
    view: HostView | None
    """None for a reader who may see only its name."""
    tracks: Sequence[HostTrack] = ()
    guards: Sequence[SheetView] = ()

    @property
    def highest(self) -> int:
        return max((track.tally for track in self.tracks), default=0)


def _shown(table: Table, host: Runner, everyone: dict[int, Runner], viewer: Viewer) -> Shown:
    pk, rules = host.character.pk, hosts.hosts_of(table)
    seen = {who: each for who, each in everyone.items() if viewer.knows_of(each.character)}
    guards = [sheet_view(each, viewer) for each in seen.values() if SERVES.of(each.build) == pk]
    shown = character_view(host.character, viewer)
    if not viewer.sees_sheet(host.character):
        return Shown(shown, None, guards=guards)
    view = rules.view(host.build, table.rules)
    inside = rules.intruders(pk, {who: each.build for who, each in seen.items()})
    triggers = {trigger for trigger, _ in view.steps}
    marks = [(point, point in triggers) for point in range(1, max(triggers, default=0) + 1)]
    tracks = [
        HostTrack(
            character_view(each.character, viewer), inside.get(who, msg("Has left")), view.tallies.get(who, 0), marks
        )
        for who, each in seen.items()
        if who in inside or who in view.tallies
    ]
    return Shown(shown, view, tracks, guards)


@page
def matrix(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    table, viewer = seat.table, viewer_at(seat)
    if not (rules := table.system.fighting.hosts):
        raise Http404
    everyone = {runner.character.pk: runner for runner in load_runners(everyone_at(table))}
    shown = [
        _shown(table, runner, everyone, viewer)
        for runner in everyone.values()
        if runner.build.kind is CharacterKind.HOST and viewer.knows_of(runner.character)
    ]
    return campaign_page(
        request,
        seat,
        "matrix",
        hosts=sorted(shown, key=lambda each: not each.tracks),
        encounter=Encounter.objects.filter(pk=table.pk).first(),
        reminders=rules.reminders(table.rules),
        prompts=prompts_for(viewer),
    )


@fragment
def form(request: HttpRequest, pk: int) -> HttpResponse:
    table, typed = campaign_seat(request.user, pk, gm=True).table, Parameters(request.GET)
    rules, values, character = hosts.hosts_of(table), {}, None
    if host_id := typed.id("host", default=0):
        runner = load_runner(grant_for(request.user, host_id, Right.RULE).character)
        character, values = runner.character, hosts.form_values(runner)
    elif difficulty := typed.key("generate") if "generate" in request.GET else "":
        known = read_name(difficulty, {key: key for key in rules.difficulties}, msg("choice"))
        picked = request.GET.dict()
        values = {**picked, **rules.generated(known, picked, table.rules, SystemRandom())}
    name, *own = hosts.own_fields(table)
    fields = [(field, values.get(field.key, field.default)) for field in (name, *rules.fields(table.rules), *own)]
    context = {"table": table, "host": character, "fields": fields, "difficulties": rules.difficulties}
    return render(request, "campaigns/matrix/host_form.html", context | {"read": values})


@action
def add(request: HttpRequest, pk: int) -> None:
    campaign_seat(request.user, pk, gm=True)
    hosts.add(actor_of(request), pk, answers_in(request.POST), SystemRandom())


@action
def edit(request: HttpRequest, pk: int) -> None:
    answers, read_at = answers_in(request.POST, "version"), request.POST.get("version")
    hosts.edit(actor_of(request), pk, answers, SystemRandom(), read_at)


@action
def set_tally(request: HttpRequest, pk: int) -> None:
    adjustment = adjustment_from(request, hosts.HIGHEST_TALLY)
    hosts.set_tally(actor_of(request), pk, Parameters(request.POST).id("runner"), adjustment, SystemRandom())


@action
def end_run(request: HttpRequest, pk: int) -> None:
    hosts.end_run(actor_of(request), pk, SystemRandom(), removes=Parameters(request.POST).switch("remove"))
