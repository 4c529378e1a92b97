import secrets
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone


def login_name_of(typed: str) -> str:
    """Phones capitalise and pad what is typed, and the databases disagree on the case of accented letters."""
    return AbstractUser.normalize_username(typed).strip().casefold()


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(login_name=login_name_of(username or ""))


class User(AbstractUser):
    login_name = models.TextField(unique=True, editable=False)
    password_set = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[Users] = Users()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.login_name = login_name_of(self.username)
        super().save(*args, **kwargs)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        self.password_set = timezone.now()

    def replace_password(self, password: str) -> bool:
        """False if it has changed since this was read, so that of two requests at once only one sets it."""
        unchanged = User.objects.filter(pk=self.pk, password=self.password)
        self.set_password(password)
        return bool(unchanged.update(password=self.password, password_set=self.password_set))


def new_token() -> str:
    return secrets.token_urlsafe(16)


class SignupInvitation(models.Model):
    """Lets one person sign up on a server where sign-up is by invitation. Using it deletes it."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"sign-up invitation {self.pk}"


class SharedKey(models.Model):
    """The generated secret key of the servers that share a PostgreSQL database. There is one row at most."""

    key = models.TextField()

    def __str__(self) -> str:
        return "the shared key"
