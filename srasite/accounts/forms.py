from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.forms import BaseUserCreationForm, UsernameField
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from srasite.accounts.models import User, login_name_of

_EMAIL_HELP = _("Optional. Used only to reset your password.")
_SECONDS_BETWEEN_MESSAGES = 10


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that failed logins count against, so that changing its case earns no more tries."""
    typed = (credentials or request.POST).get("username") or ""
    return login_name_of(str(typed)[:150].replace("\x00", ""))


class SignupForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": UsernameField}
        help_texts = {"username": _("What your table will see. Letters, digits and . - _ only."), "email": _EMAIL_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(login_name=login_name_of(name)).exists():
            raise forms.ValidationError(_("That name is taken."))
        return name


class ConfirmPasswordForm(forms.Form):
    """A wrong password counts towards the same pause as a wrong login."""

    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    def clean_password(self) -> None:
        user = self.request.user
        if authenticate(self.request, username=user.get_username(), password=self.cleaned_data["password"]) != user:
            raise forms.ValidationError(_("That is not your password."))


class PasswordChangeForm(auth_forms.PasswordChangeForm):
    """A wrong old password counts towards the pause too."""

    user: User

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(user, request.POST if request.method == "POST" else None)
        self.request = request

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        # Read afresh, since checking a password may store it under a stronger hash.
        user = authenticate(self.request, username=self.user.username, password=password)
        if not isinstance(user, User):
            raise forms.ValidationError(_("That is not your password."))
        self.user = user
        return password


class PasswordResetForm(auth_forms.PasswordResetForm):
    def get_users(self, email: str) -> Iterator[Any]:
        """A form sent twice makes one message."""
        for user in super().get_users(email):
            if cache.add(f"reset:{user.get_session_auth_hash()}", True, _SECONDS_BETWEEN_MESSAGES):
                yield user


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("email",)
        help_texts = {"email": _EMAIL_HELP}
