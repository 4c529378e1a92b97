"""The sheet as a PDF, and behind a read-only link."""

import re
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from characters.access import ANYONE, Right, Viewer, grant_for, shared_character
from characters.http.links import is_only_local, link_to
from characters.http.responses import View, action, actor_of, fragment, is_htmx
from characters.models import Character, Portrait, ShareLink
from characters.operations.runners import sharing
from characters.paper.contents import paper_of
from characters.storage.long_jobs import release_connection
from characters.storage.store import load_runner
from rules.engine.base.parsing import read_name
from rules.engine.base.text import msg

_SIZES = {"a4": "a4", "letter": "letter"}


def _portrait_of(character: Character) -> bytes | None:
    portrait = Portrait.objects.filter(character=character).first()
    return bytes(portrait.webp) if portrait else None


def _pdf(request: HttpRequest, character: Character, viewer: Viewer) -> HttpResponse:
    from characters.paper.pdf import pdf_of  # ReportLab loads with the first PDF.

    size = read_name(request.GET.get("paper") or "a4", _SIZES, msg("paper size"))
    paper, portrait = paper_of(load_runner(character), viewer), _portrait_of(character)
    release_connection()
    content = pdf_of(paper, size, portrait)
    name = "-".join(re.findall(r"\w+", character.name))[:60] or "runner"
    disposition = content_disposition_header(as_attachment=False, filename=f"{name}.pdf")
    return HttpResponse(content, content_type="application/pdf", headers={"Content-Disposition": disposition})


@fragment
def pdf(request: HttpRequest, pk: int) -> HttpResponse:
    grant = grant_for(request.user, pk, Right.VIEW)
    return _pdf(request, grant.character, grant.viewer(request.user))


def _share_dialog(request: HttpRequest, pk: int) -> HttpResponse:
    character = grant_for(request.user, pk, Right.KEEP).character
    shared = ShareLink.objects.filter(character=character).first()
    link = link_to(request, shared.get_absolute_url()) if shared else ""
    context = {"character": character, "link": link, "only_local": is_only_local(request)}
    return render(request, "characters/sheet/share.html", context)


@fragment
def share_form(request: HttpRequest, pk: int) -> HttpResponse:
    return _share_dialog(request, pk)


@action
def share(request: HttpRequest, pk: int) -> HttpResponse | None:
    sharing.share(actor_of(request), pk)
    return _share_dialog(request, pk) if is_htmx(request) else None


@action
def revoke(request: HttpRequest, pk: int) -> HttpResponse | None:
    sharing.revoke(actor_of(request), pk)
    return _share_dialog(request, pk) if is_htmx(request) else None


def _by_link(view: View) -> View:
    """Needs no login, and is kept out of caches and search engines."""
    answer = fragment(view)

    @wraps(view)
    def unlisted(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = answer(request, **kwargs)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return login_not_required(unlisted)


@_by_link
def shared(request: HttpRequest, token: str) -> HttpResponse:
    character = shared_character(token)
    paper = paper_of(load_runner(character), ANYONE)
    context = {"paper": paper, "token": token, "has_portrait": bool(character.portrait_version)}
    return render(request, "characters/sheet/shared.html", context)


@_by_link
def shared_pdf(request: HttpRequest, token: str) -> HttpResponse:
    return _pdf(request, shared_character(token), ANYONE)


@_by_link
def shared_portrait(request: HttpRequest, token: str) -> HttpResponse:
    if not (webp := _portrait_of(shared_character(token))):
        raise Http404
    return HttpResponse(webp, content_type="image/webp")
