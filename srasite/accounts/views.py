from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.access import is_open_invitation
from characters.access import own_characters
from characters.web import signed_in
from srasite.accounts.deletion import delete_account, departures_of
from srasite.accounts.download import data_of
from srasite.accounts.forms import ConfirmPasswordForm, EmailForm, SignupForm
from srasite.accounts.models import SignupInvitation

FORM_PAGE = "accounts/form.html"


@login_not_required
@require_http_methods(["GET", "POST"])
def signup(request: HttpRequest) -> HttpResponse:
    destination = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(destination, allowed_hosts=None) or not destination.startswith("/"):
        destination = ""
    invitation = SignupInvitation.objects.filter(token=request.GET.get("invitation", "").replace("\x00", ""))
    needs_invitation = not settings.OPEN_SIGNUP and not _leads_to_a_campaign(destination)
    if needs_invitation and not invitation.exists():
        return render(request, "accounts/closed.html", status=403)
    form = SignupForm(request.POST or None)
    if form.is_valid():
        try:
            with transaction.atomic():
                if needs_invitation and not invitation.delete()[0]:
                    return render(request, "accounts/closed.html", status=403)
                user = form.save()
        except IntegrityError:
            form.add_error("username", _("That name is taken."))
        else:
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            return redirect(destination or settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/signup.html", {"form": form, "next": destination})


def _leads_to_a_campaign(destination: str) -> bool:
    """A GM's invitation link is also an invitation to sign up."""
    try:
        match = resolve(urlsplit(destination).path)
    except Resolver404:
        return False
    return match.view_name == "campaigns:join" and is_open_invitation(match.kwargs["token"])


@require_http_methods(["GET", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request.POST or None, instance=signed_in(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Your e-mail address is saved."))
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="safehouse-data.zip"', "Cache-Control": "no-store"}
    return HttpResponse(data_of(signed_in(request)), content_type="application/zip", headers=headers)


@require_http_methods(["GET", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), ConfirmPasswordForm(request)
    if form.is_valid():
        delete_account(user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("accounts:login")
    context = {"form": form, "runners": own_characters(user), "departures": departures_of(user)}
    return render(request, "accounts/delete.html", context)


class WithMessage(SuccessMessageMixin):  # type: ignore[type-arg]
    """Generic only in the type stubs."""


class PasswordChange(WithMessage, auth_views.PasswordChangeView):
    template_name = FORM_PAGE
    title = _("Change your password")
    success_url = reverse_lazy("accounts:account")
    success_message = _("Your password is changed. Your other devices are logged out.")


class PasswordReset(WithMessage, auth_views.PasswordResetView):
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("accounts:login")
    success_message = _("If an account has that address, a link is on its way.")

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        if not settings.SENDS_EMAIL:
            self.template_name = "accounts/reset_by_host.html"
            self.http_method_names = ["get", "head"]
        # Links come from the host's setting, never from a request's Host header.
        self.extra_email_context = {"site_url": settings.SITE_URL}


class PasswordResetConfirm(WithMessage, auth_views.PasswordResetConfirmView):
    template_name = FORM_PAGE
    title = _("Choose a new password")
    success_url = reverse_lazy("accounts:login")
    success_message = _("Your password is changed. Log in with it.")


@require_safe
def whoami(request: HttpRequest) -> HttpResponse:
    """The least that a logged-in view can do, which makes it the benchmark's yardstick."""
    return HttpResponse(signed_in(request).username, content_type="text/plain")
