"""A runner's name, concept, story and portrait."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.access import Right, grant_for
from characters.http.responses import Parameters, action, actor_of, uploaded
from characters.operations.runners import profile
from characters.storage.portraits import FIELD, portrait_from
from rules.engine.base.text import msg


@action
def line(request: HttpRequest, pk: int) -> None:
    post = request.POST
    profile.set_line(actor_of(request), pk, Parameters(post).key(), post.get("text", ""), post.get("version", ""))


@action
def story(request: HttpRequest, pk: int) -> None:
    profile.set_story(actor_of(request), pk, request.POST.get("text", ""), request.POST.get("version", ""))


@require_safe
def portrait(request: HttpRequest, pk: int) -> HttpResponse:
    character = grant_for(request.user, pk, Right.VIEW).character
    if not character.portrait_version:
        raise Http404
    # Pages link to it with its version in the query, so it never goes stale.
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(character.portrait.webp), content_type="image/webp", headers=headers)


@action
def upload_portrait(request: HttpRequest, pk: int) -> None:
    grant_for(request.user, pk, Right.PLAY)
    profile.set_portrait(actor_of(request), pk, portrait_from(uploaded(request, FIELD, msg("Choose a picture."))))


@action
def remove_portrait(request: HttpRequest, pk: int) -> None:
    profile.set_portrait(actor_of(request), pk, None)
