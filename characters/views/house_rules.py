"""The house-rules page of a table, solo or shared."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.access import seat_at
from characters.operations import house_rules as plans
from characters.operations.rule_changes import Plan
from characters.views.previews import previewed, save_form
from characters.web import action, page


@page
def house_rules(request: HttpRequest, pk: int) -> HttpResponse:
    seat = seat_at(request.user, pk)
    table = seat.table
    rules = table.rules
    groups = [
        (group, [(setting, rules[setting.key], setting.key in rules.changes) for setting in settings])
        for group, settings in groupby(rules.settings.values(), key=lambda setting: setting.group)
    ]
    context = {
        "seat": seat,
        "table": table,
        "groups": groups,
        "character": table.characters.first() if table.is_solo else None,
        "tab": "house_rules",
    }
    return render(request, "characters/house_rules.html", context)


def _plan(request: HttpRequest, read_at: str | None) -> Plan:
    return lambda table: plans.setting(
        table, {k: request.POST[k] for k in table.rules.settings if k in request.POST}, read_at
    )


@action
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    table = seat_at(request.user, pk, gm=True).table
    context = {"table": table, "preview": previewed(table, _plan(request, None))}
    return render(request, "characters/house_rules.html#preview", context)


@action
def save(request: HttpRequest, pk: int) -> HttpResponse | None:
    return save_form(request, pk, _plan(request, request.POST.get("version", "")))
