from typing import Any

from django.core.management.base import BaseCommand

from srasite.accounts.signup import invitation_link


class Command(BaseCommand):
    help = "Prints a link that lets one person sign up when sign-up is by invitation."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(invitation_link())
