"""The pages that belong to no app: health and errors."""

import sys

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaigns.access import RevokedInvitation
from characters.http.responses import problem
from srasite.accounts.repeats import destination_of, is_already_in


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _bare(400, _("This request is too large or malformed, or names a host that this server does not answer to."))


def forbidden(request: HttpRequest, exception: PermissionDenied) -> HttpResponse:
    return problem(request, 403, str(exception) or _("You do not have the right to do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RevokedInvitation):
        return problem(
            request, 404, _("This invitation was revoked, or the link is incomplete. Ask your GM for a new one.")
        )
    return problem(request, 404, _("There is nothing here, or it belongs to a table that you are not part of."))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError):
        return _bare(503, _("The database is unavailable, or its disk is full. What was saved before is safe."))
    return _bare(500, _("Something went wrong on the server. What was saved before is safe."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_already_in(request):
        return redirect(destination_of(request) or settings.LOGIN_REDIRECT_URL)
    return problem(request, 403, _("This page has expired, or cookies are blocked. Reload it and try again."))


def _bare(status: int, message: str) -> HttpResponse:
    """Rendered without the request, which may be unreadable or need the database that just failed."""
    return HttpResponse(render_to_string("problem.html", {"errors": [("", message)], "status": status}), status=status)
