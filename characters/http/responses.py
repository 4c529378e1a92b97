"""How views answer.

A *page* has its own URL, and gives HTMX only its `#main`. An *action* is a POST; unless it has a fragment of its own,
it answers with the page that it was sent from, as that page now is. A refusal is a list of messages by field, which the
browser puts beside those fields without touching what was typed.
"""

import copy
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from characters.models.table import User
from characters.operations.base import Actor
from characters.storage.versions import OutdatedError, StaleError
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import read_decimal, read_integer, read_switch, read_text
from rules.engine.base.text import Label

View = Callable[..., HttpResponse]

_ACTION_KEY = re.compile(r"[\w-]{8,64}", re.ASCII)
_PAGES: set[View] = set()


class InvalidFormError(Exception):
    def __init__(self, errors: list[tuple[str, str]]) -> None:
        self.errors = errors


def valid(*filled: forms.BaseForm) -> None:
    errors = [
        (field, str(message)) for form in filled for field, messages in form.errors.items() for message in messages
    ]
    if errors:
        raise InvalidFormError(errors)


def uploaded(request: HttpRequest, field: str, missing: Label) -> bytes:
    """One byte more than the limit is read, so that its reader can tell that it is too large."""
    uploads = request.FILES.getlist(field)
    if not uploads:
        raise RuleError(missing, field)
    content: bytes = uploads[0].read(limits.FILE_BYTES + 1)
    return content


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def signed_in(request: HttpRequest) -> User:
    return request.user


def actor_of(request: HttpRequest) -> Actor:
    key = request.headers.get("X-Action-Key", "")
    return Actor(request.user, key if _ACTION_KEY.fullmatch(key) else None)


class Parameters:
    """Reads single request parameters, naming the field in any error."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values

    def _read(self, name: str, read: Callable[[object], Any], default: object = "") -> Any:
        try:
            return read(self._values.get(name) or default)
        except RuleError as error:
            raise RuleError(error.message, name) from None

    def text(self, name: str, longest: int = limits.NAME, *, lines: bool = False) -> str:
        return str(self._read(name, lambda raw: read_text(raw, longest, lines=lines)))

    def key(self, name: str = "key") -> str:
        return self.text(name, 2_000)

    def integer(self, name: str, minimum: int, maximum: int, default: int | None = None) -> int:
        return int(
            self._read(name, lambda raw: read_integer(raw, minimum, maximum), "" if default is None else default)
        )

    def id(self, name: str, default: int | None = None) -> int:
        return self.integer(name, 0, limits.ID, default)

    def money(self, name: str) -> Decimal:
        return Decimal(self._read(name, lambda raw: read_decimal(raw, 0, limits.NUYEN), 0))

    def switch(self, name: str) -> bool:
        return bool(self._read(name, read_switch, "off"))


def problem(request: HttpRequest, status: int, message: str) -> HttpResponse:
    return _refusal(request, status, [("", message)])


def _refusal(request: HttpRequest, status: int, errors: Iterable[tuple[str, str]], **context: Any) -> HttpResponse:
    template = "problem.html#errors" if is_htmx(request) else "problem.html"
    return render(request, template, {"errors": errors, "status": status, **context}, status=status)


def _answering(view: Callable[..., HttpResponse | None]) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            response = view(request, **kwargs) or current_page(request)
        except StaleError as error:
            response = _refusal(request, 409, [(error.field, str(error))], stale=error)
        except OutdatedError as error:
            response = _refusal(request, 422, [("", str(error))], outdated=error)
        except RuleError as error:
            response = _refusal(request, 422, [(error.field, str(error))])
        except InvalidFormError as error:
            response = _refusal(request, 422, error.errors)
        return response

    return answer


def fragment(view: View) -> View:
    return require_safe(_answering(view))


def page(view: View) -> View:
    wrapped = fragment(view)
    _PAGES.add(wrapped)
    return wrapped


def action(view: Callable[..., HttpResponse | None]) -> View:
    return require_POST(_answering(view))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url, status=303)


def current_page(request: HttpRequest) -> HttpResponse:
    """Renders the page that the request came from. That page's own view checks the user's rights."""
    url = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(url, request.get_host()):
        url = reverse("characters:list")
    if not is_htmx(request):
        return go_to(request, url)
    parts = urlsplit(url)
    again: Any = copy.copy(request)
    again.method, again.path, again.GET = "GET", parts.path, QueryDict(parts.query)
    try:
        again.resolver_match = match = resolve(parts.path)
        if match.func in _PAGES:
            response: HttpResponse = match.func(again, **match.kwargs)
            if response.status_code == 200:
                return response
    except (Http404, PermissionDenied):
        pass  # The write succeeded, so it must not look like a failure.
    return HttpResponseClientRefresh()
