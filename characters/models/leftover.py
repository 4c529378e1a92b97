from django.conf import settings
from django.db import models

from characters.models.table import Table


class Leftover(models.Model):
    """A table with no member, or a closed account, whose rows are still to be cleared."""

    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    held_until = models.DateTimeField(
        null=True, help_text="Until then it is in use, as by an import that is filling it."
    )

    def __str__(self) -> str:
        return f"leftover {self.pk}"
