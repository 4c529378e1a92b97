"""A furnished campaign to look around in, made through the product's own operations."""

import secrets
from secrets import SystemRandom

from django.db import transaction

from campaigns.operations import approvals, membership
from characters.models import Character
from characters.operations import house_rules, lifecycle, play, rolling
from characters.operations.base import Actor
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
    house_rules.set_house_rules(gm, table.pk, {"augmentation-hinders-magic": "on", "fumble-needs-no-hits": "on"})
    token = table.campaign.invitations.get().token
    for name, (archetype, physical, stun, test) in _TEAM.items():
        player = actors[name]
        membership.join(player, token)
        created = lifecycle.create_runner(player, DEFAULT_SYSTEM, archetype=archetype, table_id=table.pk)
        runner = Character.objects.get(events=created).pk
        approvals.submit(player, runner)
        if test:
            approvals.approve(gm, runner)
            play.take_damage(player, runner, "physical", physical)
            play.take_damage(player, runner, "stun", stun)
            rolling.roll_test(player, runner, {"test": test, "threshold": "2"}, SystemRandom())
    return passwords
