"""The house-rules page of a table, solo or shared."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.access import seat_at
from characters.house_rule_preview import describe_changes, impacts_of
from characters.models import Table
from characters.operations.house_rules import set_house_rules
from characters.web import action, actor_of, page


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


def _posted(request: HttpRequest, table: Table) -> dict[str, object]:
    return {key: request.POST[key] for key in table.rules.settings if key in request.POST}


@action
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    table = seat_at(request.user, pk, gm=True).table
    proposed = table.rules.updated(_posted(request, table))
    changes = describe_changes(table.rules, proposed)
    context = {"table": table, "changes": changes, "impacts": impacts_of(table, proposed) if changes else []}
    return render(request, "characters/house_rules.html#preview", context)


@action
def save(request: HttpRequest, pk: int) -> None:
    table = seat_at(request.user, pk, gm=True).table
    set_house_rules(actor_of(request), pk, _posted(request, table), request.POST.get("version", ""))
