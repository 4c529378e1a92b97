from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from characters.models.card import Card
from characters.models.character import Character
from characters.models.table import Audience, Table
from rules.engine.base.text import Label, joined, msg, rated, restored_label
from rules.engine.dice.joint import Mode
from rules.engine.dice.rolls import Result
from rules.engine.play.applied import Applied

TIME_TO_FOLLOW_UP = timedelta(hours=1)
_COSTS = TypeAdapter(list[Applied])


class TestState(models.TextChoices):
    OPEN = "open"
    PAUSED = "paused"
    DONE = "done"
    """It has the rolls that it needs. Voiding one opens it again."""
    ENDED = "ended"


class OpenTest(models.Model):
    """A test that gathers several rolls: a GM's request, or an opposed, teamwork or extended test."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="open_tests", db_index=False)
    mode = models.CharField(max_length=10, choices=[(mode.value, mode.value) for mode in Mode if mode != Mode.STEP])
    state = models.CharField(max_length=10, choices=TestState, default=TestState.OPEN)
    test = models.TextField()
    shared_test = models.TextField(help_text="What the others are offered.")
    stored_name = models.JSONField()
    opened_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    leader = models.ForeignKey(Character, models.PROTECT, null=True, related_name="led_tests")
    leader_name = models.TextField(blank=True)
    leader_options = models.JSONField(default=dict)
    # The values of the system's `joint_fields`.
    values = models.JSONField(default=dict)
    asked = models.JSONField(default=list, help_text="The ids of the characters who may answer; empty for any.")
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.TABLE)

    class Meta:
        indexes = [models.Index(fields=["table", "state"], name="tests_by_state")]

    def __str__(self) -> str:
        return str(self.name)

    @cached_property
    def name(self) -> Label:
        return restored_label(self.stored_name)

    @property
    def terms_for_players(self) -> Label:
        """A request's threshold and the like. A blind one keeps them from the players."""
        if self.audience == Audience.GM:
            return msg("blind")
        fields = self.table.system.rolling.joint_fields[Mode.REQUEST]
        return joined(rated(f.label, f.describe(self.values[f.key])) for f in fields if self.values[f.key])

    @property
    def counted_rolls(self) -> list["Roll"]:
        return sorted((roll for roll in self.rolls.all() if not roll.voided), key=lambda roll: roll.pk)


class Part(models.TextChoices):
    """What a roll is within its open test."""

    ANSWER = "answer", _("Asked for")
    SIDE = "side", _("Opposed")
    HELP = "help", _("Helping")
    LEAD = "lead", _("Teamwork")
    INTERVAL = "interval", _("Extended")
    STEP = "step", _("Step")


class Roll(models.Model):
    """A roll as it now stands. Its events hold each earlier state, and say who may see it."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="+", db_index=False)
    roller = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+", db_index=False)
    who = models.TextField(help_text="The character's name at the time, or the name given to a free roll.")
    audience = models.CharField(max_length=10, choices=Audience)
    open_test = models.ForeignKey(OpenTest, models.PROTECT, null=True, related_name="rolls")
    part = models.CharField(max_length=10, choices=Part, blank=True)
    card = models.ForeignKey(Card, models.PROTECT, null=True, related_name="rolls")
    step = models.TextField(blank=True)
    stored = models.JSONField()
    stored_costs = models.JSONField(default=list, help_text="What making it, and each later spend, did to its runner.")
    voided = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        # Without these, deleting a table, a character or an account would read every roll on the server.
        indexes = [
            models.Index(fields=["table"], name="rolls_at_table"),
            models.Index(fields=["character"], condition=models.Q(character__isnull=False), name="rolls_of_character"),
            models.Index(fields=["roller"], condition=models.Q(roller__isnull=False), name="rolls_of_roller"),
        ]

    def __str__(self) -> str:
        return f"{self.who}: {self.result.test.name}"

    @cached_property
    def result(self) -> Result:
        return Result.restored(self.stored)

    def set_result(self, result: Result) -> None:
        self.result, self.stored = result, result.stored()

    @property
    def costs(self) -> list[Applied]:
        return _COSTS.validate_python(self.stored_costs)

    def set_costs(self, costs: list[Applied]) -> None:
        self.stored_costs = _COSTS.dump_python(costs, mode="json", exclude_defaults=True)

    @property
    def can_be_followed_up(self) -> bool:
        return not self.voided and timezone.now() - self.created < TIME_TO_FOLLOW_UP
