"""A furnished campaign to look around in, made through the product's own operations."""

import secrets
from decimal import Decimal
from secrets import SystemRandom

from django.db import transaction

from campaigns.access import team_of
from campaigns.operations import approvals, journal, membership, team
from campaigns.payouts import Payout
from characters.models import Character, Table
from characters.operations.base import Actor
from characters.operations.play import condition, rolling
from characters.operations.runners import lifecycle
from characters.operations.table import house_rules
from characters.play.requests import RollRequest
from rules.systems import DEFAULT_SYSTEM
from srasite.accounts.models import User

GM = "demo-gm"
# Archetype, physical and stun damage, and a test to roll. The last runner is left waiting for approval.
_TEAM = {
    "demo-vesper": ("infiltrator", 3, 1, "skill:handguns"),
    "demo-brick": ("street-samurai", 7, 0, "skill:long-guns"),
    "demo-moth": ("mage", 0, 6, "skill:sorcery"),
    "demo-latch": ("decker", 0, 0, "skill:cracking"),
    "demo-saint": ("face", 0, 0, ""),
}


@transaction.atomic
def furnish_demo() -> dict[str, str]:
    """Returns the new accounts' passwords; none if the demo is already there."""
    passwords = {name: secrets.token_urlsafe(9) for name in (GM, *_TEAM)}
    if User.objects.filter(login_name__in=passwords).exists():
        return {}
    actors = {name: Actor(User.objects.create_user(name, password=secret)) for name, secret in passwords.items()}
    gm = actors[GM]
    table = membership.create_campaign(gm, "Rain City Blues", DEFAULT_SYSTEM).table
    house_rules.set_house_rules(gm, table.pk, {"augmentation-hinders-magic": True, "fumble-needs-no-hits": True})
    token = table.campaign.invitations.get().token
    for name, (archetype, physical, stun, test) in _TEAM.items():
        player = actors[name]
        membership.join(player, token)
        created = lifecycle.create_runner(player, DEFAULT_SYSTEM, archetype=archetype, table_id=table.pk)
        runner = Character.objects.get(events=created).pk
        approvals.submit(player, runner)
        if test:
            approvals.approve(gm, runner)
            condition.take_damage(player, runner, "physical", physical)
            condition.take_damage(player, runner, "stun", stun)
            rolling.roll_test(player, runner, RollRequest(test, {"threshold": 2}), SystemRandom())
    _furnish_the_table(gm, table)
    return passwords


def _furnish_the_table(gm: Actor, table: Table) -> None:
    runners = list(team_of(table).values_list("pk", flat=True))
    team.pay(gm, table.pk, Payout("The pier job", runners, karma_each=22, nuyen_in_all=Decimal(30_000)))
    recap = "The crate was **not** medical supplies.\n\n- Who tipped off the harbour patrol?\n- Who owes whom?"
    journal.save_entry(gm, table.pk, 0, journal.EntryChanges(title="The pier job", body=recap))
    journal.save_entry(
        gm, table.pk, 0, journal.EntryChanges(title="The leak", body="It was the fixer's driver.", gm_only=True)
    )
    fixer = journal.ContactChanges(
        name="Madame Lune", connection=5, notes="Fixer.", loyalties=dict.fromkeys(runners, 2)
    )
    journal.save_contact(gm, table.pk, 0, fixer)
    team.ask_for_roll(gm, table.pk, table.system.rolling.usual_test, runners, {"threshold": 2})
