from argparse import ArgumentParser
from typing import Any

from axes.utils import reset
from django.contrib.auth.tokens import default_token_generator
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from srasite.accounts.models import User
from srasite.hosting.addresses import link_for_console


class Command(BaseCommand):
    help = "Prints a one-use link at which a user chooses a new password, and lifts their login lockout."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(options["username"])
        except User.DoesNotExist:
            raise CommandError(f"No user is called {options['username']!r}.") from None
        reset(username=user.login_name)
        arguments = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
        self.stdout.write(link_for_console(reverse("accounts:reset_confirm", args=arguments)))
