from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest
from django.utils.translation import gettext as _

from characters.web import is_htmx, problem


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_htmx(request):
            # A redirect would throw away what the page holds.
            return problem(request, 401, _("You are logged out. Log in from another tab, then retry."))
        return super().handle_no_permission(request, view_func)
