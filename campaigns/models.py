import secrets

from django.db import models
from django.urls import reverse

from characters.models import Approval, Table


class Campaign(models.Model):
    """A table that several players share. It has the table's id, and the table holds its name and members."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="campaign")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.table.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:table", args=[self.pk])

    def waiting_for_gm(self) -> int:
        return self.table.characters.filter(approval=Approval.SUBMITTED, archived=False).count()


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    """A link that lets anyone who has it join as a player. Revoking deletes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:join", args=[self.token])
