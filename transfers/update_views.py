"""The pages that bring a runner up to a newer save, or to its table's books."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from characters.access import Grant, Right, grant_for
from characters.building.update_preview import preview_of
from characters.building.updates import Comparison, check_takes_saves, rematch_of
from characters.http.responses import action, actor_of, go_to, page, uploaded
from characters.models import Event, EventKind
from characters.operations.runners import updates
from characters.storage.portraits import kept_portrait
from characters.storage.store import load_runner
from characters.storage.versions import OutdatedError
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import quoted
from rules.engine.base.text import msg
from rules.files.character.loaded import LoadedCharacter
from rules.files.chummer import is_chummer, read_chummer
from transfers.views import FILE


def _grant(request: HttpRequest, pk: int) -> Grant:
    grant = grant_for(request.user, pk, Right.PLAY)
    check_takes_saves(grant.character)
    return grant


def _save_for(request: HttpRequest, grant: Grant) -> LoadedCharacter:
    content, library = uploaded(request, FILE, msg("Choose a file.")), grant.character.table.library.all_ticked
    try:
        if not is_chummer(content):
            raise RuleError(msg("This is not a Chummer save."))
        loaded = read_chummer(content, lambda _: library, as_draft=grant.character.is_draft)
        return replace(loaded, portrait=kept_portrait(loaded.portrait))
    except RuleError as error:
        raise RuleError(error.message, FILE) from None


def _differences(request: HttpRequest, grant: Grant, loaded: LoadedCharacter, *, is_outdated: bool) -> HttpResponse:
    comparison = Comparison.of(load_runner(grant.character), loaded)
    context = {
        "preview": preview_of(comparison.runner, comparison.update(())),
        "offers": comparison.offers,
        "report": loaded.report,
        "asks": updates.needs_consent(grant.character, is_gm=grant.is_gm),
        "is_outdated": is_outdated,
    }
    return render(request, "transfers/update.html#differences", context)


@page
def update_page(request: HttpRequest, pk: int) -> HttpResponse:
    character = _grant(request, pk).character
    context = {"character": character, "waiting": character.proposals.updates().defer("purchase").first()}
    return render(request, "transfers/update.html", context)


@action
def preview_update(request: HttpRequest, pk: int) -> HttpResponse:
    """Nothing is kept: saving sends the file again."""
    grant = _grant(request, pk)
    try:
        return _differences(request, grant, _save_for(request, grant), is_outdated=False)
    except RuleError as error:
        if not request.FILES:
            raise
        # It takes the place of the last file's differences.
        return render(request, "transfers/update.html#differences", {"fault": error.message})


@action
def update(request: HttpRequest, pk: int) -> HttpResponse:
    loaded, post = _save_for(request, _grant(request, pk)), request.POST
    name, taken = quoted(request.FILES.getlist(FILE)[0].name), post.getlist("take") if "seen" in post else None
    try:
        event = updates.update_from_save(actor_of(request), pk, loaded, name, taken, post.get("seen"))
    except OutdatedError:
        return _differences(request, _grant(request, pk), loaded, is_outdated=True)
    return _done(request, pk, event)


def _rematch_context(grant: Grant) -> dict[str, Any]:
    runner = load_runner(grant.character)
    asks = updates.needs_consent(grant.character, is_gm=grant.is_gm)
    return {"character": grant.character, "preview": preview_of(runner, rematch_of(runner)), "asks": asks}


@page
def rematch_page(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "transfers/rematch.html", _rematch_context(grant_for(request.user, pk, Right.PLAY)))


@action
def rematch(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        return _done(request, pk, updates.match_with_books(actor_of(request), pk, request.POST.get("seen")))
    except OutdatedError:
        context = _rematch_context(grant_for(request.user, pk, Right.PLAY)) | {"is_outdated": True}
        return render(request, "transfers/rematch.html#matches", context)


def _done(request: HttpRequest, pk: int, event: Event | None) -> HttpResponse:
    if event and event.kind == EventKind.PROPOSAL:
        return go_to(request, reverse("characters:advance", args=[pk]))
    told = msg("Updated. You can undo it under History.") if event else msg("Nothing has changed.")
    messages.success(request, str(told))
    return go_to(request, reverse("characters:sheet", args=[pk]))
