from typing import Any

from django.core.management.base import BaseCommand
from django.urls import reverse

from srasite.accounts.models import SignupInvitation
from srasite.addresses import link_for_console


class Command(BaseCommand):
    help = "Prints a link that lets one person sign up when sign-up is by invitation."

    def handle(self, *args: Any, **options: Any) -> None:
        invitation = SignupInvitation.objects.create()
        self.stdout.write(link_for_console(reverse("accounts:signup", query={"invitation": invitation.token})))
