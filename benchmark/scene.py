"""The campaign that is measured: a GM, six archetypes in play with all their gear, and one draft."""

from dataclasses import dataclass
from secrets import SystemRandom

from django.core.management import call_command
from django.test import Client

from campaigns.operations import approvals, membership
from characters.models import Character
from characters.operations import lifecycle, rolling
from characters.operations.base import Actor
from rules.systems import DEFAULT_SYSTEM
from srasite.accounts.models import User

_EARLIER_ROLLS = 50


@dataclass(frozen=True)
class Scene:
    table: int
    runner: int
    draft: int
    gm_session: str
    player_sessions: list[str]
    """The first is the owner of `runner` and `draft`."""


def _session(actor: Actor) -> str:
    client = Client()
    client.force_login(actor.user)
    return client.cookies["sessionid"].value


def _create(player: Actor, archetype: str, table_id: int) -> int:
    return Character.objects.get(events=lifecycle.create_runner(player, DEFAULT_SYSTEM, "", archetype, table_id)).pk


def set_the_scene() -> Scene:
    call_command("migrate", verbosity=0)
    gm = Actor(User.objects.create_user("gm"))
    table = membership.create_campaign(gm, "Benchmark", DEFAULT_SYSTEM).table
    archetypes = sorted(DEFAULT_SYSTEM.content.archetypes, key=lambda key: key != "infiltrator")
    players = [Actor(User.objects.create_user(archetype)) for archetype in archetypes]
    runners = []
    for player, archetype in zip(players, archetypes, strict=True):
        membership.join(player, table.campaign.invitations.get().token)
        runners.append(_create(player, archetype, table.pk))
        approvals.submit(player, runners[-1])
        approvals.approve(gm, runners[-1])
    draft = _create(players[0], archetypes[0], table.pk)
    for number in range(_EARLIER_ROLLS):
        rolling.roll_test(gm, runners[number % len(runners)], {"test": "skill:dodge"}, SystemRandom())
    return Scene(table.pk, runners[0], draft, _session(gm), [_session(player) for player in players])
