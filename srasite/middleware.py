from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from servestatic.middleware import ServeStaticMiddleware

from characters.http.responses import is_htmx, problem
from characters.storage.long_jobs import release_connection
from rules.engine.base.text import FRENCH_NAMES
from srasite.hosting.assets import gather


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_htmx(request):
            # A redirect would throw away what the page holds.
            return problem(request, 401, _("You are logged out. Log in from another tab, then retry."))
        if request.method == "POST" and request.resolver_match and request.resolver_match.namespace == "accounts":
            # Log out or Delete my account, sent twice. The next login should lead to neither.
            return redirect(settings.LOGIN_URL)
        return super().handle_no_permission(request, view_func)


class UnknownProxy(MiddlewareMixin):
    """A proxy whose headers are not believed would be sent to HTTPS again and again."""

    def __init__(self, get_response: Callable[..., Any]) -> None:
        if not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.is_secure() or request.headers.get("X-Forwarded-Proto") != "https" or request.path == "/healthz":
            return None
        message = "Safehouse does not know the proxy at %s. If it is yours, put that address in FORWARDED_ALLOW_IPS.\n"
        return HttpResponseBadRequest(message % request.META.get("REMOTE_ADDR"), content_type="text/plain")


class NoStore(MiddlewareMixin):
    """No browser or proxy keeps an answer, unless its view says that it may."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response


class Locale(LocaleMiddleware):
    """A request can inherit the context of the one before it, and with it another table's names."""

    def process_request(self, request: HttpRequest) -> None:
        FRENCH_NAMES.set(None)
        super().process_request(request)


class ReleaseConnection(MiddlewareMixin):
    """Django keeps it until the client has taken the whole answer, which a stalled client never does."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        release_connection()
        return response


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
