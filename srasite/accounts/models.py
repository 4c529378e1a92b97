import secrets
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models


def login_name_of(typed: str) -> str:
    """Phones capitalise and pad what is typed, and the databases disagree on the case of accented letters."""
    return AbstractUser.normalize_username(typed).strip().casefold()


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(login_name=login_name_of(username or ""))


class User(AbstractUser):
    login_name = models.TextField(unique=True, editable=False)

    objects: ClassVar[Users] = Users()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.login_name = login_name_of(self.username)
        super().save(*args, **kwargs)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class SignupInvitation(models.Model):
    """Lets one person sign up on a server where sign-up is by invitation. Using it deletes it."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"sign-up invitation {self.pk}"
