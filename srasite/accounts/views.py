import logging
from typing import Any

from axes.utils import reset
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.core import mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import own_characters
from characters.http.responses import signed_in
from srasite.accounts.deletion import delete_account, departures_of
from srasite.accounts.forms import ConfirmPasswordForm, EmailForm, PasswordChangeForm, PasswordResetForm, SignupForm
from srasite.accounts.models import User
from srasite.accounts.repeats import destination_of, repeated_by
from srasite.accounts.signup import Admission

FORM_PAGE = "accounts/form.html"
_BACKEND = "django.contrib.auth.backends.ModelBackend"

logger = logging.getLogger(__name__)


@login_not_required
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def signup(request: HttpRequest) -> HttpResponse:
    destination = destination_of(request)
    admission = Admission(request.GET.get("invitation", ""), destination)
    form = SignupForm(request.POST or None)
    user = admission.create_account(form) if admission.is_valid() and form.is_valid() else None
    if user := user or repeated_by(request, request.POST.get("username", ""), "password"):
        login(request, user, _BACKEND)
        return redirect(destination or settings.LOGIN_REDIRECT_URL)
    if not admission.is_valid():
        return render(request, "accounts/closed.html", {"next": destination}, status=403)
    return render(request, "accounts/signup.html", {"form": form, "next": destination})


@require_http_methods(["GET", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request.POST or None, instance=signed_in(request))
    if form.is_valid():
        form.instance.save(update_fields=["email"])
        messages.success(request, _("Your e-mail address is saved."))
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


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


@login_not_required
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def change_password(request: HttpRequest) -> HttpResponse:
    """It checks the login itself, since a change ends the session that a repeat of the form still names."""
    form = PasswordChangeForm(request, request.user) if isinstance(request.user, User) else None
    if form and form.is_valid() and form.user.replace_password(form.cleaned_data["new_password1"]):
        update_session_auth_hash(request, form.user)
    elif _may_be_a_repeat(form) and (user := repeated_by(request, request.POST.get("username", ""), "new_password")):
        login(request, user, _BACKEND)
    elif form and not form.is_valid():
        return render(request, "accounts/password.html", {"form": form, "title": _("Change your password")})
    else:
        return auth_views.redirect_to_login(request.path)
    messages.success(request, _("Your password is changed. Your other devices are logged out."))
    return redirect("accounts:account")


def _may_be_a_repeat(form: PasswordChangeForm | None) -> bool:
    """Not if only the new password is at fault, which must not count as a wrong login."""
    return not form or form.is_valid() or form.has_error("old_password")


class PasswordReset(SuccessMessageMixin, auth_views.PasswordResetView):  # type: ignore[type-arg]
    form_class = PasswordResetForm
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

    def form_valid(self, form: Any) -> HttpResponse:
        # Tried for any address, so that a failure does not tell which ones have an account.
        try:
            with mail.get_connection():
                pass
        except (OSError, UnicodeError) as error:
            logger.error("Cannot use the mail server of SAFEHOUSE_EMAIL_URL: %r", error)
            form.add_error(None, _("This server cannot send e-mail just now. Try later, or ask its host for a link."))
            return self.render_to_response(self.get_context_data(form=form), status=503)
        return super().form_valid(form)


class PasswordResetConfirm(auth_views.PasswordResetConfirmView):
    template_name = FORM_PAGE
    title = _("Choose a new password")

    def form_valid(self, form: Any) -> HttpResponse:
        if form.user.replace_password(form.cleaned_data["new_password1"]):
            reset(username=form.user.login_name)
            return self._done()
        self.validlink = False
        return self.render_to_response(self.get_context_data())

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        if not self.validlink and self.user and repeated_by(self.request, self.user.get_username(), "new_password"):
            return self._done()
        return super().render_to_response(context, **response_kwargs)

    def _done(self) -> HttpResponse:
        messages.success(self.request, _("Your password is changed. Log in with it."))
        return redirect("accounts:login")


@require_safe
def whoami(request: HttpRequest) -> HttpResponse:
    """The least that a logged-in view can do, which makes it the benchmark's yardstick."""
    return HttpResponse(signed_in(request).username, content_type="text/plain")
