import secrets

from django.db import models
from django.urls import reverse

from characters.models.character import Character


def new_token() -> str:
    return secrets.token_urlsafe(24)


class ShareLink(models.Model):
    """Lets anyone who has its token read a sheet. Revoking deletes it, so a token never comes back."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="share_link")
    token = models.CharField(max_length=40, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"share link of {self.character}"

    def get_absolute_url(self) -> str:
        return reverse("characters:shared", args=[self.token])
