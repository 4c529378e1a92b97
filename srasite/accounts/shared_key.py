"""Servers on one database need one secret key, or each would refuse the others' logins and links."""

from django.conf import settings
from django.db import connection

from srasite import environment
from srasite.accounts.models import SharedKey
from srasite.private_files import replacing


def share_secret_key() -> None:
    """The first server's generated key goes to the others. One that the host gave is never stored."""
    if connection.vendor == "sqlite" or environment.text("SAFEHOUSE_SECRET_KEY"):
        return
    shared = SharedKey.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})[0].key
    if shared != settings.SECRET_KEY:
        # Workers and commands read the file.
        with replacing(settings.DATA_DIR / environment.KEY_FILE) as draft:
            draft.write_text(shared)
        settings.SECRET_KEY = shared
