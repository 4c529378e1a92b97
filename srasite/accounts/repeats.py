"""An account form that is sent twice must end as it did the first time, whose answer the browser threw away."""

from datetime import timedelta

from django.contrib.auth import authenticate
from django.http import HttpRequest
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from srasite.accounts.models import User, login_name_of

_LATEST_REPEAT = timedelta(minutes=5)


def repeated_by(request: HttpRequest, name: str, field: str) -> User | None:
    """The user whose password has just been set to what the form holds in `field`1 and `field`2.

    It is checked as a login is, so a wrong one counts towards the pause, and none passes during one.
    """
    password, name = request.POST.get(f"{field}1"), User.normalize_username(name.strip())
    if not password or password != request.POST.get(f"{field}2") or "\x00" in name:
        return None
    if not User.objects.filter(username=name, password_set__gt=timezone.now() - _LATEST_REPEAT).exists():
        return None
    user = authenticate(request, username=name, password=password)
    return user if isinstance(user, User) else None


def is_already_in(request: HttpRequest) -> bool:
    """Logging in changes the CSRF token, so the form that did it is refused if it is sent again."""
    match, user = request.resolver_match, request.user
    if not match or match.view_name not in ("accounts:login", "accounts:signup") or not isinstance(user, User):
        return False
    return user.login_name == login_name_of(request.POST.get("username", ""))


def destination_of(request: HttpRequest) -> str:
    """The page of this site that the form leads to, if it names one."""
    destination = request.GET.get("next", "")
    is_ours = destination.startswith("/") and url_has_allowed_host_and_scheme(destination, allowed_hosts=None)
    return destination if is_ours else ""
