import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from rules.core import limits
from rules.core.definitions import Customs
from rules.core.house_rules import HouseRules
from rules.core.system import System, house_rules_of
from rules.core.text import Label
from rules.systems import SYSTEMS

User = Any
"""The user model lives in `srasite`, which this app may not import."""


class Role(models.TextChoices):
    GM = "gm", _("GM")
    PLAYER = "player", _("Player")


class Audience(models.TextChoices):
    TABLE = "table", _("Everyone")
    PRIVATE = "private", _("Private")
    """The GM, and the player concerned."""
    GM = "gm", _("GM only")


class Table(models.Model):
    """What characters play under. A solo runner has one of its own, whose GM is its owner."""

    system_key = models.CharField(max_length=20)
    name = models.CharField(max_length=limits.NAME, blank=True)
    is_solo = models.BooleanField()
    house_rules = models.JSONField(default=dict)
    # A stored `rules.core.definitions.Customs`. It is here, not in rows, because every sheet needs it.
    definitions = models.JSONField(default=dict)
    last_event = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @property
    def system(self) -> System:
        return SYSTEMS[self.system_key]

    @property
    def rules(self) -> HouseRules:
        return house_rules_of(self.system, self.house_rules, self.customs if self.definitions else None)

    @property
    def common_tests(self) -> Mapping[str, Label]:
        return self.system.common_tests(self.rules)

    @property
    def customs(self) -> Customs:
        return _customs(json.dumps(self.definitions))


@lru_cache(maxsize=256)
def _customs(text: str) -> Customs:
    return Customs.model_validate(json.loads(text))


class TableEntry(models.Model):
    """A catalogue entry of the table's own. `value` is a stored `rules.core.entries.Entry`, and `key` its id."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    key = models.TextField()
    value = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="table_entry_once")]

    def __str__(self) -> str:
        return self.key


class Membership(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_per_user"),
            models.CheckConstraint(condition=models.Q(role__in=Role.values), name="known_role"),
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.table}"

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM
