from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.translation import gettext as _
from servestatic.middleware import ServeStaticMiddleware

from characters.web import is_htmx, problem
from srasite.assets import gather


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_htmx(request):
            # A redirect would throw away what the page holds.
            return problem(request, 401, _("You are logged out. Log in from another tab, then retry."))
        return super().handle_no_permission(request, view_func)


class StaticFiles(ServeStaticMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Callable[..., Any]) -> None:
        gather(settings.STATIC_ROOT)
        super().__init__(get_response)
        self.add_files(settings.STATIC_ROOT, prefix="/static/")

    def immutable_file_test(self, path: str, url: str) -> bool:
        return url.startswith(settings.STATIC_URL) and not settings.DEBUG


class Compress(GZipMiddleware):
    """Not streams: Django packs each piece of those apart, and some browsers read only the first."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json"))
        return super().process_response(request, response) if is_text and not response.streaming else response
