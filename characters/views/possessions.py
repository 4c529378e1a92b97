"""The dialog that adds or changes a possession."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.access import Right, grant_for
from characters.forms import PossessionForm
from characters.operations import possessions
from characters.presenters import facts_of
from characters.store import Runner, load_runner
from characters.web import Typed, action, actor_of, fragment, valid
from rules.core.catalogue import target_names
from rules.core.entries import Entry, Kind, Possession
from rules.core.text import msg
from rules.core.typed import read_name


def starting_point(runner: Runner, parameters: Mapping[str, Any]) -> tuple[Kind, Possession]:
    """What the form starts from: an owned thing (`key`), a stock entry (`entry`), or a blank of some `kind`."""
    typed, content = Typed(parameters), runner.system.content
    if key := typed.key():
        item = possessions.owned(runner, key)
    elif entry_id := typed.key("entry"):
        entry = read_name(entry_id, content.catalogue, msg("entry"))
        item = Possession(entry=entry, rating=min(entry.max_rating, 1))
    else:
        kind = read_name(typed.key("kind"), content.kinds, msg("kind"))
        item = Possession(
            entry=Entry(kind=kind.key, name="", effects=(kind.usual_effect,) if kind.usual_effect else ())
        )
    return content.kinds[item.entry.kind], item


@fragment
def form(request: HttpRequest, pk: int) -> HttpResponse:
    runner = load_runner(grant_for(request.user, pk, Right.BUILD).character)
    kind, item = starting_point(runner, request.GET)
    targets = runner.system.effect_targets(runner.sheet)
    names = target_names(runner.system, runner.sheet)
    context = {
        "character": runner.character,
        "kind": kind,
        "item": item,
        "key": request.GET.get("key", ""),
        "form": PossessionForm(runner, kind, item),
        "facts": facts_of(item, names) if not item.entry.subject or item.subject else [],
        "price": runner.system.price_of(item, runner.sheet.rules),
        "targets": targets,
        "effects": [(effect, effect.target in names) for effect in item.entry.effects],
        "stock": [
            (entry, runner.system.price_of(Possession(entry=entry), runner.sheet.rules))
            for entry in runner.system.content.catalogue.values()
            if entry.kind == kind.key
        ],
        "specializations": [name for skill in runner.build.skills.values() for name in skill.specializations],
    }
    return render(request, "characters/possession_form.html", context)


@action
def save(request: HttpRequest, pk: int) -> None:
    runner = load_runner(grant_for(request.user, pk, Right.BUILD).character)
    filled = PossessionForm(runner, *starting_point(runner, request.POST), request.POST)
    valid(filled)
    if key := Typed(request.POST).key():
        possessions.replace_possession(actor_of(request), pk, key, filled.possession(), request.POST.get("version", ""))
    else:
        possessions.add_possession(actor_of(request), pk, filled.possession())


@action
def remove(request: HttpRequest, pk: int) -> None:
    possessions.remove_possession(actor_of(request), pk, Typed(request.POST).key())


@action
def switch(request: HttpRequest, pk: int) -> None:
    typed = Typed(request.POST)
    possessions.switch_possession(actor_of(request), pk, typed.key(), active=typed.switch("active"))
