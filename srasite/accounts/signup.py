"""Who may create an account."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _

from campaigns.access import is_open_invitation
from srasite.accounts.forms import SignupForm
from srasite.accounts.models import SignupInvitation, User
from srasite.hosting.addresses import link_for_console


def is_open() -> bool:
    return bool(settings.OPEN_SIGNUP or (settings.OPEN_FIRST_SIGNUP and not User.objects.exists()))


def invitation_link() -> str:
    return link_for_console(reverse("accounts:signup", query={"invitation": SignupInvitation.objects.create().token}))


@dataclass(frozen=True, slots=True)
class Admission:
    """What a visitor brings: the host's invitation, or a campaign's link to go on to."""

    token: str
    destination: str

    def is_valid(self) -> bool:
        return is_open() or self._leads_to_a_campaign() or self._invitation().exists()

    def create_account(self, form: SignupForm) -> User | None:
        """None if another request took the name, the invitation or the first place meanwhile."""
        user: User = form.save(commit=False)  # Hashing takes too long to do under a lock.
        try:
            with transaction.atomic():
                if not self._use():
                    return None
                user.save()
        except IntegrityError:
            form.add_error("username", _("That name is taken."))
            return None
        return user

    def _use(self) -> bool:
        if settings.OPEN_SIGNUP or self._leads_to_a_campaign() or self._invitation().delete()[0]:
            return True
        if connection.vendor == "postgresql":
            # There is no row to lock yet. On SQLite, the transaction has the whole database.
            with connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {User._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")
        return is_open()

    def _invitation(self) -> QuerySet[SignupInvitation]:
        return SignupInvitation.objects.filter(token=self.token.replace("\x00", ""))

    def _leads_to_a_campaign(self) -> bool:
        try:
            match = resolve(urlsplit(self.destination).path)
        except Resolver404:
            return False
        return match.view_name == "campaigns:join" and is_open_invitation(match.kwargs["token"])
